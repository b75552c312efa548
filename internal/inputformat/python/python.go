// Package python translates formats into a validator in Python, for judges that do not know the notation.
//
// runtime.py mirrors package read and the rules in package model, so a change to those needs one there too.
package python

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

//go:embed runtime.py
var runtime string

// maxExprDepth keeps within the 90 or so nested brackets that old versions of Python allow.
const maxExprDepth = 40

// Validator returns a program that checks its input against the format that its argument names, or against the one
// named "". The caveats name the expressions on which it may disagree with package read.
func Validator(formats map[string]*model.Format) (source string, caveats []string, err error) {
	var functions, table strings.Builder
	for i, name := range slices.Sorted(maps.Keys(formats)) {
		w := &writer{format: formats[name], initial: map[string]string{}}
		w.block(w.format.Root)
		if w.err != nil {
			return "", nil, w.err
		}
		fmt.Fprintf(&functions, "\n\ndef format_%d(r: Reader) -> None:\n", i)
		for _, local := range slices.Sorted(maps.Keys(w.initial)) {
			fmt.Fprintf(&functions, "    %s = %s\n", local, w.initial[local])
		}
		functions.WriteString(w.body.String())
		fmt.Fprintf(&table, "    %s: format_%d,\n", quote(name), i)
		caveats = append(caveats, w.caveats...)
	}
	slices.Sort(caveats)
	source = fmt.Sprintf("%s%s\n\nFORMATS = {\n%s}\n\nif __name__ == \"__main__\":\n    sys.exit(main(FORMATS))\n",
		runtime, &functions, &table)
	return source, slices.Compact(caveats), nil
}

// writer writes the body of the function for one format.
type writer struct {
	format *model.Format
	body   strings.Builder
	// blockDepth and exprDepth are the current nesting.
	blockDepth, exprDepth int
	// initial holds the first value of each local variable.
	initial map[string]string
	caveats []string
	err     error
}

func (w *writer) line(format string, args ...any) {
	w.body.WriteString(strings.Repeat("    ", w.blockDepth) + fmt.Sprintf(format, args...) + "\n")
}

// value names the local that holds v's present value: a number, or the text of a word.
func (w *writer) value(v *model.Variable) string {
	name := fmt.Sprintf("%s_%d", identifier(v), v.ID)
	w.initial[name] = "0"
	if v.Field != nil && v.Field.Symbols != nil {
		w.initial[name] = quote(v.Field.Symbols[0])
	}
	return name
}

// cells names the local that holds a list, a grid, a graph, or the earlier values of a single value.
func (w *writer) cells(v *model.Variable) string {
	name := fmt.Sprintf("%s_%d_cells", identifier(v), v.ID)
	w.initial[name] = "Cells()"
	return name
}

func (w *writer) total(sum *model.RunningSum) string {
	name := fmt.Sprint("total", sum.ID)
	w.initial[name] = "0"
	return name
}

func identifier(v *model.Variable) string { return cmp.Or(v.Name, "v") }

// block writes the steps of b, one level deeper. If b is a loop's body, it also ends the pass.
func (w *writer) block(b *model.Block) {
	w.blockDepth++
	defer func() { w.blockDepth-- }()
	if len(b.Steps) == 0 {
		w.line("pass")
	}
	for _, step := range b.Steps {
		w.step(step)
	}
	for _, sum := range b.Sums {
		w.line("%s = fit(%[1]s + %s)", w.total(sum), w.expr(sum.Term))
	}
	if b.Loop != nil {
		for _, v := range b.Loop.History {
			w.line("%s.append(%s)", w.cells(v), w.value(v))
		}
	}
}

func (w *writer) step(step model.Step) {
	switch s := step.(type) {
	case *model.Field:
		w.field(s)
	case model.LineEnd:
		w.line("r.end_line()")
	case *model.Condition:
		w.line("require(%s, %s)", w.expr(s.Test), quote(s.Text+" does not hold"))
	case *model.Branch:
		w.line("if %s:", w.expr(s.Test))
		w.block(s.Then)
		w.line("else:")
		w.block(s.Else)
	case *model.Repeat:
		w.line("passes = r.repeat(%s%s)", w.extent(&s.Count), options(map[string]bool{
			"sentinel=" + quote(s.Sentinel): s.Sentinel != "", "to_eof=True": s.ToEOF, "distinct=True": s.Distinct,
		}))
		w.loop(&s.Loop)
		if s.Count.Free != nil {
			w.line("%s = r.passes_read", w.value(s.Count.Free))
		}
	case *model.Graph:
		w.line("%s = Graph(%s, %d%s)", w.cells(s.Var), w.expr(s.Nodes), s.First, options(map[string]bool{
			"directed=True": s.Directed, "connected=True": s.Connected, "acyclic=True": s.Acyclic,
			"loops=True": s.Loops, "multi=True": s.Multi, "ordered=True": s.Ordered, "rooted=True": s.Rooted,
		}))
		w.line("passes = r.edges(%s, %s)", w.cells(s.Var), w.extent(&s.Count))
		w.loop(&s.Loop)
	default:
		panic(fmt.Sprintf("unknown step %T", s))
	}
}

