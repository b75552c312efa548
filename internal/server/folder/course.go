package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // so that a course opens on a host without a zone database
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// CourseFile makes a folder a course. The folder's other entries are those of a contest.
const CourseFile = "course.yaml"

const (
	courseVersion  = 1
	maxAssignments = 200
	// maxID is the length that [clics.IsID] allows.
	maxID = 36
)

// Course is course.yaml, checked and with its defaults.
type Course struct {
	ID, Name string
	// URL is where students reach the server. It may be empty.
	URL  string
	Zone *time.Location
	// Catalogue, if set, is a path from the folder to a problems.yaml, or to a folder of problems.
	Catalogue   strictyaml.At[string]
	Assignments []CourseAssignment
	// Languages is empty for all that are installed.
	Languages            []strictyaml.At[string]
	SubmissionSize       int64
	SubmissionsPerMinute int
	// Dir is the folder that was read.
	Dir string
}

// CourseAssignment is an entry of "assignments".
type CourseAssignment struct {
	// ID names the assignment in addresses, in the gradebook and in the database.
	ID string
	// Path is the assignment's file. It is usable from the working directory.
	Path string
	// File is Path as it is written: absolute, or from the course's folder.
	File string
	// Catalogue, if set, is a path from the course's folder, and is searched before the course's.
	Catalogue strictyaml.At[string]
	Pos       strictyaml.Position
}

type courseFile struct {
	Version              strictyaml.At[int]               `yaml:"version"`
	ID                   strictyaml.At[string]            `yaml:"id,required"`
	Name                 string                           `yaml:"name"`
	Zone                 strictyaml.At[string]            `yaml:"time_zone,required"`
	URL                  string                           `yaml:"url"`
	Catalogue            strictyaml.At[string]            `yaml:"catalogue"`
	Assignments          []strictyaml.At[assignmentEntry] `yaml:"assignments"`
	Languages            names                            `yaml:"languages"`
	SubmissionSize       strictyaml.At[units.Size]        `yaml:"max_submission_size"`
	SubmissionsPerMinute strictyaml.At[int]               `yaml:"submissions_per_minute"`
}

type assignmentEntry struct {
	ID        string                `yaml:"id"`
	File      string                `yaml:"file,required"`
	Catalogue strictyaml.At[string] `yaml:"catalogue"`
}

// UnmarshalNode accepts a path alone.
func (e *assignmentEntry) UnmarshalNode(node strictyaml.Node) error {
	if !node.IsMapping() {
		return strictyaml.Decode(node, &e.File)
	}
	type mapping assignmentEntry
	return strictyaml.Decode(node, (*mapping)(e))
}

// IsCourse reports whether dir is the folder of a course.
func IsCourse(dir string) bool { return juryfolder.FirstFile(dir, CourseFile) != "" }

// isJury reports whether dir is a jury's folder. A course is none, whatever list of problems it holds.
func isJury(dir string) bool { return !IsCourse(dir) && juryfolder.Is(dir) }

// ReadCourse reads the folder's course.yaml. It does not open the assignments' files.
func ReadCourse(dir string) (Course, error) {
	data, err := readCourseText(dir)
	if err != nil {
		return Course{}, err
	}
	return parseCourse(dir, data)
}

func readCourseText(dir string) ([]byte, error) {
	path := filepath.Join(dir, CourseFile)
	data, err := juryfolder.ReadBytes(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%s does not exist; write one with "judge course init"`, path)
	}
	if contest := juryfolder.ContestFile(dir); err == nil && contest != "" {
		return nil, fmt.Errorf("%s is beside %s, and a folder holds one course or one contest; move one of them",
			path, filepath.Base(contest))
	}
	return data, err
}

func parseCourse(dir string, data []byte) (Course, error) {
	var f courseFile
	f.Version.Value = courseVersion
	f.SubmissionSize.Value = defaultSubmissionSize
	f.SubmissionsPerMinute.Value = defaultSubmissionsPerMinute
	if err := strictyaml.Unmarshal(filepath.Join(dir, CourseFile), data, &f); err != nil {
		return Course{}, err
	}
	zone, zoneErr := LoadZone(f.Zone.Value)
	assignments, assignmentsErr := f.assignments(dir)
	err := cmp.Or(checkVersion(f.Version, courseVersion, CourseFile), checkID(f.ID), f.Zone.Pos.Wrap(zoneErr),
		assignmentsErr, checkSubmissionLimits(f.SubmissionSize, f.SubmissionsPerMinute))
	if err != nil {
		return Course{}, err
	}
	return Course{
		ID: f.ID.Value, Name: cmp.Or(f.Name, f.ID.Value), URL: f.URL, Zone: zone,
		Catalogue: f.Catalogue, Assignments: assignments, Languages: f.Languages,
		SubmissionSize: int64(f.SubmissionSize.Value), SubmissionsPerMinute: f.SubmissionsPerMinute.Value,
		Dir: dir,
	}, nil
}

func (f *courseFile) assignments(dir string) (all []CourseAssignment, err error) {
	if len(f.Assignments) > maxAssignments {
		return nil, f.Assignments[maxAssignments].Pos.Errorf("a course has at most %d assignments", maxAssignments)
	}
	lines := map[string]int{}
	for _, entry := range f.Assignments {
		if entry.Value.File == "" {
			return nil, entry.Pos.Errorf("give the path of an assignment file, or remove this entry")
		}
		id := cmp.Or(entry.Value.ID, idOfFile(entry.Value.File))
		if err := checkAssignmentID(id); err != nil {
			return nil, entry.Pos.Errorf("%w; give another, as in {id: hw1, file: %s}", err, scalar(entry.Value.File))
		}
		key := strings.ToLower(id)
		if line, taken := lines[key]; taken {
			return nil, entry.Pos.Errorf("the assignment on line %d has the id %q too; give another, as in "+
				"{id: hw2, file: %s}", line, id, scalar(entry.Value.File))
		}
		lines[key] = entry.Pos.Line
		all = append(all, CourseAssignment{
			ID: id, Path: PathIn(dir, entry.Value.File), File: entry.Value.File,
			Catalogue: entry.Value.Catalogue, Pos: entry.Pos,
		})
	}
	return all, nil
}

// idOfFile makes an assignment's id of its file's name. The result may not be usable.
func idOfFile(path string) string {
	return idOfName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// idOfName drops a name's accents, and puts dashes for the other characters that an id may not have.
func idOfName(name string) string {
	if clics.IsID(name) {
		return name
	}
	plain, _, _ := transform.String(transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn))), name)
	id := dashed(plain)
	return strings.TrimRight(id[:min(len(id), maxID)], "-")
}

func checkAssignmentID(id string) error {
	switch strings.ToLower(id) {
	case "student_id", "name", "total":
		return fmt.Errorf("the id %q is the heading of another column of the gradebook", id)
	}
	if !clics.IsID(id) {
		return fmt.Errorf("the id %.60q is not usable, as an id has %s", id, clics.IDRule)
	}
	return nil
}

// PathIn makes a path that is written in a file of the folder dir usable from the working directory.
func PathIn(dir, written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(dir, written)
}

// LoadZone returns the time zone that has an IANA name.
func LoadZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	// LoadLocation also has names for the host's zone, with which deadlines would move when the course does.
	if err != nil || name == "" || name == "Local" || name == "localtime" {
		return nil, fmt.Errorf("unknown time zone %.60q; give an IANA name, such as Europe/Berlin, "+
			"America/New_York or UTC", name)
	}
	return zone, nil
}
