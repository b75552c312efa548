package statement

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var samplePlaceKind = ast.NewNodeKind("StatementSamples")

// samplePlace is {{nextsample}} or {{remainingsamples}}.
type samplePlace struct {
	ast.BaseInline
	mark string
}

func (*samplePlace) Kind() ast.NodeKind              { return samplePlaceKind }
func (p *samplePlace) Dump(source []byte, level int) { ast.DumpHelper(p, source, level, nil, nil) }

type sampleParser struct{}

func (sampleParser) Trigger() []byte { return []byte("{") }

func (sampleParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	for _, place := range [][2]string{{"{{nextsample}}", nextSampleMark}, {"{{remainingsamples}}", remainingSamplesMark}} {
		if bytes.HasPrefix(line, []byte(place[0])) {
			reader.Advance(len(place[0]))
			return &samplePlace{mark: place[1]}
		}
	}
	return nil
}

// cjkEmphasisParser lets stars start and end emphasis beside Chinese, Japanese and Korean text. CommonMark wants a
// space between punctuation's stars and a letter, as in "**Note:** text", and those scripts write none.
type cjkEmphasisParser struct{ parser.InlineParser }

func (cjkEmphasisParser) Trigger() []byte { return []byte("*") }

func (p cjkEmphasisParser) Parse(parent ast.Node, reader text.Reader, context parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, _ := reader.PeekLine()
	node := p.InlineParser.Parse(parent, reader, context)
	if stars, ok := node.(*parser.Delimiter); ok {
		after, size := utf8.DecodeRune(line[stars.OriginalLength:])
		if isCJK(before) || isCJK(after) {
			stars.CanOpen = size > 0 && !unicode.IsSpace(after)
			stars.CanClose = !unicode.IsSpace(before)
		}
	}
	return node
}

func isCJK(r rune) bool {
	isPunctuation := '\u3000' <= r && r <= '\u303f' || '\uff00' <= r && r <= '\uffef'
	return isPunctuation || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}
