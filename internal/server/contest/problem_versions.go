package contest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// problemParts are the parts of a problem whose change teams are told of. write gives all that a part consists of.
var problemParts = []struct {
	name  store.ProblemPart
	write func(io.Writer, *Problem) error
	// needsJob marks a part that is unknown while the problem is held.
	needsJob bool
}{
	{"statement", writeStatements, false},
	{"samples", writeSamples, true},
	{"attachments", func(w io.Writer, p *Problem) error { return writeFiles(w, p.Source.Attachments) }, false},
	{"limits", writeLimits, true},
	{"tests", writeHiddenTests, true},
}

// recordVersions stores a version of each problem that differs from its last one, which may be from before a
// restart. A failure is only logged, as the problems are already in use; the next load tries again.
func (c *Contest) recordVersions(loaded ...*Problem) {
	for _, p := range loaded {
		if err := c.recordVersion(p); err != nil {
			c.Log.Error("cannot tell teams whether a problem has changed", "problem", p.ID, "error", err)
		}
	}
}

func (c *Contest) recordVersion(p *Problem) error {
	last := c.State().lastHashes(p.ID)
	hashes := map[store.ProblemPart]string{}
	maps.Copy(hashes, last)
	var changed []store.ProblemPart
	for _, part := range problemParts {
		if part.needsJob && p.Held != nil {
			continue
		}
		hash := sha256.New()
		if err := part.write(hash, p); err != nil {
			return fmt.Errorf("read its %s: %w", part.name, err)
		}
		hashes[part.name] = hex.EncodeToString(hash.Sum(nil)[:8])
		if old, known := last[part.name]; known && old != hashes[part.name] {
			changed = append(changed, part.name)
		}
	}
	if maps.Equal(hashes, last) {
		return nil
	}
	return c.change(func(e *edit) error {
		version := store.ProblemVersion{ID: len(e.ProblemVersions) + 1, At: e.Now, Problem: p.ID, Hashes: hashes}
		if e.phaseAt(e.Now) != Waiting {
			version.Changed = changed
		}
		e.ProblemVersions = append(e.ProblemVersions, version)
		e.Tx.AddProblemVersion(version)
		return nil
	})
}

func (s *State) lastHashes(problem string) map[store.ProblemPart]string {
	for _, version := range slices.Backward(s.ProblemVersions) {
		if version.Problem == problem {
			return version.Hashes
		}
	}
	return nil
}

// ChangesOf lists the versions of a problem that teams were told of, oldest first.
func (s *State) ChangesOf(problem string) (changes []store.ProblemVersion) {
	for _, version := range s.ProblemVersions {
		if version.Problem == problem && len(version.Changed) > 0 {
			changes = append(changes, version)
		}
	}
	return changes
}

func writeStatements(w io.Writer, p *Problem) error {
	for _, s := range p.Source.Statements() {
		fmt.Fprintf(w, "%q %q %q\n", s.Language, s.Title, s.Text)
		if err := WriteData(w, s.PDF); err != nil {
			return err
		}
		if err := writeFiles(w, s.Figures); err != nil {
			return err
		}
	}
	return nil
}

func writeSamples(w io.Writer, p *Problem) error {
	for _, e := range p.Source.Examples {
		if err := WriteData(w, e.Input, e.Answer, e.Interaction, e.InputDownload, e.AnswerDownload); err != nil {
			return err
		}
	}
	return json.NewEncoder(w).Encode(p.Samples())
}

func writeLimits(w io.Writer, p *Problem) error {
	return json.NewEncoder(w).Encode(judge.Job{Limits: p.Job.Limits, Languages: p.Job.Languages})
}

// writeHiddenTests writes all that decides a verdict, apart from the samples and the limits.
func writeHiddenTests(w io.Writer, p *Problem) error {
	job := p.Job
	job.Limits = problems.Limits{}
	job.Languages = problems.LanguageRules{}
	job.Tests = slices.DeleteFunc(slices.Clone(job.Tests), func(t judge.Test) bool { return t.Sample })
	return json.NewEncoder(w).Encode(job)
}

func writeFiles(w io.Writer, files map[string]problems.Data) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(w, "%q", name)
		if err := WriteData(w, files[name]); err != nil {
			return err
		}
	}
	return nil
}

// WriteData writes each item that is not nil, followed by its size, for a hash.
func WriteData(w io.Writer, items ...problems.Data) error {
	for _, data := range items {
		if data == nil {
			continue
		}
		file, err := data.Open()
		if err != nil {
			return err
		}
		size, err := io.Copy(w, file)
		file.Close()
		if err != nil {
			return err
		}
		fmt.Fprintln(w, "", size)
	}
	return nil
}
