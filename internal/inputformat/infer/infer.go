// Package infer works out an input format from test inputs. docs/inference.md says what it recognises.
//
// It goes in four steps:
//
//  1. The search finds layouts, which say only how many tokens stand on each line and how lines repeat.
//  2. Matching a layout against the tests gathers each field's tokens in a draft.
//  3. The analysis gives the draft's fields their types and ranges, and a rule for each property that all tests share.
//  4. A validator, or a guess, widens ranges and turns rules off. The draft is then written as YAML and parsed.
package infer

import (
	"errors"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// ErrNoLayout means that no format fits all the tests.
var ErrNoLayout = errors.New("cannot infer the input format")

func noLayout(reason string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrNoLayout, fmt.Sprintf(reason, args...))
}

// Options says what is known besides the tests.
type Options struct {
	// Accepts, unless nil, runs the problem's validators, which must check the layout. It is called at most 150
	// times, on small inputs. Its error ends inference.
	Accepts func(input []byte) (bool, error)
	// Guess widens ranges for which the tests are thin evidence. A validator that checks anything overrides it.
	Guess bool
}

// Result is an inferred format, the file that it was parsed from, and what it assumes.
type Result struct {
	Format      *model.Format
	Text        string
	Assumptions []string
}

// Format infers a format from the tests. The same arguments give the same result.
func Format(tests [][]byte, options Options) (*Result, error) {
	docs, layouts, err := findLayouts(tests)
	if err != nil {
		return nil, err
	}
	d, err := layouts[0].draft(docs)
	if err != nil {
		return nil, err
	}
	probed := false
	if options.Accepts != nil {
		p := &prober{accepts: options.Accepts, draft: d}
		probed = p.refine(docs, layouts[1:])
		if p.err != nil {
			return nil, p.err
		}
		d = p.draft
	}
	if !probed {
		d = d.splitByTags(d.tagFields(), docs)
		if err := d.checkStructure(); err != nil {
			return nil, err
		}
		d.allowOneCase()
	}
	d.addNewWords(options.Guess && !probed)
	if !probed {
		if options.Guess {
			d.guess()
		}
		d.ensureVariety()
	}
	format, err := d.checkFit(docs)
	if err != nil {
		return nil, err
	}
	return &Result{Format: format, Text: d.text(), Assumptions: d.assumptions()}, nil
}

// findLayouts returns the cleaned tests, and at least one layout that fits them, the best first.
func findLayouts(tests [][]byte) ([]*doc, []layout, error) {
	docs, err := clean(tests)
	if err != nil {
		return nil, nil, err
	}
	layouts := fittingLayouts(docs)
	// Blank lines that follow no pattern are taken for sloppy saving.
	if dense := withoutBlankLines(docs); dense != nil {
		const tidyingCost = 2
		others := fittingLayouts(dense)
		if len(others) > 0 && (len(layouts) == 0 || others[0].cost+tidyingCost < layouts[0].cost) {
			return dense, others, nil
		}
	}
	if len(layouts) == 0 {
		return nil, nil, noLayout("no arrangement of counts, lists and repeats fits every test")
	}
	return docs, layouts, nil
}

// draft analyses all the tests, and returns a draft that generates.
func (l layout) draft(docs []*doc) (*draft, error) {
	d := analyse(l.nodes, docs)
	if d == nil {
		return nil, noLayout("the tests hold words that a format cannot describe")
	}
	if err := d.ensureGenerates(); err != nil {
		return nil, err
	}
	return d, nil
}
