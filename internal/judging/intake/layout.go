package intake

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// site is how a course site names the entries of its download.
type site struct {
	name string
	// claim returns the entries that are named in the site's way.
	claim func([]entry) []entry
	read  func([]entry) []Student
}

func sites() []site {
	return []site{
		{sheet.Moodle, claimBy(moodleName), readMoodle},
		{"blackboard", claimBlackboard, readBlackboard},
		{sheet.Canvas, claimCanvas, readCanvas},
	}
}

func claimBy(pattern *regexp.Regexp) func([]entry) []entry {
	return func(entries []entry) []entry {
		return filter(entries, func(e entry) bool { return pattern.MatchString(e.name) })
	}
}

// recognise returns the site that names at least half of the entries.
func recognise(entries []entry) (found site, claimed []entry) {
	others := len(filter(entries, isPaperwork))
	for _, s := range sites() {
		if claimed := s.claim(entries); len(claimed) > 0 && 2*len(claimed) >= len(entries)-others {
			return s, claimed
		}
	}
	return site{name: "plain", read: readPlain}, nil
}

func (d *Download) list(root tree, title string) error {
	entries, err := visible(rootOf(root))
	if err != nil {
		return err
	}
	var strays []entry
	found, claimed := recognise(entries)
	for depth := 0; claimed == nil; depth++ {
		rest := filter(entries, func(e entry) bool { return !isPaperwork(e) && !isResults(e) })
		inside, isWrapper := d.unwrap(rest, title)
		if !isWrapper || depth == maxFolders {
			claimed = rest
			break
		}
		strays, entries = append(strays, without(entries, rest)...), inside
		found, claimed = recognise(entries)
	}
	if len(claimed) == 0 {
		return errors.New("it holds no submissions: name the course site's zip, or a folder with a file, folder or zip for each student")
	}
	d.Layout, d.Students = found.name, found.read(claimed)
	for _, stray := range append(strays, without(entries, claimed)...) {
		d.Warnings = append(d.Warnings, fmt.Sprintf("%s was left out: it is not named as a submission is in the %s layout", stray.name, d.Layout))
	}
	return nil
}

func visible(folder entry) ([]entry, error) {
	entries, err := folder.children()
	return filter(entries, func(e entry) bool { return !junk.OfSystem(e.name) }), err
}

// isResults recognises the output of an earlier grading.
func isResults(e entry) bool {
	if !e.isDir() {
		return false
	}
	inside, _ := e.children() // a folder that cannot be listed is reported as a student's
	return len(filter(inside, func(e entry) bool { return slices.Contains([]string{"grades.csv", "index.html", "students"}, e.name) })) == 3
}

// unwrap looks into a lone folder, unless that is the one student of a class.
func (d *Download) unwrap(entries []entry, title string) (inside []entry, isWrapper bool) {
	if len(entries) != 1 || !entries[0].isDir() {
		return nil, false
	}
	folder := entries[0]
	inside, err := visible(folder)
	if err != nil || len(inside) == 0 {
		return nil, false
	}
	_, claimed := recognise(inside)
	switch {
	case claimed != nil || folder.name == title || strings.Contains(strings.ToLower(folder.name), "submissions"):
	case slices.ContainsFunc(inside, belongsToProgram) || len(inside) == 1 && !inside[0].isDir():
		return nil, false
	default:
		d.Warnings = append(d.Warnings, fmt.Sprintf(
			"the only folder, %s, was taken to hold the class: if it is one student's, put it in a folder named submissions", folder.name))
	}
	return inside, true
}

func belongsToProgram(e entry) bool {
	return isCompanion(e.name) || slices.Contains([]string{"main", "solution", "src", "makefile"}, strings.ToLower(stem(e.name)))
}

// readPlain takes each entry's name, less its extension, for a student's id.
func readPlain(entries []entry) (students []Student) {
	byID := map[string][]part{}
	for _, e := range entries {
		id := e.name
		if !e.isDir() {
			id = stem(strings.TrimSuffix(e.name, "~"))
		}
		byID[id] = append(byID[id], part{e, e.name})
	}
	for id, parts := range byID {
		if len(parts) == 1 {
			parts[0].as = ""
		}
		student := Student{ID: id, Name: id}
		student.Files, student.Err = gather(parts...)
		students = append(students, student)
	}
	return students
}

// moodleName holds the name, the participant's number, the kind of submission and any file's name.
var moodleName = regexp.MustCompile(`(?s)^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:_(.*)|(\.\w+))?$`)

func readMoodle(entries []entry) (students []Student) {
	byID, names := map[string][]part{}, map[string]string{}
	for _, e := range entries {
		fields := moodleName.FindStringSubmatch(e.name)
		id, kind, as := fields[2], fields[3], safeName(fields[4])
		if as == "" && (kind != "file" || !e.isDir()) {
			as = kind + fields[5]
		}
		byID[id], names[id] = append(byID[id], part{e, as}), fields[1]
	}
	for id, parts := range byID {
		student := Student{ID: id, Name: names[id]}
		student.Files, student.Err = gather(parts...)
		students = append(students, student)
	}
	return students
}

// safeName keeps what follows a site's prefix from naming a parent folder.
func safeName(name string) string {
	if name == "." || name == ".." {
		return "_" + name
	}
	return name
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func without(entries, others []entry) []entry {
	taken := map[string]bool{}
	for _, e := range others {
		taken[e.path] = true
	}
	return filter(entries, func(e entry) bool { return !taken[e.path] })
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
