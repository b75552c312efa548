package grade

import (
	"context"
	"errors"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/judging/reuse"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// recordOf loads the program's stored record, which is empty if it has not been judged.
func (s *Session) recordOf(p *part, program problems.Program) (*record, error) {
	program = p.Job.Program(program)
	fingerprint, err := s.Engine.Fingerprint(program)
	if s.Workers != nil && errors.Is(err, judge.ErrNoToolchain) {
		fingerprint, err = "workers "+s.Workers.Fingerprint(), nil
	}
	parts := []string{p.ID, fingerprint}
	if s.Encoding != "" { // It decides how answers are read. Results stored without it keep their key.
		parts = append(parts, textenc.Canonical(s.Encoding))
	}
	return s.store.load(marking.KeyOf(parts, program)), err
}

// judge runs the tests for which the program has no stored result, and returns its updated record.
func (s *Session) judge(ctx context.Context, p *part, program problems.Program) (*record, error) {
	r, err := s.recordOf(p, program)
	if err != nil {
		return nil, err
	}
	trusted := s.trustsFailures(r)
	if r.JobKey == p.JobKey && (trusted || !hasFailure(r.Report)) {
		s.count(func(t *Tally) { t.Reused += len(r.TestKeys) })
		return r, nil
	}
	known := map[string]*judge.TestResult{}
	for i, key := range r.TestKeys {
		if test := &r.Report.Tests[i]; trusted || test.Verdict == problems.AC {
			known[key] = test
		}
	}
	job, reused := reuse.WithKnown(p.Job, func(name string) *judge.TestResult { return known[p.testKeys[name]] })
	job.Submission = program
	var judger judge.Judger = s.Engine
	if s.Workers != nil {
		judger = s.Workers
	}
	if r.Report, err = judger.Judge(ctx, job, nil); err != nil {
		return nil, err
	}
	if !trusted {
		r.SearchKey, r.Counterexample = "", nil
	}
	r.Revision = judgingRevision
	r.JobKey = p.JobKey
	r.TestKeys = nil
	for i, test := range r.Report.Tests {
		r.Report.Tests[i] = marking.TrimForStorage(test)
		r.TestKeys = append(r.TestKeys, p.testKeys[test.Name])
	}
	s.count(func(t *Tally) {
		t.Run += max(len(r.TestKeys)-reused, 0)
		t.Reused += reused
	})
	return r, s.store.save(r)
}

// trustsFailures reports whether a record's failures still stand. They do not if an earlier revision of the
// judge found them. Nor do they if they were found at the isolation level landlock and another level is now
// in use, as landlock refuses some things that correct programs do.
func (s *Session) trustsFailures(r *record) bool {
	hasLeftLandlock := r.Report.Isolation == sandbox.Landlock &&
		s.Workers == nil && s.Engine.Host().Level != sandbox.Landlock
	return r.Revision >= judgingRevision && !hasLeftLandlock
}

func hasFailure(report judge.Report) bool {
	return report.Verdict != problems.AC ||
		slices.ContainsFunc(report.Tests, func(test judge.TestResult) bool { return test.Verdict != problems.AC })
}
