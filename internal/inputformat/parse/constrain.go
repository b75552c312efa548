package parse

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/expr"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// constraint is one clause of a further condition, and a block at whose end it applies.
type constraint struct {
	// text is as it was written, and source is what is compiled.
	text, source string
	// block is an index into the result of blocksOf.
	block int
}

// Constrained parses a format with further conditions, in two forms that allow the same inputs. The first keeps the
// stated bounds, so that a violation names the condition. The second has narrower bounds, for making inputs.
func Constrained(node strictyaml.Node, conditions []string) (stated, narrowed *model.Format, err error) {
	// Compiling an expression changes the model, so the places are found on a spare one.
	spare, err := parseFormat(node, nil)
	if err != nil {
		return nil, nil, err
	}
	var constraints []constraint
	for _, condition := range conditions {
		for _, clause := range expr.SplitClauses(condition) {
			placed, err := spare.place(clause)
			if err != nil {
				return nil, nil, fmt.Errorf("in %.60q: %w", condition, err)
			}
			constraints = append(constraints, placed...)
		}
	}
	stated, limits, err := parseWith(node, constraints, nil)
	if err != nil {
		return nil, nil, err
	}
	narrowed, _, err = parseWith(node, constraints, limits)
	return stated, narrowed, err
}

// parseWith parses a format within the given limits, and adds the constraints. It returns the limits that they set.
func parseWith(node strictyaml.Node, constraints []constraint, within []limit) (*model.Format, []limit, error) {
	p, err := parseFormat(node, within)
	if err != nil {
		return nil, nil, err
	}
	blocks := blocksOf(p.Format.Root)
	var limits []limit
	for _, c := range constraints {
		p.Block = blocks[c.block]
		clauses, err := p.ParseConstraint(c.source)
		if err != nil {
			return nil, nil, fmt.Errorf("in %.60q: %w", c.text, err)
		}
		for _, clause := range clauses {
			if len(clauses) == 1 {
				clause.Text = c.text
			}
			p.addCondition(clause, p.Format.Pos)
			limits = append(limits, limitsOf(clause, p.Block)...)
		}
	}
	return p.Format, limits, nil
}

// blocksOf lists b and the blocks inside it, each after all that it holds.
func blocksOf(b *model.Block) (blocks []*model.Block) {
	for _, step := range b.Steps {
		switch s := step.(type) {
		case *model.Repeat:
			blocks = append(blocks, blocksOf(s.Body)...)
		case *model.Graph:
			blocks = append(blocks, blocksOf(s.Body)...)
		case *model.Branch:
			blocks = slices.Concat(blocks, blocksOf(s.Then), blocksOf(s.Else))
		}
	}
	return append(blocks, b)
}

// eachElement rewrites max(a) <= 9 as a <= 9, and min(a) >= 1 as a >= 1. These hold for an empty list too.
func eachElement(clause string) string {
	extreme := regexp.MustCompile(`^(?:max\(\s*(\w+)\s*\)\s*(<)|min\(\s*(\w+)\s*\)\s*(>))(=?[^<>=!]*)$`)
	return extreme.ReplaceAllString(clause, "$1$3 $2$4$5")
}

// place finds the innermost blocks in which a clause compiles. There are several if a name is defined in several.
func (p *parser) place(clause string) (placed []constraint, err error) {
	source := eachElement(clause)
	var covered []*model.Variable
	var failure error
	for i, b := range blocksOf(p.Format.Root) {
		vars, err := p.varsOf(source, b)
		if unknown, ok := errors.AsType[*expr.UnknownNameError](err); ok {
			return nil, p.listNames(unknown.Name)
		}
		isNew := func(v *model.Variable) bool { return b.Contains(v.Block) && !slices.Contains(covered, v) }
		switch {
		case errors.Is(err, expr.ErrOutOfScope):
		case err != nil:
			failure = cmp.Or(failure, err)
		case slices.ContainsFunc(vars, isNew) || len(vars) == 0 && b == p.Format.Root:
			covered = model.Union(covered, vars)
			placed = append(placed, constraint{clause, source, i})
		}
	}
	if len(placed) == 0 {
		return nil, cmp.Or(failure, expr.ErrOutOfScope)
	}
	return placed, nil
}

// varsOf compiles a constraint in a block, and returns the variables that it reads.
func (p *parser) varsOf(source string, b *model.Block) (vars []*model.Variable, err error) {
	if len(b.Steps) == 0 {
		return nil, expr.ErrOutOfScope
	}
	p.Block = b
	declared := p.Format.Vars
	clauses, err := p.ParseConstraint(source)
	p.Format.Vars = declared
	for _, clause := range clauses {
		vars = model.Union(vars, clause.Vars)
	}
	return vars, err
}

// listNames is the error for an unknown name.
func (p *parser) listNames(unknown string) error {
	var names []string
	for _, v := range p.Format.Vars {
		if v.Name != "" && !slices.Contains(names, v.Name) {
			names = append(names, v.Name)
		}
	}
	advice := ": the format names " + cmp.Or(strings.Join(names, ", "), "nothing")
	return &expr.UnknownNameError{Name: unknown, Advice: suggest.Hint(unknown, names) + advice}
}
