package grade

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

const assignmentVersion = 1

// Assignment is the teacher's rules. The zero value has none.
type Assignment struct {
	Version         strictyaml.At[int]                  `yaml:"version"`
	Title           string                              `yaml:"title"`
	Problems        []strictyaml.At[Weight]             `yaml:"problems"`
	Starter         string                              `yaml:"starter"`
	IgnorePrompts   bool                                `yaml:"ignore_prompts"`
	Counterexamples *bool                               `yaml:"counterexamples"`
	Deadline        strictyaml.At[clockTime]            `yaml:"deadline"`
	LatePenalty     strictyaml.At[latePenalty]          `yaml:"late_penalty"`
	Extensions      map[string]strictyaml.At[extension] `yaml:"extensions"`
	Adjustments     []strictyaml.At[adjustment]         `yaml:"adjustments"`
	Files           []strictyaml.At[choice]             `yaml:"files"`

	// Dir is the folder that its paths start from.
	Dir string
}

// Weight is what a problem is worth.
type Weight struct {
	ID string `yaml:"id,required"`
	// Points is nil for the problem's own.
	Points *float64 `yaml:"points"`
	// Groups gives the points of each group, in place of Points.
	Groups map[string]float64 `yaml:"groups"`

	loadedID string // differs from ID where that is a path
}

// UnmarshalNode accepts an id alone.
func (w *Weight) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &w.ID)
	}
	type fields Weight
	return strictyaml.Decode(node, (*fields)(w))
}

type latePenalty struct {
	// Percent of the mark is taken for each Per begun, or once, up to Max.
	Percent float64        `yaml:"percent,required"`
	Per     units.Duration `yaml:"per"`
	Max     *float64       `yaml:"max"`
}

type adjustment struct {
	Student string   `yaml:"student,required"`
	Problem string   `yaml:"problem"`
	Add     *float64 `yaml:"add"`
	Set     *float64 `yaml:"set"`
	Comment string   `yaml:"comment,required"`
}

// choice settles which of a student's files are the program.
type choice struct {
	Student string   `yaml:"student,required"`
	Problem string   `yaml:"problem"`
	Use     []string `yaml:"use,required"`
}

// clockTime is a time on the course site's clock. Downloads state no zone, so any zone is dropped.
type clockTime struct{ time.Time }

func (c *clockTime) UnmarshalText(text []byte) error {
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05", "2006-01-02 15:04Z07:00", "2006-01-02 15:04", "2006-01-02"} {
		t, err := time.Parse(layout, strings.Replace(string(text), "T", " ", 1))
		if err != nil {
			continue
		}
		// The whole of the last minute, or of the last day, is in time.
		c.Time = time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.UTC)
		if !strings.Contains(layout, "15") {
			c.Time = c.Add(24*time.Hour - time.Second)
		} else if !strings.Contains(layout, ":05") {
			c.Time = c.Add(time.Minute - time.Second)
		}
		return nil
	}
	return fmt.Errorf("%.40q is not a time: write one such as 2027-03-01 23:59", text)
}

// extension is a later deadline, or so much more time.
type extension struct {
	until clockTime
	extra time.Duration
}

func (e *extension) UnmarshalText(text []byte) (err error) {
	if e.until.UnmarshalText(text) == nil {
		return nil
	}
	if e.extra, err = units.ParseDuration(string(text)); err != nil {
		return fmt.Errorf("%.40q is no extension: write a time such as 2027-03-03 23:59, or a length such as 48h", text)
	}
	return nil
}

// LoadAssignment reads an assignment file.
func LoadAssignment(path string) (*Assignment, error) {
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

// LoadProblems loads the problems that the assignment lists, by id or by a path from its folder.
func (a *Assignment) LoadProblems(load func(name string) (*problems.Problem, error)) (all []*problems.Problem, err error) {
	for i, w := range a.Problems {
		name := w.Value.ID
		if strings.Contains(name, "/") {
			if name, err = filepath.Abs(a.Path(name)); err != nil {
				return nil, err
			}
		}
		problem, err := load(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.Pos, err)
		}
		all, a.Problems[i].Value.loadedID = append(all, problem), problem.ID
	}
	return all, nil
}

func (a *Assignment) validate() error {
	if a.Version.IsSet() && a.Version.Value != assignmentVersion {
		return a.Version.Pos.Errorf("this judge reads version %d of the assignment file: correct the version, or upgrade judge", assignmentVersion)
	}
	var errs []error
	for _, w := range a.Problems {
		errs = append(errs, w.Pos.Wrap(w.Value.validate()))
	}
	for _, adjustment := range a.Adjustments {
		if (adjustment.Value.Add == nil) == (adjustment.Value.Set == nil) {
			errs = append(errs, adjustment.Pos.Errorf(`an adjustment takes either "add", for points on the total, or "set", for a problem's mark`))
		}
	}
	if p := a.LatePenalty.Value; p.Percent < 0 || p.Percent > 100 || p.Max != nil && (*p.Max < 0 || *p.Max > 100) {
		errs = append(errs, a.LatePenalty.Pos.Errorf(`"percent" and "max" are from 0 to 100`))
	}
	return errors.Join(errs...)
}

func (w Weight) validate() error {
	if w.Points != nil && w.Groups != nil {
		return errors.New(`a problem takes "points" or "groups", whose points add up to it: remove one`)
	}
	negative := w.Points != nil && *w.Points < 0
	for _, points := range w.Groups {
		negative = negative || points < 0
	}
	if negative {
		return errors.New("points cannot be negative")
	}
	return nil
}
