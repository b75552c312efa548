package statement

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"sort"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

const maxWarnings = 50

// document is what the parts of one statement share.
type document struct {
	problem   *problems.Problem
	source    problems.Statement
	converter *converter
	// figures are those that have been given an address, by name.
	figures map[string]Figure
	// loaded are the results of reading and converting files, and drawings those of TeX.
	loaded, drawings map[string]drawing
	// shownBytes adds up the sizes of the figures, once for each use.
	shownBytes int

	// searched is the text in which a warning's place is looked up. Without lineStarts it has the source's lines.
	searched   string
	lineStarts []lineStart
	warnings   []warning
	warned     map[string]bool

	// These are what the expander has found.
	macros        map[string]macro
	flags         map[string]bool // by the name of the conditional
	colors        map[string]rgb
	graphicsPaths []string
	preamble      []string
	pictures      []picture
	// expanded counts the bytes that macros have made.
	expanded int

	labels     map[string]string // what \ref shows
	numbers    map[string]int    // how many figures and tables have had a caption
	number     string            // the number of the last caption or item
	isLastPass bool
	// item is the number of the current item of a list, and lastItem that of the end of the last numbered list.
	item, lastItem int
	// others are the problems of the same contest, which a \ref may name.
	others []Neighbour
	// keepsSource leaves the formulas, images and links of Markdown as they are written; see [MarkdownAsHTML].
	keepsSource bool
	// depth is how deeply the group being rendered is nested.
	depth int
}

// lineStart says that the searched text comes from a line of the source, from an offset on.
type lineStart struct{ offset, line int }

type warning struct {
	line    int
	message string
}

func newDocument(problem *problems.Problem, source problems.Statement, c *converter) *document {
	return &document{
		problem: problem, source: source, converter: c,
		figures: map[string]Figure{}, loaded: map[string]drawing{}, drawings: map[string]drawing{},
		warned: map[string]bool{}, macros: map[string]macro{}, colors: map[string]rgb{},
		flags:  map[string]bool{`\iftrue`: true, `\iffalse`: false, `\ifplastex`: true},
		labels: map[string]string{}, numbers: map[string]int{},
	}
}

// warn adds a warning at the first line that has the text written. A message is given only once.
func (d *document) warn(written, format string, args ...any) {
	d.warnAt(func() int { return d.lineOf(written) }, format, args...)
}

// warnAt calls line only for a new message, since it may search the whole text.
func (d *document) warnAt(line func() int, format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !d.warned[message] && len(d.warnings) <= maxWarnings {
		d.warned[message] = true
		d.addWarning(warning{line(), message})
	}
}

func (d *document) addWarning(w warning) {
	if len(d.warnings) <= maxWarnings && !slices.Contains(d.warnings, w) {
		d.warnings = append(d.warnings, w)
	}
}

// excerpt returns enough of the start of text to tell its place from others.
func excerpt(text string) string { return text[:min(len(text), 30)] }

// lineOf returns the first line that has written. The renderer may have changed the end of that text, so lineOf
// tries ever shorter beginnings of it.
func (d *document) lineOf(written string) int {
	offset := -1
	if strings.HasSuffix(d.searched, written) { // as it is for whatever is never closed
		offset = len(d.searched) - len(written)
	}
	for n := min(len(written), 80); offset < 0; n-- {
		offset = indexOfName(d.searched, written[:n])
	}
	if d.source.Format != problems.LaTeX {
		return 1 + strings.Count(d.searched[:offset], "\n")
	}
	if i := sort.Search(len(d.lineStarts), func(i int) bool { return d.lineStarts[i].offset > offset }); i > 0 {
		return d.lineStarts[i-1].line
	}
	return 1
}

// indexOfName is strings.Index, but prefers a match that is not the end of a longer name, as a.png is of data.png.
func indexOfName(text, name string) int {
	const maxTries = 100
	first := strings.Index(text, name)
	if first < 0 || name == "" || !isLetter(name[0]) && !isDigit(name[0]) {
		return first
	}
	for at, tries := first, 0; tries < maxTries; tries++ {
		if at == 0 || !isLetter(text[at-1]) && !isDigit(text[at-1]) && !strings.ContainsRune("/_-", rune(text[at-1])) {
			return at
		}
		next := strings.Index(text[at+1:], name)
		if next < 0 {
			break
		}
		at += 1 + next
	}
	return first
}

func (d *document) warningTexts() (texts []string) {
	shown := d.warnings[:min(len(d.warnings), maxWarnings)]
	slices.SortStableFunc(shown, func(a, b warning) int { return cmp.Compare(a.line, b.line) })
	for i, w := range d.warnings {
		if i == maxWarnings {
			w.message = "there are more warnings: mend these to see them"
		}
		texts = append(texts, d.source.Position(max(w.line, 1))+": "+escape.Line(w.message))
	}
	return texts
}

// notice is what a reader sees in place of something that cannot be shown.
func notice(what string) string {
	return element(`span class="missing"`, html.EscapeString("["+what+" not shown]"))
}