// loop runs over "passes". That is made first, as its count may read what the loop resets.
func (w *writer) loop(l *model.Loop) {
	for _, sum := range l.Resets {
		w.line("%s = 0", w.total(sum))
	}
	for _, v := range l.History {
		w.line("%s = Cells()", w.cells(v))
	}
	w.line("for %s in passes:", w.value(l.Index))
	w.block(l.Body)
}

func (w *writer) extent(x *model.Extent) string {
	text := "Extent(" + w.expr(x.Lo) + ", " + w.expr(x.Hi)
	switch {
	case x.End == nil:
	case x.End.Words != nil:
		text += ", before=" + tuple(x.End.Words)
	default:
		text += fmt.Sprint(", leave=", x.End.Leave)
	}
	return text + ")"
}

func (w *writer) field(f *model.Field) {
	name := quote(f.DisplayName())
	if f.Depth == 0 {
		w.line("%s = r.value(%s, %s)", w.value(f.Var), name, w.domain(&f.Domain))
		return
	}
	cells := w.cells(f.Var)
	rows := ""
	if f.Rows != nil {
		rows = ", rows=" + w.extent(f.Rows)
	}
	w.line("%s = r.table(%s, %s, %s%s)", cells, name, w.domain(&f.Domain), w.extent(f.Cols), rows)
	if f.Cols.Free != nil {
		w.line("%s = %s.cols", w.value(f.Cols.Free), cells)
	}
	w.cellRules(f, name+", "+cells)
}

func (w *writer) cellRules(f *model.Field, subject string) {
	if f.Order != model.Unsorted {
		w.line("check_sorted(%s%s)", subject, options(map[string]bool{"descending=True": f.Order == model.Descending}))
	}
	if f.Distinct {
		w.line("check_distinct(%s)", subject)
	}
	for _, quota := range f.Quotas {
		cell, least, most := fmt.Sprint(quota.Cell), "0", "MAX_INT"
		if f.Symbols != nil {
			cell = quote(f.Symbols[quota.Cell])
		}
		if quota.Least != nil {
			least = w.expr(quota.Least)
		}
		if quota.Most != nil {
			most = w.expr(quota.Most)
		}
		w.line("check_count(%s, %s, %s, %s)", subject, cell, least, most)
	}
	if rules := f.Parents; rules != nil {
		root := "None"
		if rules.RootEntry != nil {
			root = fmt.Sprint(*rules.RootEntry)
		}
		w.line("check_parents(%s, %d, %s%s)", subject, rules.First, root,
			options(map[string]bool{"first_is_root=True": rules.FirstIsRoot, "ordered=True": rules.Ordered}))
	}
	if rules := f.Polygon; rules != nil {
		w.line("check_polygon(%s, %d%s)", subject, rules.Orientation,
			options(map[string]bool{"convex=True": rules.Convex, "collinear=True": rules.Collinear}))
	}
}

func (w *writer) domain(d *model.Domain) string {
	switch {
	case d.Chars != nil:
		return "Chars(" + quote(strings.Join(d.Symbols, "")) + ")"
	case d.Symbols != nil:
		return "Words(" + tuple(d.Symbols) + ")"
	case d.MaxPlaces == 0 && d.Values.Lo.Kind == model.Integer && d.Values.Hi.Kind == model.Integer:
		return fmt.Sprintf("Integers(%s, %s)", w.expr(d.Values.Lo), w.expr(d.Values.Hi))
	}
	return fmt.Sprintf("Decimals(%s, %s, %d, %d)", w.expr(d.Values.Lo), w.expr(d.Values.Hi), d.MinPlaces, d.MaxPlaces)
}

// options returns the keyword arguments that are switched on, each after a comma.
func options(all map[string]bool) (text string) {
	for _, option := range slices.Sorted(maps.Keys(all)) {
		if all[option] {
			text += ", " + option
		}
	}
	return text
}

func tuple(words []string) string {
	text := "("
	for _, word := range words {
		text += quote(word) + ", "
	}
	return strings.TrimSuffix(text, " ") + ")"
}

// quote returns a Python string with one character for each byte of text, as the validator reads Latin-1.
func quote(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, `\x%02x`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}
