// Package read checks an input against a format. It can also collect the values as a [Tree] for the shrinker, or
// track which bounds they reach in a [Coverage].
package read

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Violation is a place at which an input breaks its format. Line and Column count from 1.
type Violation struct {
	Line, Column int
	Rule         string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", v.Line, v.Column, v.Rule)
}

// Validate returns a [*Violation] for a bad input. Any other error means that
// the input could not be read, or is [ErrTooCostly].
func Validate(f *model.Format, input io.Reader) error {
	_, err := newReader(f, input).readAll(f)
	return err
}

// reader checks an input against a format.
type reader struct {
	scanner
	model.Env
	// starts holds where each variable was last read.
	starts []place
	// tree, unless nil, collects the values. tracker, unless nil, records how near they come to the bounds.
	tree    *Tree
	tracker *boundTracker
}

func newReader(f *model.Format, source io.Reader) *reader {
	return &reader{
		scanner: scanner{source: source, line: 1, held: -1}, Env: f.NewEnv(model.BaseWork),
		starts: make([]place, len(f.Vars)),
	}
}

// ErrTooCostly means that checking an input was given up, as a condition such as all() ran too long.
var ErrTooCostly = errors.New("the format's conditions take too long to check on this input: simplify them")

func (r *reader) readAll(f *model.Format) (Frame, error) {
	root, err := r.block(f.Root)
	if err == nil && r.peek() != eof {
		err = r.expected("the end of the input")
	}
	switch {
	case r.ioErr != nil:
		return nil, r.ioErr
	case errors.Is(err, ErrTooCostly):
		return nil, f.Pos.Wrap(err)
	}
	return root, err
}

func (r *reader) block(b *model.Block) (items Frame, err error) {
	r.Allowed = model.BaseWork + model.WorkPerByte*r.offset()
	if !r.Spend(len(b.Steps)) {
		return nil, ErrTooCostly
	}
	if r.tree != nil {
		items = make(Frame, len(b.Steps))
	}
	for i, s := range b.Steps {
		it, err := r.step(s)
		if err != nil {
			return nil, err
		}
		if it != nil {
			items[i] = it
		}
	}
	for _, it := range items {
		if it != nil {
			it.ScopeEnd = len(r.tree.Items)
		}
	}
	r.EndBlock(b)
	if r.Failure != "" {
		return nil, r.evalError(b.Sums[0].Term.Pos)
	}
	return items, nil
}

// step consumes the text of one step. The item is nil unless the reader builds a tree.
func (r *reader) step(s model.Step) (*Item, error) {
	switch s := s.(type) {
	case *model.Field:
		return r.readField(s)
	case *model.Repeat:
		return r.readRepeat(s)
	case *model.Branch:
		return r.readBranch(s)
	case *model.Graph:
		return r.readGraph(s)
	case *model.Condition:
		return r.readCondition(s)
	case model.LineEnd:
		return nil, r.endLine()
	default:
		panic(fmt.Sprintf("unknown step %T", s))
	}
}

// evalError reports an expression that has no value on this input.
func (r *reader) evalError(rule strictyaml.Position) error {
	if r.Failure == model.TooCostly {
		return ErrTooCostly
	}
	return r.place().violation("the rule at %s has no value here, as %s", rule, r.Failure)
}

// extent gives the fewest and the most that there may be.
func (r *reader) extent(x *model.Extent) (least, most int64, err error) {
	least, most = x.Lo.Int(&r.Env), x.Hi.Int(&r.Env)
	switch {
	case r.Failure != "":
		return 0, 0, r.evalError(x.Lo.Pos)
	case most < max(least, 0):
		return 0, 0, r.place().violation("%s is a number of things, but is %s here", x.Range, between(least, most))
	}
	return max(least, 0), most, nil
}

// setExtent records the actual size of an extent that the input does not state.
func (r *reader) setExtent(x *model.Extent, size int64, at place) {
	if x.Free != nil {
		r.Vars[x.Free.ID].N = size
		r.starts[x.Free.ID] = at
		r.tracker.note(&r.Env, x.Free.Bounds, size, size)
	}
}

