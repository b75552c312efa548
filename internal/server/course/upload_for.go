package course

// This file has the hand-ins that a teacher makes for a student.

import (
	"context"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// UploadFor stores the teacher's upload as a student's hand-in, made at sent.At. It is taken at any time, costs the
// student no attempt, and is late if that time is. It need not be the attempt that counts; see [Course.Choose].
func (c *Course) UploadFor(ctx context.Context, v View, a *Assignment, username string, sent Upload) (Receipt, error) {
	if err := v.CheckTeacher(); err != nil {
		return Receipt{}, err
	}
	student, err := v.Student(username)
	if err != nil {
		return Receipt{}, err
	}
	if sent.At.After(core.Now()) {
		return Receipt{}, refusal.Newf(refusal.Invalid, "%s has not come yet; give an earlier time", v.FormatTime(sent.At))
	}
	d, err := c.newDraft(v.State, a, student, sent)
	if err != nil {
		return Receipt{}, err
	}
	d.Uploader = v.Viewer.Username
	var receipt Receipt
	err = c.changeMarks(ctx, v.Viewer, a.ID, student.Username, func(e *edit) (string, error) {
		for _, earlier := range e.Next.Entry(a, student.Username).HandIns {
			if earlier.At.Equal(d.At) && d.repeats(earlier) {
				receipt = Receipt{earlier, true}
				return "", nil
			}
		}
		if sent.KeepsOnTime && e.Next.standingAt(a, student, sent.At).ReplacesOnTime(a) {
			return "", refusal.New(refusal.Conflict, "an upload dated now is late, and would count in place of work "+
				"that is in time; type the time at which it is to count as handed in")
		}
		receipt = Receipt{HandIn: d.store(e, a)}
		return fmt.Sprintf("uploaded the hand-in %s, dated %s", d.ID, v.FormatTime(d.At)), nil
	})
	return receipt, err
}

// WithdrawUpload takes back a teacher's upload, which the student then can no longer read. A student's own hand-in
// cannot be withdrawn.
func (c *Course) WithdrawUpload(ctx context.Context, v View, handInID string) error {
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	h, a, err := v.HandIn(handInID)
	if err != nil {
		return err
	}
	if h.Uploader == "" {
		return refusal.New(refusal.Forbidden, "the student handed this in; choose another attempt to count instead")
	}
	return c.changeMarks(ctx, v.Viewer, a.ID, h.Student, func(e *edit) (string, error) {
		entry := e.Next.copyEntry(a, h.Student)
		place := slices.IndexFunc(entry.HandIns, func(other *store.HandIn) bool { return other.ID == h.ID })
		if place < 0 {
			return "", nil
		}
		entry.HandIns = slices.Delete(slices.Clone(entry.HandIns), place, place+1)
		e.Tx.WithdrawHandIn(h.ID)
		renewKeptPrograms(e, entry.HandIns, place)
		return "withdrew the upload " + h.ID, nil
	})
}

// Uploaded lists the uploads that teachers have made on an assignment, newest first. It is empty but for the staff.
func (v View) Uploaded(a *Assignment) (uploads []*store.HandIn) {
	if !v.IsStaff() {
		return nil
	}
	for _, student := range v.Students {
		for _, h := range v.Entry(a, student.Username).HandIns {
			if h.Uploader != "" {
				uploads = append(uploads, h)
			}
		}
	}
	slices.SortStableFunc(uploads, func(x, y *store.HandIn) int { return y.At.Compare(x.At) })
	return uploads
}
