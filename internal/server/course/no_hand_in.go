package course

import (
	"context"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// ResultWithoutHandIn returns the released mark of a student who has handed in nothing. The staff may still have
// given them points, such as for work that was shown in class.
func (c *Course) ResultWithoutHandIn(ctx context.Context, v View, a *Assignment) (Result, error) {
	if !v.IsStudent() || v.Released(a).IsZero() {
		return Result{}, refusal.New(refusal.Forbidden, "the marks for this assignment are not out yet")
	}
	student, err := c.markHandIn(ctx, v.State, a, v.Viewer, nil, nil)
	if err != nil {
		return Result{}, err
	}
	v.setTotal(a, v.rulesFor(a, v.Viewer), &student, nil)
	student.Notes = nil
	r := Result{Class: a.newClass(), Student: student, HasMark: true}
	for range a.Parts {
		r.Progress = append(r.Progress, Done)
	}
	return r, nil
}
