package pages

import (
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/render/style"
	"github.com/onlinejudge/onlinejudge/problems"
)

// verdict is how a verdict is shown.
type verdict struct {
	wording
	Class string
}

// wording makes a verdict clear without colour.
type wording struct {
	// Letter stands for it in the grid.
	Letter, Sign, Name string
	// Advice is for a student.
	Advice string
}

var notRun = verdict{wording{"-", "–", "Not run", ""}, style.VerdictClass("")}

// verdicts has plainer words than the usual names for AC, CE and JE, as students read it.
var verdicts = map[problems.Verdict]wording{
	problems.AC: {".", "✓", "Passed", ""},
	problems.WA: {"W", "✗", outcome.Name(problems.WA),
		"The program ran to its end, but its result was not the one expected."},
	problems.TLE: {"T", "✗", outcome.Name(problems.TLE),
		"Look for a loop that never ends, or for a faster method."},
	problems.MLE: {"M", "✗", outcome.Name(problems.MLE),
		"Look for very large arrays, or a collection or recursion that keeps growing."},
	problems.OLE: {"O", "✗", outcome.Name(problems.OLE),
		"Look for a loop that keeps printing, or for debugging output."},
	problems.RTE: {"R", "✗", outcome.Name(problems.RTE),
		"The program crashed or ended with an error. Look for an index out of range or a division by zero."},
	problems.CE: {"C", "✗", "Did not compile", ""},
	problems.JE: {"J", "?", "Not judged", ""},
}

func viewVerdict(v problems.Verdict) verdict {
	if shown, ok := verdicts[v]; ok {
		return verdict{shown, style.VerdictClass(v)}
	}
	return notRun
}

// isFailure reports whether the verdict is the program's fault, which JE is not.
func isFailure(v problems.Verdict) bool { return v != "" && v != problems.AC && v != problems.JE }
