package grade

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	recordVersion = 1
	// What is kept of a test's text is small, as a whole class is held in memory.
	maxMessage = 400
	maxStderr  = 2 << 10
)

var errStore = errors.New("cannot store a result")

// store keeps one record for each distinct program and problem.
type store struct{ dir string }

// record is the last judging of a program.
type record struct {
	Version int          `json:"version"`
	JobKey  string       `json:"job"`
	Report  judge.Report `json:"report"`
	// TestKeys has an item for each of the report's tests.
	TestKeys []string `json:"tests"`
	// SearchKey is set once a counterexample has been looked for.
	SearchKey      string                `json:"search,omitempty"`
	Counterexample *marks.Counterexample `json:"counterexample,omitempty"`

	key string
}

// keyOf hashes two values that JSON can hold.
func keyOf[A, B any](a A, b B) string {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	_, _ = encoder.Encode(a), encoder.Encode(b)
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// load returns an empty record for one that is absent, damaged or of another
// version, and the program is then judged again.
func (s *store) load(key string) *record {
	r := &record{}
	data, err := os.ReadFile(filepath.Join(s.dir, key+".json"))
	if err != nil || json.Unmarshal(data, r) != nil || r.Version != recordVersion || len(r.TestKeys) != len(r.Report.Tests) {
		r = &record{Version: recordVersion}
	}
	r.key = key
	return r
}

func (s *store) save(r *record) error {
	err := replaceFile(filepath.Join(s.dir, r.key+".json"), false, func(w io.Writer) error { return json.NewEncoder(w).Encode(r) })
	if err != nil {
		return fmt.Errorf("%w: %w", errStore, err)
	}
	return nil
}

func (s *Session) recordOf(p *part, program problems.Program) (*record, error) {
	program.Include = p.job.Include
	fingerprint, err := s.Engine.Fingerprint(program)
	if s.Workers != nil && errors.Is(err, judge.ErrNoToolchain) {
		fingerprint, err = "workers "+s.Workers.Fingerprint(), nil
	}
	parts := []string{p.ID, fingerprint}
	if s.Encoding != "" { // It decides how answers are read. Results stored without it keep their key.
		parts = append(parts, textenc.Canonical(s.Encoding))
	}
	return s.store.load(keyOf(parts, program)), err
}

// judge returns the program's record, having run the tests that it lacked.
func (s *Session) judge(ctx context.Context, p *part, program problems.Program) (*record, error) {
	r, err := s.recordOf(p, program)
	if err != nil {
		return nil, err
	}
	if r.JobKey == p.jobKey && !s.isInDoubt(r.Report) {
		s.count(func(t *Tally) { t.Reused += len(r.TestKeys) })
		return r, nil
	}
	known := map[string]*judge.TestResult{}
	for i, key := range r.TestKeys {
		if test := &r.Report.Tests[i]; !s.isRunInDoubt(r.Report, *test) {
			known[key] = test
		}
	}
	job, reused := p.job, 0
	job.Submission, job.Tests = program, slices.Clone(job.Tests)
	for i, test := range job.Tests {
		if job.Tests[i].Known = known[p.testKeys[test.Name]]; job.Tests[i].Known != nil {
			reused++
		}
	}
	var judger judge.Judger = s.Engine
	if s.Workers != nil {
		judger = s.Workers
	}
	if r.Report, err = judger.Judge(ctx, job, nil); err != nil {
		return nil, err
	}
	r.JobKey, r.TestKeys = p.jobKey, nil
	for i, test := range r.Report.Tests {
		r.Report.Tests[i], r.TestKeys = slim(test), append(r.TestKeys, p.testKeys[test.Name])
	}
	s.count(func(t *Tally) { t.Run, t.Reused = t.Run+max(len(r.TestKeys)-reused, 0), t.Reused+reused })
	return r, s.store.save(r)
}

// isInDoubt reports whether a stored report may show a fault of the host that judged it.
func (s *Session) isInDoubt(report judge.Report) bool {
	return outcome.MayBeStarved(report) ||
		slices.ContainsFunc(report.Tests, func(test judge.TestResult) bool { return s.isRunInDoubt(report, test) })
}

// isRunInDoubt also doubts a failure at the level landlock, which refuses
// some of what correct programs do, once another level is at hand.
func (s *Session) isRunInDoubt(report judge.Report, test judge.TestResult) bool {
	hasLeftLandlock := report.Isolation == sandbox.Landlock && s.Workers == nil && s.Engine.Host().Level != sandbox.Landlock
	return outcome.RunMayBeStarved(test) || hasLeftLandlock && test.Verdict != problems.AC
}

// slim drops the data of a hidden test, which no report shows.
func slim(test judge.TestResult) judge.TestResult {
	if !test.Sample {
		test.Input, test.Stderr, test.Difference = "", "", nil
	}
	if len(test.Message) > maxMessage {
		test.Message = strings.ToValidUTF8(test.Message[:maxMessage], "") + "…"
	}
	if n := len(test.Stderr); n > maxStderr {
		test.Stderr = strings.ToValidUTF8(test.Stderr[:maxStderr/2]+"\n…\n"+test.Stderr[n-maxStderr/2:], "")
	}
	return test
}
