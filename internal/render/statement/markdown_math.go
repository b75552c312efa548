package statement

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

type delimiters struct {
	start, end string
	display    bool
}

var (
	mathDelimiters = []delimiters{
		{"$$$$$$", "$$$$$$", true}, {"$$$", "$$$", false}, {"$$", "$$", true}, {"$", "$", false},
		{`\(`, `\)`, false}, {`\[`, `\]`, true},
	}
	formulaKind = ast.NewNodeKind("StatementFormula")
)

type formula struct {
	ast.BaseInline
	source  string
	display bool
}

func (*formula) Kind() ast.NodeKind              { return formulaKind }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

// formulaParser finds maths within a paragraph.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte(`$\`) }

func (formulaParser) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	i := slices.IndexFunc(mathDelimiters, func(d delimiters) bool { return bytes.HasPrefix(line, []byte(d.start)) })
	if i < 0 {
		return nil
	}
	marks := mathDelimiters[i]
	if before := reader.PrecendingCharacter(); marks.start == `\[` && (unicode.IsLetter(before) || before == ']') {
		return nil // a\[i\] is Markdown's way to write a[i]
	}
	reader.Advance(len(marks.start))
	source := marks.read(reader)
	if source == "" || marks.start == "$" && !isMaths(source, reader.Peek()) {
		return nil
	}
	if parent.Kind() == tables.KindTableCell {
		source = strings.ReplaceAll(source, `\|`, "|") // a bare bar would end the cell
	}
	return &formula{source: source, display: marks.display}
}

// isMaths tells maths from "$5 and $6", by the text between two single dollar signs and the byte after them.
func isMaths(between string, after byte) bool {
	trimmed := strings.TrimSpace(between)
	if isDigit(after) || trimmed == "" {
		return false
	}
	isSpaced := between[0] == ' ' && between[len(between)-1] == ' '
	return trimmed == between ||
		isSpaced && (strings.ContainsAny(trimmed, `\^_+=<>`) || len(trimmed) == 1 && isLetter(trimmed[0]))
}

// read returns the text up to the closing delimiter, or "" if there is none. It gives up at a
// code span or another opening delimiter, so that no text is searched twice.
func (d delimiters) read(reader text.Reader) string {
	var source []byte
	for line, _ := reader.PeekLine(); line != nil; line, _ = reader.PeekLine() {
		for i := 0; i < len(line); i++ {
			switch {
			case bytes.HasPrefix(line[i:], []byte(d.end)):
				reader.Advance(i + len(d.end))
				return string(append(source, line[:i]...))
			case line[i] == '`' || bytes.HasPrefix(line[i:], []byte(d.start)):
				return ""
			case line[i] == '\\':
				i++
			}
		}
		source = append(source, line...)
		reader.AdvanceLine()
	}
	return ""
}

// displayBlock is maths whose opening delimiter is alone on its line. Its lines may look like a list or a heading.
type displayBlock struct {
	ast.CodeBlock
	end string
}

type displayParser struct{}

func (displayParser) Trigger() []byte                             { return []byte(`$\`) }
func (displayParser) CanInterruptParagraph() bool                 { return false }
func (displayParser) CanAcceptIndentedLine() bool                 { return false }
func (displayParser) Close(ast.Node, text.Reader, parser.Context) {}

func (displayParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	for _, marks := range mathDelimiters {
		if marks.display && string(bytes.TrimSpace(line)) == marks.start {
			reader.AdvanceToEOL()
			return &displayBlock{end: marks.end}, parser.NoChildren
		}
	}
	return nil, parser.NoChildren
}

func (displayParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	end := node.(*displayBlock).end
	if i := bytes.Index(line, []byte(end)); i >= 0 {
		node.Lines().Append(segment.WithStop(segment.Start + i - segment.Padding))
		reader.Advance(i + len(end))
		return parser.Close
	}
	if len(bytes.TrimSpace(line)) == 0 {
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}
