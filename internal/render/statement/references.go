package statement

import (
	"html"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// Neighbour is a problem of the same contest, which a statement may name by \ref.
type Neighbour struct {
	Label   string
	Problem *problems.Problem
}

// has reports whether a statement of the problem has a \label that stands for the problem itself, as one does that
// comes before any heading, caption, item or environment.
func (n Neighbour) has(label string) bool {
	return slices.ContainsFunc(n.Problem.Statements(), func(s problems.Statement) bool {
		before, _, found := strings.Cut(s.Text, `\label{`+label+"}")
		numbers := func(command string) bool { return strings.Contains(before, command) }
		return found && !slices.ContainsFunc([]string{"section", `\caption`, `\item`, `\begin`}, numbers)
	})
}

// reference renders \ref.
func (w *textWriter) reference(label string) {
	if !w.isLastPass {
		return
	}
	if _, isKnown := w.labels[label]; !isKnown && len(w.warnings) <= maxWarnings { // a search reads every statement
		w.labels[label] = ""
		if i := slices.IndexFunc(w.others, func(n Neighbour) bool { return n.has(label) }); i >= 0 {
			w.labels[label] = w.others[i].Label
		}
	}
	if number := w.labels[label]; number != "" {
		w.inline(html.EscapeString(number))
		return
	}
	if name, found := strings.CutPrefix(label, "problem:"); found {
		w.warn("ref{"+label+"}", "the label %.40q is shown as a name, unless the problem that has it is printed or "+
			"served with this one", label)
		w.inline(element("em", html.EscapeString(name)))
		return
	}
	w.warn("ref{"+label+"}", `no caption or item of this statement has the label %.40q: write the number itself`, label)
	w.inline(notice("reference"))
}
