package course

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Upload is what is sent for an assignment.
type Upload struct {
	// At is when the last of it arrived.
	At time.Time
	// Problem, unless empty, is the one problem that all the files are for.
	Problem string
	// Files may include archives.
	Files []problems.File
	// KeepsOnTime asks for [ErrReplacesOnTime] if the upload would replace a hand-in that is in time.
	KeepsOnTime bool
}

// Receipt says that a hand-in is on disk.
type Receipt struct {
	*store.HandIn
	// IsRepeated says that the files were those of the student's last hand-in, which this is.
	IsRepeated bool
}

// HandIn checks a student's upload, stores it and queues its programs. A refusal costs no attempt.
func (c *Course) HandIn(ctx context.Context, v View, assignmentID string, sent Upload) (Receipt, error) {
	if err := v.checkSender(); err != nil {
		return Receipt{}, err
	}
	a, err := v.ShownAssignment(assignmentID)
	if err != nil {
		return Receipt{}, err
	}
	student := v.Viewer
	d, err := c.newDraft(v.State, a, student, sent)
	if err != nil {
		// That it is too late matters more than what is wrong with the files.
		return Receipt{}, cmp.Or(v.standingAt(a, student, sent.At).Refusal, err)
	}
	var receipt Receipt
	// Every refusal comes before the first change, as a batch requires.
	err = c.ChangeInBatch(func(e *edit) error {
		standing := e.Next.standingAt(a, student, sent.At)
		if repeated := d.repeated(standing); repeated != nil {
			receipt = Receipt{repeated, true}
			return nil
		}
		if standing.Refusal != nil {
			return standing.Refusal
		}
		if sent.KeepsOnTime && standing.ReplacesOnTime(a) {
			return ErrReplacesOnTime
		}
		if wait := c.handInLimit.Load().Take(student.Username); wait > 0 {
			return refusal.Newf(refusal.TooMany, "you have handed in very often in the last minute; try again in %s", wait)
		}
		receipt = Receipt{HandIn: d.store(e, a)}
		return nil
	})
	if err != nil {
		if receipt.HandIn != nil {
			c.handInLimit.Load().Refund(student.Username)
		}
		return Receipt{}, err
	}
	c.Log.Info("hand-in", "receipt", receipt.ID, "student", student.Username, "assignment", a.ID,
		"repeated", receipt.IsRepeated)
	if !c.State().attemptOf(a, receipt.HandIn).IsWaiting { // All its programs were judged before.
		c.logResults(ctx, a.ID)
	}
	return receipt, nil
}

// repeated returns the student's last hand-in if the draft only repeats it, or nil. Files on which the judge has
// failed are taken anew while that is in time.
func (d *draft) repeated(standing Standing) *store.HandIn {
	if len(standing.Attempts) == 0 {
		return nil
	}
	last := standing.Attempts[len(standing.Attempts)-1]
	if !d.repeats(last.HandIn) || last.JudgeFailed && standing.Refusal == nil && !standing.IsLateNow {
		return nil
	}
	return last.HandIn
}

// repeats reports whether the draft has the same files, for the same problems, as an earlier hand-in.
func (d *draft) repeats(earlier *store.HandIn) bool {
	return slices.Equal(d.Files, earlier.Files) && !slices.ContainsFunc(d.programs, func(p newProgram) bool {
		return p.Digest != earlier.Program(p.Problem).Digest
	})
}

// store adds the draft to the student's hand-ins. A problem for which nothing was sent keeps the program of the
// hand-in before, and so does one for which the same was sent, unless its result is of no use.
func (d *draft) store(e *edit, a *Assignment) *store.HandIn {
	h := d.HandIn
	entry := e.Next.copyEntry(a, h.Student)
	place := len(entry.HandIns)
	for place > 0 && entry.HandIns[place-1].At.After(h.At) {
		place--
	}
	before := &store.HandIn{}
	if place > 0 {
		before = entry.HandIns[place-1]
	}
	for _, program := range d.programs {
		old := before.Program(program.Problem)
		if old.Digest == program.Digest && e.Next.isWorthKeeping(a.Part(program.Problem), old.Submission) {
			program.Submission = old.Submission
		} else {
			program.Submission = addSubmission(e, a, &h, program)
		}
		h.Programs = append(h.Programs, program.Program)
	}
	h = *withKeptPrograms(&h, before)
	entry.HandIns = slices.Insert(slices.Clone(entry.HandIns), place, &h)
	e.Tx.AddHandIn(&h, d.files)
	renewKeptPrograms(e, entry.HandIns, place+1) // It may be backdated, or have been overtaken on its way here.
	return &h
}

// renewKeptPrograms changes the hand-ins from that place on, after the one before them has changed.
func renewKeptPrograms(e *edit, handIns []*store.HandIn, from int) {
	for i := from; i < len(handIns); i++ {
		before := &store.HandIn{}
		if i > 0 {
			before = handIns[i-1]
		}
		handIns[i] = withKeptPrograms(handIns[i], before)
		e.Tx.UpdatePrograms(handIns[i])
	}
}

// withKeptPrograms returns a copy of h that has the programs of the hand-in before for all that it did not send.
func withKeptPrograms(h, before *store.HandIn) *store.HandIn {
	next := *h
	next.Programs = slices.DeleteFunc(slices.Clone(h.Programs), func(p store.Program) bool { return p.Kept })
	for _, old := range before.Programs {
		if next.Program(old.Problem).Submission == 0 {
			old.Kept = true
			next.Programs = append(next.Programs, old)
		}
	}
	return &next
}

// isWorthKeeping reports whether a submission has, or will get, a result on the problem's present tests.
func (s *State) isWorthKeeping(part *Part, submission int) bool {
	j := s.Submission(submission).Current()
	return j == nil || j.Verdict != problems.JE && !part.isNewerThan(j)
}

func addSubmission(e *edit, a *Assignment, h *store.HandIn, program newProgram) int {
	submission := &store.Submission{
		Team: h.Student, Problem: problemKey(a.ID, program.Problem), Language: program.language, At: h.At,
	}
	e.AddSubmission(submission, program.files)
	return submission.ID
}
