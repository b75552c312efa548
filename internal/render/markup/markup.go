// Package markup shows source code and diffs as HTML. It escapes all the text that it is given.
package markup

import (
	_ "embed" // for CSS
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/internal/text/textdiff"
)

// CSS styles what this package writes, which has no style attribute and needs no script.
//
//go:embed markup.css
var CSS string

var classes = [...]string{
	lexer.Keyword: "k", lexer.Type: "t", lexer.Number: "n", lexer.String: "s",
	lexer.Comment: "c", lexer.Directive: "k", lexer.Operator: "",
}

// Source highlights a file, in the language that its name suggests, and numbers its lines.
// marked, if not nil, says which lines to emphasise, counting from 1.
// The result is several times the size of the text, so cut a large one first.
func Source(name, text string, marked func(line int) bool) template.HTML {
	l := listing{marked: marked}
	l.writeFile(name, text)
	return template.HTML(l.String())
}

// Annotated is like [Source], but each line has the id that [LineID] gives it, and its number links to that.
// after is called for each line in turn. What it returns, unless empty, is put below the line as it is.
func Annotated(name, text, fileID string, after func(line int) template.HTML) template.HTML {
	l := listing{fileID: fileID, after: after}
	l.WriteString(`<div class="listing">`)
	l.writeFile(name, text)
	l.WriteString("</div>")
	return template.HTML(l.String())
}

// LineID returns the id of a line's element in what [Annotated] writes.
func LineID(fileID string, line int) string { return fileID + "-L" + strconv.Itoa(line) }

// listing builds the HTML of a source, with one element for each line.
type listing struct {
	strings.Builder
	marked func(line int) bool
	fileID string
	after  func(line int) template.HTML
	line   int
	inPre  bool
}

func (l *listing) writeFile(name, text string) {
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	l.Grow(3 * len(text))
	l.openLine()
	written := 0
	if language := lexer.ForFile(name); language.ID != "" {
		for token := range language.Tokens(text) {
			if class := classes[token.Kind]; class != "" {
				l.write("", text[written:token.Start])
				l.write(class, text[token.Start:token.End])
				written = token.End
			}
		}
	}
	l.write("", text[written:])
	l.closeLine()
	if l.inPre {
		l.WriteString("</pre>")
	}
}

func (l *listing) openLine() {
	l.line++
	if !l.inPre {
		l.WriteString(`<pre class="source">`)
		l.inPre = true
	}
	switch {
	case l.fileID != "":
		// The links are left out of the tab order, which hundreds of them would fill.
		fmt.Fprintf(l, `<span id="%[1]s"><a href="#%[1]s" tabindex="-1" aria-label="Line %[2]d"></a>`,
			template.HTMLEscapeString(LineID(l.fileID, l.line)), l.line)
	case l.marked != nil && l.marked(l.line):
		l.WriteString(`<span class="marked">`)
	default:
		l.WriteString("<span>")
	}
}

// closeLine ends the pre element too if something follows the line, as a pre may hold only text.
func (l *listing) closeLine() {
	l.WriteString("\n</span>")
	if l.after == nil {
		return
	}
	if html := l.after(l.line); html != "" {
		l.WriteString(`</pre><div class="after-line">` + string(html) + "</div>")
		l.inPre = false
	}
}

// write adds text in a CSS class. Text of several lines gets a span on each, as no span may
// cross the end of a line's element.
func (l *listing) write(class, text string) {
	for line := range strings.Lines(text) {
		part, ends := strings.CutSuffix(line, "\n")
		if class == "" || part == "" {
			l.WriteString(asText(part))
		} else {
			l.WriteString(`<span class="` + class + `">` + asText(part) + "</span>")
		}
		if ends {
			l.closeLine()
			l.openLine()
		}
	}
}

var diffTags = [...]struct{ open, close string }{
	textdiff.Both:   {"<span><b></b>", "\n</span>"},
	textdiff.Answer: {`<span class="answer"><b>expected </b>`, "\n</span>"},
	textdiff.Output: {`<span class="output"><b>got     </b>`, "\n</span>"},
}

// Diff compares two short texts. Lines that differ are labelled "expected" or "got".
func Diff(answer, output string) template.HTML {
	var b strings.Builder
	b.WriteString(`<pre class="diff">`)
	for _, line := range textdiff.Lines(escape.Text(answer), escape.Text(output)) {
		b.WriteString(diffTags[line.Side].open)
		for _, piece := range line.Pieces {
			if piece.Differs && piece.Text != "" {
				b.WriteString("<mark>" + asText(piece.Text) + "</mark>")
			} else {
				b.WriteString(asText(piece.Text))
			}
		}
		b.WriteString(diffTags[line.Side].close)
	}
	if output == "" {
		b.WriteString(diffTags[textdiff.Output].open + "<i>nothing</i>" + diffTags[textdiff.Output].close)
	}
	b.WriteString("</pre>")
	return template.HTML(b.String())
}

func asText(s string) string { return template.HTMLEscapeString(escape.Text(s)) }
