package outcome

import "github.com/onlinejudge/onlinejudge/problems"

var names = map[problems.Verdict]string{
	problems.AC:  "Accepted",
	problems.WA:  "Wrong answer",
	problems.TLE: "Time limit exceeded",
	problems.MLE: "Memory limit exceeded",
	problems.OLE: "Output limit exceeded",
	problems.RTE: "Run-time error",
	problems.CE:  "Compile error",
	problems.JE:  "Judge error",
}

// Name spells a verdict out, with a capital letter. It is empty for an unknown one.
func Name(verdict problems.Verdict) string { return names[verdict] }