func (r *reader) readBranch(b *model.Branch) (*Item, error) {
	taken := b.Taken(&r.Env)
	if r.Failure != "" {
		return nil, r.evalError(b.Test.Pos)
	}
	it := r.tree.add(b)
	inner, err := r.block(taken)
	if it != nil {
		it.Taken = taken
		it.Passes = []Frame{inner}
	}
	return it, err
}

func (r *reader) readCondition(c *model.Condition) (*Item, error) {
	r.Allowed = model.BaseWork + model.WorkPerByte*r.offset()
	holds := c.Test.Int(&r.Env) != 0
	if r.Failure == model.TooCostly {
		return nil, ErrTooCostly
	}
	if holds && r.Failure == "" {
		r.tracker.noteCondition(&r.Env, c)
		return nil, nil
	}
	at := place{1, 1}
	for _, v := range c.Vars {
		if start := r.starts[v.ID]; start.line > at.line || start.line == at.line && start.column > at.column {
			at = start
		}
	}
	if r.Failure != "" {
		return nil, at.violation("%s has no value, as %s", c.Text, r.Failure)
	}
	return nil, at.violation("%s does not hold%s", c.Text, r.describeSides(c.Test))
}

// describeSides gives the values on each side of a comparison.
func (r *reader) describeSides(test *model.Expr) string {
	var values []string
	for _, side := range test.Args {
		switch {
		case len(side.Vars) == 0 || len(test.Args) > 2:
		case side.Kind == model.Integer:
			values = append(values, fmt.Sprintf("%s is %d", side.Text, side.Int(&r.Env)))
		case side.Kind == model.Decimal:
			values = append(values, fmt.Sprintf("%s is %g", side.Text, side.Float(&r.Env)))
		case side.Kind == model.Text:
			values = append(values, fmt.Sprintf("%s is %.24q", side.Text, side.Str(&r.Env)))
		}
	}
	if values == nil {
		return ""
	}
	return ": " + strings.Join(values, " and ")
}

func (r *reader) readRepeat(p *model.Repeat) (*Item, error) {
	least, most, err := r.extent(&p.Count)
	if err != nil {
		return nil, err
	}
	it := r.tree.add(p)
	start := r.place()
	seen := model.PassSet{}
	r.BeginLoop(&p.Loop)
	n := int64(0)
	for ; !r.atEnd(p, n == most); n++ {
		if n == most {
			return nil, r.expected(fmt.Sprintf("%s after %d repeats", describeEnding(p), n))
		}
		pass, err := r.readPass(p, seen)
		if err != nil {
			return nil, err
		}
		if it != nil {
			it.Passes = append(it.Passes, pass)
		}
	}
	if n < least && p.Count.End != nil {
		return nil, r.place().violation("the list must have %s values, but has %d", between(least, most), n)
	}
	if n < least {
		return nil, r.place().violation("expected %s repeats before %s, but found %d", between(least, most),
			describeEnding(p), n)
	}
	r.setExtent(&p.Count, n, start)
	if p.Sentinel == "" {
		return it, nil
	}
	r.next += len(p.Sentinel) - 1
	return it, r.endLine()
}

func (r *reader) atEnd(p *model.Repeat, full bool) bool {
	switch {
	case p.ToEOF:
		return r.peek() == eof
	case p.Sentinel != "":
		return p.Closes(r.window())
	case p.Count.End != nil:
		return full || !r.listContinues(p.Count.End)
	}
	return full
}

func describeEnding(p *model.Repeat) string {
	if p.ToEOF {
		return "the end of the input"
	}
	return fmt.Sprintf("the line %q", strings.TrimSuffix(p.Sentinel, "\n"))
}

func (r *reader) readPass(p *model.Repeat, seen model.PassSet) (Frame, error) {
	if p.Sentinel != "" && r.peek() == eof {
		return nil, r.expected(describeEnding(p))
	}
	start := r.place()
	from := r.offset()
	outer := r.held
	if p.Distinct && outer < 0 {
		r.held = from
	}
	spaced := r.midLine
	pass, err := r.block(p.Body)
	if err == nil && p.Distinct && !seen.Add(r.buffer[from-r.passed:r.next], spaced) {
		if spaced {
			start.column++
		}
		err = start.violation("the items must be distinct, but this one came before")
	}
	r.held = outer
	r.EndPass(&p.Loop)
	return pass, err
}
