// Package generate makes random inputs that are valid for a format. Stored results depend on the input that each
// seed gives, so the order of the random draws must not change.
package generate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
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
	model.Env
	model.Printer
	random
	size float64
	// maxed puts every length at its highest, and even shares each budget out evenly.
	maxed, even bool
	states      []state
	// retrying counts the retries in progress. While it is not zero, lengths may exceed the size, and values
	// ignore their style.
	retrying int
	fault    fault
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
	rule   string
	pos    strictyaml.Position
	causes []*model.Variable
}

// Input makes a valid input, from the tiniest at size 0 to the largest at
// size 1. The same arguments give the same input.
func Input(f *model.Format, seed uint64, size float64) ([]byte, error) {
	if !(size >= 0 && size <= 1) {
		return nil, fmt.Errorf("the size is %g: give one from 0 to 1", size)
	}
	d := random{rand.New(rand.NewPCG(seed, seed*0x9e3779b97f4a7c15^math.Float64bits(size)))}
	last := fault{rule: "the limit on work", pos: f.Pos}
	work := int64(0)
	for attempt := 0; attempt < maxAttempts && (work < totalWork || attempt < 4); attempt++ {
		g := &generator{
			Env: f.NewEnv(attemptWork), random: d, size: size, states: make([]state, len(f.Vars)), fault: last,
		}
		g.maxed = size == 1 && d.oneIn(8)
		g.even = !d.oneIn(3)
		g.Out = make([]byte, 0, 64)
		if g.block(f.Root) {
			return g.Out, nil
		}
		// Most conditions are easier on a smaller input, but some need a larger one.
		size *= 0.7
		if attempt >= maxAttempts/2 {
			size = d.Float64()
		}
		last = g.fault
		work += g.Work
	}
	return nil, last.pos.Errorf(
		"found no input that meets %s: check that it can be met, or state it in the bounds of a value", last.rule)
}

// giveUp records the rule that could not be met. It returns false.
func (g *generator) giveUp(rule string, pos strictyaml.Position, causes []*model.Variable) bool {
	g.Failure = ""
	g.fault = fault{rule, pos, causes}
	return false
}

// addCauses adds variables whose change could avoid the current fault. It returns false.
func (g *generator) addCauses(vars []*model.Variable) bool {
	g.fault.causes = model.Union(g.fault.causes, vars)
	return false
}

// reserve makes room for the given number of values, if that keeps within the limit.
func (g *generator) reserve(values float64, pos strictyaml.Position, causes []*model.Variable) bool {
	if float64(len(g.Out))+2*values > maxGenerated || values > 4*model.MaxVolume {
		return g.giveUp("the limit of 256 MiB and 40 million values in a list", pos, causes)
	}
	g.Allowed = max(g.Allowed, attemptWork+workPerValue*(int64(len(g.Out))+int64(values)))
	return true
}

// mark is a point to go back to.
type mark struct {
	length  int
	midLine bool
	sums    []int64
}

func (g *generator) mark() mark { return mark{len(g.Out), g.MidLine, slices.Clone(g.Sums)} }

func (g *generator) rewind(m mark) {
	g.Out = g.Out[:m.length]
	g.MidLine = m.midLine
	copy(g.Sums, m.sums)
}

func (g *generator) block(b *model.Block) bool {
	var few [8]mark
	marks := few[:0]
	retrying := g.retrying
	defer func() { g.retrying = retrying }()
	for i, failed, retries := 0, 0, 0; i < len(b.Steps); {
		if !g.Spend(1) {
			return false
		}
		marks = append(marks[:i], g.mark())
		if g.step(b.Steps[i]) {
			i++
			if i > failed {
				g.retrying = retrying
			}
			continue
		}
		failed = max(failed, i)
		i = g.retryStep(b, i)
		retries++
		if i < 0 || retries > blockRetries {
			return false
		}
		g.rewind(marks[i])
		g.retrying = retrying + retries
	}
	g.EndBlock(b)
	if g.Failure != "" {
		term := b.Sums[0].Term
		return g.giveUp("sum("+term.Text+") within 64 bits", term.Pos, term.Vars)
	}
	return true
}

