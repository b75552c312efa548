package statement

import (
	"html"
	"strings"
)

// The renderers leave marks in their HTML for what only the caller knows. A statement's own text can hold none.
const (
	// mark stands on both sides of a figure's name, in place of its address.
	mark                 = "\x00"
	nextSampleMark       = "<!next>"
	remainingSamplesMark = "<!remaining>"
)

// withoutMarks makes a statement's text safe to render.
func withoutMarks(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), mark, "\ufffd")
}

// section is a [Part] whose figures have no addresses yet.
type section struct {
	html string
	then Samples
}

// splitAtSamples cuts page at its marks for samples. A mark within an element counts at the end of the outermost one.
func splitAtSamples(page string) (sections []section) {
	var b strings.Builder
	var waiting []Samples
	depth := 0
	for piece := range strings.SplitAfterSeq(page, ">") {
		start := strings.LastIndexByte(piece, '<')
		switch tag := piece[max(start, 0):]; {
		case start < 0 || isVoid(tagName(tag)):
		case tag == nextSampleMark:
			waiting = append(waiting, NextSample)
			piece = piece[:start]
		case tag == remainingSamplesMark:
			waiting = append(waiting, RemainingSamples)
			piece = piece[:start]
		case strings.HasPrefix(tag, "</"):
			depth--
		default:
			depth++
		}
		b.WriteString(piece)
		for ; depth == 0 && len(waiting) > 0; waiting = waiting[1:] {
			sections = append(sections, section{b.String(), waiting[0]})
			b.Reset()
		}
	}
	return append(sections, section{b.String(), RemainingSamples})
}

func tagName(tag string) string {
	name, _, _ := strings.Cut(strings.Trim(tag, "</>"), " ")
	return name
}

func isVoid(name string) bool { return name == "img" || name == "br" || name == "hr" }

// figuresIn returns the figures that page has. Others were named only in text that is left out.
func (d *document) figuresIn(page string) map[string]Figure {
	figures := map[string]Figure{}
	pieces := strings.Split(page, mark)
	for i := 1; i < len(pieces); i += 2 {
		name := html.UnescapeString(pieces[i])
		figures[name] = d.figures[name]
	}
	return figures
}
