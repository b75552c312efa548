package infer

import (
	"bytes"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/generate"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

func (d *draft) compile() (*model.Format, error) { return compile(d.text()) }

func compile(text string) (*model.Format, error) {
	return parse.File("inferred format", []byte(text))
}

// smallSizes are those at which a draft is tried.
var smallSizes = []float64{0, 0.1, 0.2, 0.05, 0.3, 0.15}

// samples generates up to n small inputs, and fewer if even those are large. It stops at the first error.
func (d *draft) samples(n int) (inputs [][]byte, err error) {
	format, err := d.compile()
	if err != nil {
		return nil, err
	}
	total := 0
	for seed := 0; seed < n && total < 1<<20; seed++ {
		input, err := generate.Input(format, uint64(seed), smallSizes[seed%len(smallSizes)])
		if err != nil {
			return inputs, err
		}
		inputs = append(inputs, input)
		total += len(input)
	}
	return inputs, nil
}

func (d *draft) generates() bool {
	_, err := d.samples(2 * len(smallSizes))
	return err == nil
}

// ensureGenerates turns off the rules that the generator cannot meet together with the others.
func (d *draft) ensureGenerates() error {
	if d.generates() {
		return nil
	}
	wanted := slices.DeleteFunc(slices.Clone(d.rules), func(r *rule) bool { return !r.on })
	setAll(wanted, false)
	if _, err := d.samples(len(smallSizes)); err != nil {
		setAll(wanted, true)
		return noLayout("the layout that fits the tests cannot generate inputs (%v)", err)
	}
	d.restore(wanted)
	for _, r := range wanted {
		if r.isFirm && !r.on {
			return noLayout("in the tests, %s, and no such input could be made", r.sentence())
		}
	}
	return nil
}

// restore turns on as many of the rules as it can, the earlier ones first.
func (d *draft) restore(rules []*rule) {
	setAll(rules, true)
	if d.generates() {
		return
	}
	setAll(rules, false)
	if len(rules) == 1 {
		d.noteLost(rules[0].sentence())
		return
	}
	d.restore(rules[:len(rules)/2])
	d.restore(rules[len(rules)/2:])
}

func (d *draft) noteLost(property string) {
	d.notes = append(d.notes, "in the tests, "+property+", but new inputs may break that rule")
}

// checkStructure refuses strings whose promise only a validator could keep.
func (d *draft) checkStructure() error {
	for _, f := range d.fields {
		if f.isString() && f.innerStructure() != "" {
			return noLayout("the tests hold %s, which a format cannot describe", f.innerStructure())
		}
	}
	return nil
}

func setAll(rules []*rule, on bool) {
	for _, r := range rules {
		r.on = on
	}
}

// varies reports whether the draft generates more than one input, or inputs too large to compare several.
func (d *draft) varies() bool {
	inputs, err := d.samples(4 * len(smallSizes))
	return err == nil && (len(inputs) == 1 || len(slices.CompactFunc(inputs, bytes.Equal)) > 1)
}

// ensureVariety takes a rule for a coincidence if it leaves only one input.
func (d *draft) ensureVariety() {
	if d.root.size > 1 || d.varies() {
		return
	}
	var dropped []*rule
	for _, r := range slices.Backward(d.rules) {
		if !r.on || r.isFirm {
			continue
		}
		r.on = false
		dropped = append(dropped, r)
		if !d.varies() {
			continue
		}
		for _, earlier := range dropped {
			earlier.on = true
			if !d.varies() {
				earlier.on = false
				d.notes = append(d.notes, "in the tests, "+earlier.sentence()+", but new inputs need not keep to that")
			}
		}
		return
	}
	setAll(dropped, true)
}

// checkedBytes is how much of the tests is read again by the finished format. The analysis has covered them all.
const checkedBytes = 1 << 20

// checkFit returns the finished format, having checked it against the smaller tests.
func (d *draft) checkFit(docs []*doc) (*model.Format, error) {
	format, err := d.compile()
	// An empty string after a value keeps the space before it, which cleaning has removed.
	mayMisfit := func(f *field) bool { return f.shortfall != "" || f.mayBeEmpty() && f.line.head > 0 }
	if slices.ContainsFunc(d.fields, mayMisfit) {
		docs = nil
	}
	total := 0
	for i := 0; err == nil && i < len(docs); i++ {
		if total += docs[i].size; total > checkedBytes && i > 0 {
			break
		}
		err = read.Validate(format, bytes.NewReader(d.tidied(docs, i)))
	}
	if err != nil {
		return nil, noLayout("a format cannot describe the layout that fits the tests (%v)", err)
	}
	return format, nil
}

// tidied returns test i as the format would write it.
func (d *draft) tidied(docs []*doc, i int) (test []byte) {
	for at := range d.lines[i] {
		test = append(append(test, docs[i].line(at)...), '\n')
	}
	return test
}