// step appends the text of one step. On failure it returns false and sets g.fault.
func (g *generator) step(s model.Step) bool {
	switch s := s.(type) {
	case *model.Field:
		return g.generateField(s)
	case *model.Repeat:
		return g.generateRepeat(s)
	case *model.Branch:
		return g.generateBranch(s)
	case *model.Graph:
		return g.generateGraph(s)
	case *model.Condition:
		return g.meets(s)
	case model.LineEnd:
		g.EndLine()
		return true
	default:
		panic(fmt.Sprintf("unknown step %T", s))
	}
}

// retryStep picks a step of b, up to the one that failed, to go back to. It is -1 if none would help.
func (g *generator) retryStep(b *model.Block, failed int) int {
	for _, v := range g.fault.causes {
		g.fault.causes = model.Union(g.fault.causes, v.Deps)
	}
	choice := -1
	seen := 0
	for _, v := range g.fault.causes {
		if at := v.StepIn(b); at >= 0 && at <= failed {
			seen++
			if g.oneIn(seen) {
				choice = at
			}
		}
	}
	return choice
}

func (g *generator) meets(conditions ...*model.Condition) bool {
	for _, c := range conditions {
		if c.Gap(&g.Env) > 0 || g.Failure != "" {
			return g.giveUp(c.Text, c.Pos, c.Vars)
		}
	}
	return true
}

func (g *generator) generateBranch(b *model.Branch) bool {
	taken := b.Taken(&g.Env)
	if g.Failure != "" {
		return g.giveUp(b.Test.Text, b.Test.Pos, b.Test.Vars)
	}
	return g.block(taken) || g.addCauses(b.Test.Vars)
}

// extent decides how many there are.
func (g *generator) extent(x *model.Extent) (n int64, ok bool) {
	lo := max(x.Lo.Int(&g.Env), 0)
	hi := x.Hi.Int(&g.Env)
	if g.Failure != "" || lo > hi {
		return 0, g.giveUp("a count of "+x.String(), x.Lo.Pos, x.Vars())
	}
	if x.Free == nil {
		return lo, true
	}
	ok = g.choose(x.Free, lo, hi)
	return g.Vars[x.Free.ID].N, ok
}

func (g *generator) startLoop(l *model.Loop, passes int64) bool {
	g.BeginLoop(l)
	g.states[l.Index.ID].passes = passes
	return g.reserve(float64(passes), l.Count.Lo.Pos, l.Count.Size().Vars)
}

func (g *generator) generateRepeat(p *model.Repeat) bool {
	passes, ok := g.extent(&p.Count)
	if !ok || !g.startLoop(&p.Loop, passes) {
		return false
	}
	seen := model.PassSet{}
	for range passes {
		if !g.reserve(0, p.Pos, nil) || !g.generatePass(p, seen) {
			return g.addCauses(p.Count.Size().Vars)
		}
		g.EndPass(&p.Loop)
	}
	g.Out = append(g.Out, p.Sentinel...)
	return true
}

func (g *generator) generatePass(p *model.Repeat, seen model.PassSet) bool {
	start := g.mark()
	retrying := g.retrying
	defer func() { g.retrying = retrying }()
	for retries := range passRetries {
		g.retrying = retrying + retries
		if !g.block(p.Body) {
			return false
		}
		switch text := g.Out[start.length:]; {
		case len(text) == 0 && (p.ToEOF || p.Sentinel != ""):
			g.giveUp("a repeat that is not empty", p.Pos, nil)
		case p.Closes(text):
			g.giveUp("a repeat that differs from its closing line", p.Pos, nil)
		case p.Distinct && !seen.Add(text, start.midLine):
			g.giveUp("distinct repeats", p.Pos, nil)
		default:
			return true
		}
		g.rewind(start)
	}
	return g.addCauses(dependenciesOf(p.Body))
}

// dependenciesOf are the variables in the bounds of the block's own fields.
func dependenciesOf(b *model.Block) (vars []*model.Variable) {
	for _, s := range b.Steps {
		if f, ok := s.(*model.Field); ok {
			vars = model.Union(vars, f.Var.Deps)
		}
	}
	return vars
}
