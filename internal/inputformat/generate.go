package inputformat

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Limits on the search for one input.
const (
	// maxGenerated is the most bytes, and half that the most values in one list.
	maxGenerated = 256 << 20
	maxAttempts  = 40
	// An attempt may do attemptWork, and workPerValue more for each value of its longest output.
	attemptWork  = 500_000
	workPerValue = 24
	// totalWork ends the attempts early when each is large.
	totalWork = 1e8
	// blockRetries is how often a block goes back before it gives up.
	blockRetries = 24
	// passRetries is how often a pass is drawn again for being the same as another.
	passRetries = 400
)

// generator makes one attempt at an input.
//
// A condition is met as near as possible to where it is decided: first by
// moving its last variable, then by going back in the block to another of its
// variables, then in the block outside. Only then does a new attempt begin.
type generator struct {
	env
	printer
	dice
	size float64
	// maxed puts every length at its highest, and even shares each budget out evenly.
	maxed, even bool
	states      []state
	// stuck counts the retries under way. While it is not zero, lengths may
	// pass the size, and values leave their style.
	stuck int
	fault fault
}

// state is what the generator remembers about a variable.
type state struct {
	style style
	// factor is how much of its chains' volume a length has used.
	factor float64
	// passes is the count of the loop whose index this is.
	passes int64
}

// fault is a rule that could not be met, and the variables that might change that.
type fault struct {
	rule  string
	pos   strictyaml.Position
	blame []*variable
}

// Generate makes a valid input, from the tiniest at size 0 to the largest at
// size 1. The same arguments give the same input.
func (f *Format) Generate(seed uint64, size float64) ([]byte, error) {
	if !(size >= 0 && size <= 1) {
		return nil, fmt.Errorf("the size is %g: give one from 0 to 1", size)
	}
	d := dice{rand.New(rand.NewPCG(seed, seed*0x9e3779b97f4a7c15^math.Float64bits(size)))}
	last, work := fault{rule: "the limit on work", pos: f.pos}, int64(0)
	for attempt := 0; attempt < maxAttempts && (work < totalWork || attempt < 4); attempt++ {
		g := &generator{env: f.newEnv(attemptWork), dice: d, size: size, states: make([]state, len(f.vars)), fault: last}
		g.maxed, g.even, g.out = size == 1 && d.oneIn(8), !d.oneIn(3), make([]byte, 0, 64)
		if g.block(f.root) {
			return g.out, nil
		}
		// Most conditions are easier on a smaller input, but some need a larger one.
		if size *= 0.7; attempt >= maxAttempts/2 {
			size = d.Float64()
		}
		last, work = g.fault, work+g.work
	}
	return nil, last.pos.Errorf("found no input that meets %s: check that it can be met, or state it in the bounds of a value", last.rule)
}

func (g *generator) giveUp(rule string, pos strictyaml.Position, blame []*variable) bool {
	g.trouble, g.fault = "", fault{rule, pos, blame}
	return false
}

// blameAlso passes a fault on, with more variables that could avoid it.
func (g *generator) blameAlso(vars []*variable) bool {
	g.fault.blame = union(g.fault.blame, vars)
	return false
}

// reserve makes room for so many values, if that keeps within the limit.
func (g *generator) reserve(values float64, pos strictyaml.Position, blame []*variable) bool {
	if float64(len(g.out))+2*values > maxGenerated || values > 4*maxVolume {
		return g.giveUp("the limit of 256 MiB and 40 million values in a list", pos, blame)
	}
	g.allowed = max(g.allowed, attemptWork+workPerValue*(int64(len(g.out))+int64(values)))
	return true
}

// mark is a point to go back to.
type mark struct {
	length  int
	midLine bool
	sums    []int64
}

func (g *generator) mark() mark { return mark{len(g.out), g.midLine, slices.Clone(g.sums)} }

func (g *generator) rewind(m mark) {
	g.out, g.midLine = g.out[:m.length], m.midLine
	copy(g.sums, m.sums)
}

