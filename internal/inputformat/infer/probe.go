package infer

import (
	"bytes"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/generate"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

const (
	maxCalls = 150
	// reservedCalls are kept for measuring the result.
	reservedCalls = 4 * shareSamples
	// maxProbe is the most bytes that the validator is given.
	maxProbe = 128 << 10
	// shareSamples is how many inputs a share is measured on.
	shareSamples = 6
)

// prober widens a draft as far as a validator allows. Each change needs a witness: an input that only the changed
// draft allows, and that the validator accepts.
type prober struct {
	*draft
	accepts func([]byte) (bool, error)
	// answers holds each verdict so far. err is the validator's failure, after which nothing is accepted.
	answers map[string]bool
	err     error
	// tries is how many witnesses must be refused before a change is. It is higher if the validator has rules that
	// the draft lacks.
	tries int
	// settled holds the rules and the ends of ranges that the validator has decided.
	settled map[any]bool
	// triedToZero holds the quantities whose lower end has had its first turn.
	triedToZero map[*quantity]bool
	// witness is the input that was accepted last.
	witness []byte
	seed    uint64
	// failures counts the times that the generator has given up on costly conditions.
	failures int
	// leastSize is the size at which the search for a witness starts.
	leastSize float64
}

type outcome int

const (
	accepted outcome = iota
	refused
	// noWitness means that the change allows nothing new that the generator could find.
	noWitness
)

func (p *prober) ask(input []byte) bool {
	verdict, known := p.answers[string(input)]
	if known || p.err != nil || len(p.answers) == maxCalls || len(input) > maxProbe {
		return verdict
	}
	verdict, p.err = p.accepts(input)
	p.answers[string(input)] = verdict && p.err == nil
	return verdict && p.err == nil
}

func (p *prober) isSpent() bool {
	return p.err != nil || len(p.answers) >= maxCalls-reservedCalls
}

// share is the part of the draft's small inputs that the validator accepts.
func (p *prober) share() float64 {
	inputs, err := p.samples(shareSamples)
	if err != nil {
		return 0
	}
	passed := 0
	for _, input := range inputs {
		if p.ask(input) {
			passed++
		}
	}
	return float64(passed) / float64(len(inputs))
}

// refine widens p.draft, or replaces it by that of another layout. It returns false if the validator taught nothing.
func (p *prober) refine(docs []*doc, others []layout) bool {
	p.answers = map[string]bool{}
	p.settled = map[any]bool{}
	p.triedToZero = map[*quantity]bool{}
	p.tries = 2
	p.chooseLayout(docs, others)
	p.draft = p.splitByTags(slices.DeleteFunc(p.tagFields(), p.isOrdinaryNumber), docs)
	before := p.share()
	if before < 0.5 {
		before = p.tryWords(before)
	}
	switch {
	case before == 1:
		p.tries = 1
	case before < 0.5:
		p.tries = 3
	}
	original := p.save()
	p.followSizes()
	p.widenAll(true)
	p.dropRules()
	p.widenAlphabets()
	cautious := p.save()
	for range 3 {
		p.widenAll(false)
		p.dropRules()
	}
	p.widenAll(true)
	moderate := p.save()
	p.retrySizes()
	// The changes were tried one at a time. Together they may break a rule that the draft does not know.
	for _, fallback := range []snapshot{moderate, cautious, original} {
		if p.generates() && p.share() >= before/3 {
			break
		}
		fallback.restore()
	}
	if before == 0 && p.share() == 0 {
		original.restore()
		p.notes = append(p.notes, "the validator refuses most new inputs, for a rule that could not be inferred")
		return false
	}
	return true
}

// tryWords sees whether strings that the validator refuses are keywords, and returns the new share.
func (p *prober) tryWords(share float64) float64 {
	for _, f := range p.fields {
		if f.onlySeen == nil || f.onlySeen.on || !slices.Contains(p.rules, f.onlySeen) || share >= 0.5 {
			continue
		}
		f.onlySeen.on = true
		if better := p.share(); better > share+0.3 {
			share = better
			p.settled[f.onlySeen] = true
		} else {
			f.onlySeen.on = false
		}
	}
	return share
}

// try looks for a witness that the draft, as it is now, allows and the stricter format does not.
func (p *prober) try(stricter *model.Format) outcome {
	const maxDraws = 80
	format, err := p.compile()
	if err != nil || p.isSpent() {
		return noWitness
	}
	isCostly := p.hasCostlyConditions()
	growth := 0.4
	if isCostly {
		growth = 0.15
	}
	var asked [][]byte
	drawn := 0
	for draw := 0; draw < maxDraws && len(asked) < p.tries && drawn < 4*maxProbe; draw++ {
		p.seed++
		input, err := generate.Input(format, p.seed, p.leastSize+min(float64(draw)/40, growth))
		if err != nil && isCostly {
			p.failures++
		}
		if err != nil || len(input) > maxProbe {
			break
		}
		drawn += len(input)
		if fits(stricter, input) || slices.ContainsFunc(asked, func(old []byte) bool { return bytes.Equal(old, input) }) {
			continue
		}
		if p.ask(input) {
			p.witness = input
			return accepted
		}
		asked = append(asked, input)
	}
	if len(asked) == 0 {
		return noWitness
	}
	return refused
}

// hasCostlyConditions reports whether the generator must search for values that meet a condition on many others.
func (d *draft) hasCostlyConditions() bool { return strings.Contains(d.text(), "all(h, ") }

// fits reports whether the input is valid. A nil format allows nothing.
func fits(format *model.Format, input []byte) bool {
	return format != nil && read.Validate(format, bytes.NewReader(input)) == nil
}

// dropRules turns off each rule that the validator lets an input break.
func (p *prober) dropRules() {
	for _, r := range p.rules {
		if !r.on || p.settled[r] || p.isSpent() {
			continue
		}
		result := p.tryWithout(r)
		p.settled[r] = result != noWitness
		if result == refused && r.implied != nil {
			p.settled[r.implied] = true
		}
	}
}

func (p *prober) tryWithout(r *rule) outcome {
	saved, before := p.save(), p.text()
	p.makeRoomToBreak(r)
	r.on = false
	result := noWitness
	if p.text() != before {
		stricter, _ := compile(before)
		result = p.try(stricter)
	}
	if result != accepted {
		saved.restore()
	}
	return result
}

// makeRoomToBreak raises the end of a range that only the rule has been holding.
func (p *prober) makeRoomToBreak(r *rule) {
	for _, q := range p.quantities {
		if b := q.follows; b.isActive() && b.rule == r && !b.strict.holds() {
			q.hi = max(q.hi, b.by.least()+1)
		}
	}
}
