package infer

// chooseLayout settles a coincidence: a number that equals a length in every test, but never changes, or two
// numbers that are always equal.
func (p *prober) chooseLayout(docs []*doc, others []layout) {
	const maxOthers = 5
	first := p.draft
	if p.sizesCanChange() {
		return
	}
	for _, l := range others[:min(len(others), maxOthers)] {
		if l.cost > first.cost()+3 || docs[len(docs)-1].size > maxProbe {
			break
		}
		if d, err := l.draft(docs); err == nil {
			p.draft = d
			if p.sizesCanChange() && p.share() > 0 {
				return
			}
		}
	}
	p.draft = first
}

func (p *prober) sizesCanChange() bool {
	saved := p.save()
	defer saved.restore()
	p.followSizes()
	for _, it := range p.items {
		for _, f := range it.countArgs {
			if !p.canChange(&f.quantity) {
				return false
			}
		}
	}
	return true
}

func (p *prober) canChange(q *quantity) bool {
	if equal := q.equalTo(); equal != nil && q.lo < q.hi {
		return p.tryWithout(q.boundBy(equal, true).rule) == accepted || p.tryWithout(q.boundBy(equal, false).rule) == accepted
	}
	return q.lo < q.hi || p.tryEnd(q, true, q.hi+1) == accepted || p.tryEnd(q, false, max(q.lo-1, 0)) == accepted ||
		p.tryEnd(q, true, q.hi+2) == accepted
}

// isOrdinaryNumber reports whether the validator accepts a value that is too high for a tag.
func (p *prober) isOrdinaryNumber(f *field) bool {
	saved := p.save()
	defer saved.restore()
	return f.kind == number && p.tryEnd(&f.quantity, true, maxTags+1) == accepted
}
