package grade

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	recordVersion = 1
	// judgingRevision rises when a release accepts programs that an earlier one failed. The failures
	// that an earlier revision stored are judged again, and its passes stand.
	judgingRevision = 1
	// What is kept of a test's text is small, as a whole class is held in memory.
	maxMessage       = 2 << 10
	maxHiddenMessage = 400
	maxStderr        = 2 << 10
)

var errStore = errors.New("cannot store a result")

// store keeps one record for each distinct program and problem.
type store struct{ dir string }

// record is the last judging of a program.
type record struct {
	Version  int          `json:"version"`
	Revision int          `json:"revision,omitempty"`
	JobKey   string       `json:"job"`
	Report   judge.Report `json:"report"`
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
	_ = encoder.Encode(a)
	_ = encoder.Encode(b)
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// load returns an empty record for one that is absent, damaged or of another
// version, and the program is then judged again.
func (s *store) load(key string) *record {
	r := &record{}
	data, err := os.ReadFile(filepath.Join(s.dir, key+".json"))
	if err == nil {
		err = json.Unmarshal(data, r)
	}
	if err != nil || r.Version != recordVersion || len(r.TestKeys) != len(r.Report.Tests) {
		r = &record{Version: recordVersion}
	}
	r.key = key
	return r
}

func (s *store) save(r *record) error {
	err := writeFile(filepath.Join(s.dir, r.key+".json"), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(r)
	})
	if err != nil {
		return fmt.Errorf("%w: %w", errStore, err)
	}
	return nil
}

// trimForStorage shortens long texts. It keeps the data of a hidden test, which a later run may reveal,
// and drops the hint, which may change while the result stands.
func trimForStorage(test judge.TestResult) judge.TestResult {
	test.Hint = ""
	test.Message = shorten(test.Message, maxMessage)
	if n := len(test.Stderr); n > maxStderr {
		test.Stderr = strings.ToValidUTF8(test.Stderr[:maxStderr/2]+"\n…\n"+test.Stderr[n-maxStderr/2:], "")
	}
	return test
}

func shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}

// withoutHiddenData returns a copy of a stored report for the marks. Of a test that students do not see in full,
// the teacher's reports use only the start of the message.
func withoutHiddenData(report judge.Report, tests []feedback.Test) *judge.Report {
	isShown := map[string]bool{}
	for _, test := range tests {
		isShown[test.Name] = test.Shown() == problems.ShowDiff
	}
	report.Tests = slices.Clone(report.Tests)
	for i := range report.Tests {
		if test := &report.Tests[i]; !isShown[test.Name] {
			test.Command, test.Input, test.Stderr, test.Difference = "", "", "", nil
			test.Message = shorten(test.Message, maxHiddenMessage)
		}
	}
	return &report
}
