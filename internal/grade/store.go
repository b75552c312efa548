package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
)

const (
	recordVersion = 1
	// judgingRevision rises when a release accepts programs that an earlier one failed. The failures
	// that an earlier revision stored are judged again, and its passes stand.
	judgingRevision = 1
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
