// Package mutate lists the small bugs that can be introduced into a source file. Go is read through its syntax
// tree and its types. Other languages are read through their tokens, so some of their mutants do not compile.
package mutate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
)

// Kind is a class of bug.
type Kind string

// The kinds of bug.
const (
	Edge      Kind = "comparison's edge"
	OffByOne  Kind = "off by one"
	Operator  Kind = "swapped operator"
	Variable  Kind = "swapped variable"
	Condition Kind = "dropped condition"
	Statement Kind = "dropped statement"
	Narrower  Kind = "narrower number"
	Smaller   Kind = "smaller array or constant"
)

// Edit puts Text in place of the bytes from Start to End.
type Edit struct {
	Kind       Kind
	Start, End int
	Text       string
}

// File is a source with the bugs that fit it.
type File struct {
	// Edits are in the order of the source.
	Edits []Edit

	text string
	// flaws, unless nil, counts the errors that can be seen without a compiler.
	countErrors    func(text string) int
	originalErrors int
}

// Read takes the language from the name. An unknown language has no edits.
func Read(name, text string) *File {
	f := &File{text: text}
	switch language := lexer.ForFile(name); language.ID {
	case "":
	case "go":
		f.Edits = goEdits(text)
		f.countErrors = countGoErrors
		f.originalErrors = countGoErrors(text)
	default:
		f.Edits = tokenEdits(language, text)
	}
	f.Edits = slices.DeleteFunc(f.Edits, func(e Edit) bool { return text[e.Start:e.End] == e.Text })
	slices.SortStableFunc(f.Edits, compareEdits)
	f.Edits = slices.CompactFunc(f.Edits, func(a, b Edit) bool { return compareEdits(a, b) == 0 })
	return f
}

func compareEdits(a, b Edit) int {
	return cmp.Or(a.Start-b.Start, a.End-b.End, strings.Compare(a.Text, b.Text))
}

// Apply returns the mutant's text, and false if that is sure not to compile.
func (f *File) Apply(e Edit) (string, bool) {
	text := f.text[:e.Start] + e.Text + f.text[e.End:]
	return text, f.countErrors == nil || f.countErrors(text) <= f.originalErrors
}

// Change is an edit as a reader sees it.
type Change struct {
	Kind Kind `json:"kind"`
	// Line and Column count from 1, the column in bytes.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Before and After are the whole lines, without their indentation.
	Before string `json:"before"`
	After  string `json:"after"`
}

// Describe returns the lines that an edit changes.
func (f *File) Describe(e Edit) Change {
	from := strings.LastIndexByte(f.text[:e.Start], '\n') + 1
	head := f.text[from:e.Start]
	tail, _, _ := strings.Cut(f.text[e.End:], "\n")
	return Change{
		Kind: e.Kind, Line: strings.Count(f.text[:from], "\n") + 1, Column: len(head) + 1,
		Before: unindent(head + f.text[e.Start:e.End] + tail), After: unindent(head + e.Text + tail),
	}
}

func unindent(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, "\n")
}

var (
	edges = map[string]string{"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
	// swaps holds the likeliest mistake for each binary operator.
	swaps = map[string]string{
		"+": "-", "-": "+", "*": "+", "/": "*", "//": "/", "%": "/",
		"==": "!=", "!=": "==", "===": "!==", "!==": "===",
		"&&": "||", "||": "&&", "and": "or", "or": "and",
		"&": "|", "|": "&", "^": "|", "<<": ">>", ">>": "<<",
		"+=": "=", "-=": "+=", "*=": "=", "|=": "=", "&=": "=", "^=": "|=",
	}
	opposites = map[string]string{
		"min": "max", "max": "min", "Min": "Max", "Max": "Min", "floor": "ceil", "ceil": "floor",
		"lower_bound": "upper_bound", "upper_bound": "lower_bound", "bisect_left": "bisect_right",
		"bisect_right": "bisect_left",
		"true":         "false", "false": "true", "True": "False", "False": "True", "break": "continue",
		"continue": "break",
	}
)

// largeNumber is where a literal is more likely a size or a bound than a count.
const largeNumber = 100

// literalEdits changes a decimal integer that starts at an offset. A size only
// shrinks, since a larger array hides nothing.
func literalEdits(start int, literal string, isSize bool) []Edit {
	digits := strings.TrimRight(literal, "uUlL")
	n, err := strconv.ParseInt(strings.NewReplacer("_", "", "'", "").Replace(digits), 10, 64)
	if err != nil || len(digits) > 1 && digits[0] == '0' {
		return nil
	}
	to := func(kind Kind, value int64) Edit {
		return Edit{kind, start, start + len(digits), strconv.FormatInt(value, 10)}
	}
	switch {
	case isSize && n < 2:
		return nil
	case isSize:
		return []Edit{to(Smaller, n-1), to(Smaller, n/2)}
	case n >= largeNumber:
		return []Edit{to(OffByOne, n-1), to(Smaller, n/10)}
	case n == 0:
		return []Edit{to(OffByOne, 1)}
	}
	return []Edit{to(OffByOne, n-1), to(OffByOne, n+1)}
}
