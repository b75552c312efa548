// Package download writes all the submissions of a course's assignment as a zip, and reads it for "judge grade".
//
// The zip holds the manifest, the hand marks if there is a rubric, and students/FOLDER/PROBLEM/ for each program.
// Students' files are thus never at the top, which is the only place where a manifest is looked for.
package download

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"
	_ "time/tzdata" // so that a download opens on a host without a zone database

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Layout is the layout of a class that comes from a course's server.
const Layout = "course"

const version = 1

// The names at the top of the zip.
const (
	manifestFile = "judge-download.json"
	marksFile    = "marks.csv"
	studentsDir  = "students"
)

// Manifest is what the server knew that is not in the assignment file.
type Manifest struct {
	Version    int      `json:"version"`
	Assignment string   `json:"assignment"`
	Problems   []string `json:"problems"`
	// Zone is the name of the course's time zone.
	Zone     string             `json:"zone"`
	Rulings  assignment.Rulings `json:"rulings"`
	Students []student          `json:"students"`
	// Left are the ids of the students who are no longer in the course. The assignment file may still name them.
	Left []string `json:"left,omitempty"`

	zone *time.Location
}

type student struct {
	ID   string `json:"student_id"`
	Name string `json:"name"`
	// HandedIn is the time on the zone's clocks, as in "2027-03-01 23:59:30". It is empty if nothing was sent.
	HandedIn string    `json:"handed_in,omitempty"`
	Programs []program `json:"programs,omitempty"`

	submitted time.Time
}

// program is the files that the server judged for one problem.
type program struct {
	Problem string `json:"problem"`
	Files   []file `json:"files"`
}

type file struct {
	// Name is the file's path within the program, and Path its path below the students folder.
	Name string `json:"name"`
	Path string `json:"path"`
}

func parseManifest(data []byte) (*Manifest, error) {
	var stated struct{ Version int }
	if err := json.Unmarshal(data, &stated); err != nil {
		return nil, err
	}
	if stated.Version != version {
		return nil, fmt.Errorf("it has version %d, and this judge reads version %d", stated.Version, version)
	}
	m := &Manifest{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(m)
	if err != nil {
		return nil, err
	}
	// LoadLocation takes "" for UTC, and "Local" for the zone of this host.
	if m.zone, err = time.LoadLocation(m.Zone); err != nil || m.Zone == "" || m.zone == time.Local {
		return nil, fmt.Errorf("%.80q is not a time zone", m.Zone)
	}
	if err := m.checkStudents(); err != nil {
		return nil, err
	}
	for _, adjustment := range m.Rulings.Adjustments {
		if (adjustment.Add == nil) == (adjustment.Set == nil) {
			return nil, fmt.Errorf(`an adjustment for %.80q must have either "add" or "set"`, adjustment.Student)
		}
	}
	return m, nil
}

func (m *Manifest) checkStudents() error {
	if len(m.Students) == 0 {
		return errors.New("it lists no students")
	}
	seen := map[string]bool{}
	for i := range m.Students {
		s := &m.Students[i]
		if s.ID == "" || seen[s.ID] {
			return fmt.Errorf("the id %.80q is empty, or is listed twice", s.ID)
		}
		seen[s.ID] = true
		if err := s.check(m.Problems); err != nil {
			return fmt.Errorf("student %.80q: %w", s.ID, err)
		}
	}
	return nil
}

func (s *student) check(problems []string) (err error) {
	if s.HandedIn != "" || len(s.Programs) > 0 {
		if s.submitted, err = time.Parse(time.DateTime, s.HandedIn); err != nil {
			return fmt.Errorf(`"handed_in" is %.40q, and not a time such as 2027-03-01 23:59:30`, s.HandedIn)
		}
	}
	seen := map[string]bool{}
	for _, p := range s.Programs {
		if !slices.Contains(problems, p.Problem) || seen[p.Problem] || len(p.Files) == 0 {
			return fmt.Errorf("the program for %.80q is for no listed problem, is repeated, or has no files", p.Problem)
		}
		seen[p.Problem] = true
		for _, f := range p.Files {
			if !fs.ValidPath(f.Name) || !fs.ValidPath(f.Path) {
				return fmt.Errorf("the file %.80q, at %.80q, is not within its folder", f.Name, f.Path)
			}
		}
	}
	return nil
}

// Apply returns the assignment as the server has it: in the course's zone, and with the extensions and adjustments
// that were made there. graded are the ids of the problems to grade.
func (m *Manifest) Apply(a *assignment.Assignment, graded []string) (*assignment.Assignment, error) {
	for _, id := range graded {
		if !slices.Contains(m.Problems, id) {
			return nil, fmt.Errorf("the download is of the assignment %q, which has the problems %q and not %q: "+
				"give that assignment's file as --assignment", m.Assignment, m.Problems, id)
		}
	}
	rulings := m.Rulings
	rulings.Adjustments = slices.DeleteFunc(slices.Clone(rulings.Adjustments), func(r assignment.Adjustment) bool {
		return r.Problem != "" && !slices.Contains(graded, r.Problem)
	})
	a.InZone(m.zone)
	ruled := a.With(rulings)
	for _, id := range m.Left {
		delete(ruled.Extensions, id)
	}
	ruled.Adjustments = slices.DeleteFunc(slices.Clone(ruled.Adjustments),
		func(rule strictyaml.At[assignment.Adjustment]) bool {
			return slices.Contains(m.Left, rule.Value.Student)
		})
	ruled.Files = nil // The server has chosen the programs.
	return ruled, nil
}
