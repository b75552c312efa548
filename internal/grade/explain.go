package grade

import (
	"context"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

// Explain gives each program that is wrong or crashes a small input on which it
// does, where the problem has a reference. It changes no mark.
func (s *Session) Explain(ctx context.Context, class *marks.Class) error {
	for i, p := range s.parts {
		var failing []int
		for n, student := range class.Students {
			if p.CanExplain(student.Work[i].Report) {
				failing = append(failing, n)
			}
		}
		if len(failing) == 0 {
			continue
		}
		e, err := p.NewExplainer(ctx, s.Engine)
		if err == nil {
			for _, warning := range e.Warnings {
				class.Warnings = append(class.Warnings, fmt.Sprintf("in the search for small failing inputs of %s, %s",
					p.ID, warning))
			}
			err = s.forEach(ctx, Explaining, len(failing), func(ctx context.Context, n int) (err error) {
				found, _ := s.Find(s.Download.Students[failing[n]])
				class.Students[failing[n]].Work[i].Counterexample, err = s.explain(ctx, p, e, found[i])
				return err
			})
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil && marking.IsWorthWarning(p.Source, err) {
			class.Warnings = append(class.Warnings, fmt.Sprintf("not every page on %s has a small failing input: %v",
				p.ID, err))
		}
	}
	return nil
}

func (s *Session) explain(
	ctx context.Context, p *part, e *marking.Explainer, found Found,
) (*marks.Counterexample, error) {
	program, err := found.choice.Program()
	if err != nil {
		return nil, err
	}
	r, err := s.recordOf(p, program)
	if err != nil || r.SearchKey == e.Key {
		return r.Counterexample, err
	}
	if r.Counterexample, err = e.Find(ctx, program, r.Report); err != nil {
		return nil, err
	}
	r.SearchKey = e.Key
	return r.Counterexample, s.store.save(r)
}
