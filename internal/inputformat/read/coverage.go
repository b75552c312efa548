package read

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// closestValue is the value that has come nearest to a bound, and its distance from it.
type closestValue struct {
	seen bool
	miss uint64
	cell int64
}

func (a *closestValue) merge(other closestValue) {
	if other.seen && (!a.seen || other.miss < a.miss) {
		*a = other
	}
}

// boundTracker holds the closest value for each bound. A nil tracker records nothing.
type boundTracker struct{ closest []closestValue }

func (r *boundTracker) note(e *model.Env, bounds []*model.Bound, lowest, highest int64) {
	if r == nil || lowest > highest {
		return
	}
	for _, b := range bounds {
		cell := lowest
		round := math.Ceil
		if b.Upper {
			cell = highest
			round = math.Floor
		}
		if limit := b.Domain.CellOf(e, b.Limit, round); e.TakeFailure() == "" {
			r.closest[b.ID].merge(closestValue{true, intmath.Distance(cell, limit), cell})
		}
	}
}

func (r *boundTracker) noteSymbol(f *model.Field, cell int64) {
	if f.SymbolBounds != nil {
		r.closest[f.SymbolBounds[cell].ID].seen = true
	}
}

func (r *boundTracker) noteQuotas(e *model.Env, rules *model.CellRules) {
	for i := 0; rules != nil && i < len(rules.Counts); i++ {
		r.note(e, rules.Field.Quotas[i].Bounds, rules.Counts[i].Have, rules.Counts[i].Have)
	}
}

func (r *boundTracker) noteCondition(e *model.Env, c *model.Condition) {
	if r != nil && c.Bound != nil {
		n := c.Bound.Measured.Int(e)
		r.note(e, []*model.Bound{c.Bound}, n, n)
	}
}

// Coverage finds the stated bounds that no input reaches. It is safe for concurrent use.
type Coverage struct {
	format *model.Format
	mutex  sync.Mutex
	best   []closestValue
}

// NewCoverage starts with no inputs.
func NewCoverage(f *model.Format) *Coverage {
	return &Coverage{format: f, best: make([]closestValue, len(f.Bounds))}
}

// Add does what [Validate] does, and counts the input if it is valid.
func (c *Coverage) Add(input io.Reader) error {
	r := newReader(c.format, input)
	r.tracker = &boundTracker{make([]closestValue, len(c.best))}
	if _, err := r.readAll(c.format); err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i, a := range r.tracker.closest {
		c.best[i].merge(a)
	}
	return nil
}

// Unreached has a sentence for each bound that no input reaches, in the order of the format.
func (c *Coverage) Unreached() (notes []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, b := range c.format.Bounds {
		a := c.best[b.ID]
		if a.seen && a.miss == 0 {
			continue
		}
		note := describeMiss(b, a)
		// The unused symbols of one field share a sentence.
		if field, symbol, ok := strings.Cut(note, " never holds "); ok && len(notes) > 0 &&
			strings.HasPrefix(notes[len(notes)-1], field+" never holds ") {
			notes[len(notes)-1] += ", " + symbol
			continue
		}
		notes = append(notes, note)
	}
	return slices.Compact(notes)
}

func describeMiss(b *model.Bound, a closestValue) string {
	if b.Limit == nil {
		return fmt.Sprintf("%s: %s", b.Pos, b.Subject)
	}
	end, extreme := "lower", "lowest"
	if b.Upper {
		end, extreme = "upper", "highest"
	}
	note := fmt.Sprintf("%s: %s never reaches its %s bound %s", b.Pos, b.Subject, end, b.Limit.Text)
	if a.seen && len(b.Limit.Vars) == 0 {
		note += fmt.Sprintf(" (the %s is %s)", extreme, b.Domain.FormatCell(a.cell))
	}
	return note
}
