package statement

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

const maxWarnings = 50

// document is what the parts of one statement share.
type document struct {
	source    problems.Statement
	converter converter
	// shown are the figures that the HTML has, by name.
	shown map[string]Figure
	// searched is the text in which a warning's place is looked up. It has the lines of the source, less comments.
	searched string
	warnings []warning

	labels  map[string]string // what \ref shows
	numbers map[string]int    // how many figures and tables have had a caption
	number  string            // the number of the last caption
	macros  map[string]macro
	// expanded counts the bytes that macros have made.
	expanded int
	// depth is how deeply the group being rendered is nested.
	depth int
}

type warning struct {
	line    int
	message string
}

func newDocument(source problems.Statement, c converter) *document {
	return &document{
		source: source, converter: c, searched: source.Text,
		shown: map[string]Figure{}, labels: map[string]string{},
	}
}

// warn adds a warning, unless it is there already. Its line is the first that has the text written.
func (d *document) warn(written, format string, args ...any) {
	if len(d.warnings) > maxWarnings {
		return
	}
	w := warning{d.lineOf(written), fmt.Sprintf(format, args...)}
	if !slices.Contains(d.warnings, w) {
		d.warnings = append(d.warnings, w)
	}
}

// lineOf returns the first line with written, other than as the start of a longer word. Macros may have changed
// the text, so it tries ever shorter beginnings of it.
func (d *document) lineOf(written string) int {
	for ; written != ""; written = written[:len(written)/2] {
		for from := 0; ; {
			i := strings.Index(d.searched[from:], written)
			if i < 0 {
				break
			}
			from += i + len(written)
			if from == len(d.searched) || !isLetter(d.searched[from]) || !isLetter(d.searched[from-1]) {
				return 1 + strings.Count(d.searched[:from-len(written)], "\n")
			}
		}
	}
	return 1
}

func (d *document) warningTexts() (texts []string) {
	slices.SortStableFunc(d.warnings, func(a, b warning) int { return cmp.Compare(a.line, b.line) })
	for i, w := range d.warnings {
		if i == maxWarnings {
			w.message = "there are more warnings: mend these to see them"
		}
		texts = append(texts, d.source.Position(w.line)+": "+escape.Line(w.message))
	}
	return texts
}

// notice is what a reader sees in place of something that cannot be shown.
func notice(what string) string {
	return element(`span class="missing"`, html.EscapeString("["+what+" not shown]"))
}