func (g *generator) block(b *block) bool {
	var few [8]mark
	marks, stuck := few[:0], g.stuck
	defer func() { g.stuck = stuck }()
	for i, failed, retries := 0, 0, 0; i < len(b.steps); {
		if !g.spend(1) {
			return false
		}
		if marks = append(marks[:i], g.mark()); b.steps[i].generate(g) {
			if i++; i > failed {
				g.stuck = stuck
			}
			continue
		}
		failed = max(failed, i)
		if i, retries = g.culprit(b, i), retries+1; i < 0 || retries > blockRetries {
			return false
		}
		g.rewind(marks[i])
		g.stuck = stuck + retries
	}
	if g.endBlock(b); g.trouble != "" {
		term := b.tallies[0].term
		return g.giveUp("sum("+term.text+") within 64 bits", term.pos, term.vars)
	}
	return true
}

// culprit picks a step of b, up to the one that failed, to go back to. It is -1 if none would help.
func (g *generator) culprit(b *block, failed int) int {
	for _, v := range g.fault.blame {
		g.fault.blame = union(g.fault.blame, v.deps)
	}
	choice, seen := -1, 0
	for _, v := range g.fault.blame {
		if at := v.stepIn(b); at >= 0 && at <= failed {
			if seen++; g.oneIn(seen) {
				choice = at
			}
		}
	}
	return choice
}

func (g *generator) meets(conditions ...*condition) bool {
	for _, c := range conditions {
		if c.gap(&g.env) > 0 || g.trouble != "" {
			return g.giveUp(c.text, c.pos, c.vars)
		}
	}
	return true
}

func (c *condition) generate(g *generator) bool { return g.meets(c) }

func (lineEnd) generate(g *generator) bool {
	g.endLine()
	return true
}

func (b *branch) generate(g *generator) bool {
	taken := b.taken(&g.env)
	if g.trouble != "" {
		return g.giveUp(b.test.text, b.test.pos, b.test.vars)
	}
	return g.block(taken) || g.blameAlso(b.test.vars)
}

// extent decides how many there are.
func (g *generator) extent(x *extent) (n int64, ok bool) {
	lo, hi := max(x.lo.num(&g.env), 0), x.hi.num(&g.env)
	if g.trouble != "" || lo > hi {
		return 0, g.giveUp("a count of "+x.String(), x.lo.pos, x.vars())
	}
	if x.free == nil {
		return lo, true
	}
	ok = g.choose(x.free, lo, hi)
	return g.vars[x.free.id].n, ok
}

func (g *generator) startLoop(l *loop, passes int64) bool {
	g.beginLoop(l)
	g.states[l.index.id].passes = passes
	return g.reserve(float64(passes), l.count.lo.pos, l.count.size().vars)
}

func (p *repeat) generate(g *generator) bool {
	passes, ok := g.extent(&p.count)
	if !ok || !g.startLoop(&p.loop, passes) {
		return false
	}
	seen := passSet{}
	for range passes {
		if !g.reserve(0, p.pos, nil) || !p.generatePass(g, seen) {
			return g.blameAlso(p.count.size().vars)
		}
		g.endPass(&p.loop)
	}
	g.out = append(g.out, p.sentinel...)
	return true
}

func (p *repeat) generatePass(g *generator, seen passSet) bool {
	start, stuck := g.mark(), g.stuck
	defer func() { g.stuck = stuck }()
	for retries := range passRetries {
		if g.stuck = stuck + retries; !g.block(p.body) {
			return false
		}
		switch text := g.out[start.length:]; {
		case len(text) == 0 && (p.toEOF || p.sentinel != ""):
			g.giveUp("a repeat that is not empty", p.pos, nil)
		case p.closes(text):
			g.giveUp("a repeat that differs from its closing line", p.pos, nil)
		case p.distinct && !seen.add(text, start.midLine):
			g.giveUp("distinct repeats", p.pos, nil)
		default:
			return true
		}
		g.rewind(start)
	}
	return g.blameAlso(p.body.inputs())
}

// inputs are the variables in the bounds of the block's own fields.
func (b *block) inputs() (vars []*variable) {
	for _, s := range b.steps {
		if f, ok := s.(*field); ok {
			vars = union(vars, f.v.deps)
		}
	}
	return vars
}
