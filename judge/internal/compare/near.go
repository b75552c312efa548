package compare

import "github.com/onlinejudge/onlinejudge/problems"

// Near reports whether two decimal numbers are within either tolerance, as the floats checker decides it.
func Near(answer, output string, absolute, relative float64) bool {
	checker := problems.Checker{Kind: problems.Floats, Absolute: absolute, Relative: relative}
	return closeEnough(rules{Checker: checker}, []byte(answer), []byte(output))
}
