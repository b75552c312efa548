package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Comment is shown below a line of a program.
type Comment struct {
	// File is empty, and Line 0, for a comment on all of the program.
	File string
	Line int
	Text string
	// Extra follows the text, and may hold the author or a form.
	Extra template.HTML
}

type sourceView struct {
	// Above are the comments that have no line on the page.
	Above []commentView
	Files capped[fileView]
}

type commentView struct {
	Place, Text string
	Extra       template.HTML
}

type place struct {
	file string
	line int
}

// Source shows a program with the comments on it. A comment whose line is not shown comes first, and names its
// place. id must be unique in the page: see [LineID]. Source has no heading.
func Source(id string, files []problems.File, comments []Comment) template.HTML {
	unplaced := map[place][]commentView{}
	for _, c := range comments {
		at := place{c.File, c.Line}
		text := escape.Text(strings.ReplaceAll(c.Text, "\r\n", "\n"))
		unplaced[at] = append(unplaced[at], commentView{Text: text, Extra: c.Extra})
	}
	var view sourceView
	view.Files = listFiles(files, sourceBudget, func(index int, name, text string) template.HTML {
		return markup.Annotated(name, text, FileID(id, index), func(n int) template.HTML {
			here := unplaced[place{name, n}]
			if here == nil {
				return ""
			}
			delete(unplaced, place{name, n})
			return execute(studentLayout(), "comments", here)
		})
	})
	inOrder := func(a, b place) int { return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line) }
	for _, at := range slices.SortedFunc(maps.Keys(unplaced), inOrder) {
		for _, c := range unplaced[at] {
			if at.file != "" {
				c.Place = fmt.Sprintf("%s, line %d", line(at.file), at.line)
			}
			view.Above = append(view.Above, c)
		}
	}
	return studentPart("source", view)
}

// LineID returns the id of a line's element in what [Source] shows. file is an index into its files.
func LineID(id string, file, line int) string { return markup.LineID(FileID(id, file), line) }

// FileID returns what the ids of a file's lines start with.
func FileID(id string, file int) string { return fmt.Sprintf("%s-f%d", id, file) }
