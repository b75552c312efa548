// Package assignment reads the teacher's assignment file, and applies its rules: what each problem is worth,
// the late penalty, and marks given by hand.
package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems"
)

const fileVersion = 1

// Assignment is the teacher's rules. The zero value has none.
type Assignment struct {
	Version         strictyaml.At[int]                  `yaml:"version"`
	Title           string                              `yaml:"title"`
	Problems        []strictyaml.At[Weight]             `yaml:"problems"`
	Rubric          []strictyaml.At[rubricItem]         `yaml:"rubric"`
	Starter         string                              `yaml:"starter"`
	IgnorePrompts   bool                                `yaml:"ignore_prompts"`
	Counterexamples *bool                               `yaml:"counterexamples"`
	Deadline        strictyaml.At[clockTime]            `yaml:"deadline"`
	LatePenalty     strictyaml.At[latePenalty]          `yaml:"late_penalty"`
	Extensions      map[string]strictyaml.At[extension] `yaml:"extensions"`
	Adjustments     []strictyaml.At[Adjustment]         `yaml:"adjustments"`
	Files           []strictyaml.At[fileChoice]         `yaml:"files"`

	// These apply only on a course's server.
	Opens    strictyaml.At[clockTime] `yaml:"opens"`
	Closes   strictyaml.At[clockTime] `yaml:"closes"`
	Attempts strictyaml.At[int]       `yaml:"attempts"`
	Counts   strictyaml.At[Counting]  `yaml:"counts"`

	// Dir is the folder that its paths start from.
	Dir string
}

// Adjustment sets a student's mark for a problem, or adds points to their total.
type Adjustment struct {
	Student string   `yaml:"student,required" json:"student"`
	Problem string   `yaml:"problem" json:"problem,omitempty"`
	Add     *float64 `yaml:"add" json:"add,omitempty"`
	Set     *float64 `yaml:"set" json:"set,omitempty"`
	Comment string   `yaml:"comment,required" json:"comment"`
}

// fileChoice says which of a student's files are the program.
type fileChoice struct {
	Student string   `yaml:"student,required"`
	Problem string   `yaml:"problem"`
	Use     []string `yaml:"use,required"`
}

// Load reads an assignment file.
func Load(path string) (*Assignment, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, strictyaml.MaxSize+1))
	if err != nil {
		return nil, err
	}
	a := &Assignment{Dir: filepath.Dir(path)}
	if err := strictyaml.Unmarshal(path, data, a); err != nil {
		return nil, err
	}
	return a, a.validate()
}

// Loader loads a problem by its id or its path.
type Loader func(name string) (*problems.Problem, error)

// LoadProblems loads the problems that the assignment lists, by id or by a path from its folder.
// The weights apply only after it has been called.
func (a *Assignment) LoadProblems(load Loader) (all []*problems.Problem, err error) {
	for i, w := range a.Problems {
		name := w.Value.ID
		if strings.Contains(name, "/") {
			if name, err = filepath.Abs(a.Path(name)); err != nil {
				return nil, err
			}
		}
		problem, err := load(name)
		if err != nil && w.Value.Points != nil && name == w.Value.ID {
			err = fmt.Errorf(`%w; what you mark by hand goes under "rubric"`, err)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.Pos, err)
		}
		a.Problems[i].Value.loadedID = problem.ID
		all = append(all, problem)
	}
	return all, nil
}

func (a *Assignment) validate() error {
	if a.Version.IsSet() && a.Version.Value != fileVersion {
		return a.Version.Pos.Errorf(
			"this judge reads version %d of the assignment file: correct the version, or upgrade judge", fileVersion)
	}
	errs := []error{a.checkSchedule()}
	for _, w := range a.Problems {
		errs = append(errs, w.Pos.Wrap(w.Value.validate()))
	}
	for _, adjustment := range a.Adjustments {
		if (adjustment.Value.Add == nil) == (adjustment.Value.Set == nil) {
			errs = append(errs, adjustment.Pos.Errorf(
				`an adjustment takes either "add", for points on the total, or "set", for a problem's mark`))
		}
	}
	p := a.LatePenalty.Value
	if p.Percent < 0 || p.Percent > 100 || p.Max != nil && (*p.Max < 0 || *p.Max > 100) {
		errs = append(errs, a.LatePenalty.Pos.Errorf(`"percent" and "max" are from 0 to 100`))
	}
	return errors.Join(errs...)
}

// WantsCounterexamples reports whether failing students get a small failing input.
func (a *Assignment) WantsCounterexamples() bool {
	return a.Counterexamples == nil || *a.Counterexamples
}

// Path resolves a path that is written in the assignment.
func (a *Assignment) Path(written string) string {
	if filepath.IsAbs(written) {
		return mirror.Resolve(a.Dir, written) // In a backup, it leads to the copy of its file.
	}
	return filepath.Join(a.Dir, written)
}

// PickedFiles returns, by problem id, the files that the teacher chose as the student's program.
func (a *Assignment) PickedFiles(studentID string, problemIDs []string) map[string][]string {
	picked := map[string][]string{}
	for _, item := range a.Files {
		choice := item.Value
		for _, id := range problemIDs {
			if choice.Student == studentID && cmp.Or(choice.Problem, id) == id {
				picked[id] = append(picked[id], choice.Use...)
			}
		}
	}
	return picked
}
