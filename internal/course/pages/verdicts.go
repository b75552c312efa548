package pages

import (
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/problems"
)

// verdict is how a verdict is shown. The sign and the name make it clear without colour.
type verdict struct {
	// Letter stands for it in the grid.
	Letter, Class, Sign, Name string
	// Advice is for a student.
	Advice string
}

var (
	passed = verdict{".", "pass", "✓", "Passed", ""}
	notRun = verdict{"-", "none", "–", "Not run", ""}
)

// verdicts has plainer words than the usual names for AC, CE and JE, as students read it.
var verdicts = map[problems.Verdict]verdict{
	problems.AC: passed,
	problems.WA: {"W", "fail", "✗", outcome.Name(problems.WA),
		"The program ran to its end, but did not print what was expected."},
	problems.TLE: {"T", "limit", "✗", outcome.Name(problems.TLE),
		"Look for a loop that never ends, or for a faster method."},
	problems.MLE: {"M", "limit", "✗", outcome.Name(problems.MLE),
		"Look for very large arrays, or a collection or recursion that keeps growing."},
	problems.OLE: {"O", "limit", "✗", outcome.Name(problems.OLE),
		"Look for a loop that keeps printing, or for debugging output."},
	problems.RTE: {"R", "crash", "✗", outcome.Name(problems.RTE),
		"The program crashed or ended with an error. Look for an index out of range or a division by zero."},
	problems.CE: {"C", "crash", "✗", "Did not compile", ""},
	problems.JE: {"J", "none", "?", "Not judged", ""},
}

func viewVerdict(v problems.Verdict) verdict {
	if shown, ok := verdicts[v]; ok {
		return shown
	}
	return notRun
}

// isFailure reports whether the verdict is the program's fault, which JE is not.
func isFailure(v problems.Verdict) bool { return v != "" && v != problems.AC && v != problems.JE }
