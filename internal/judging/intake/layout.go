package intake

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// The layouts whose sites have no gradebook that package sheet recognises.
const (
	blackboard  = "blackboard"
	brightspace = "brightspace"
	plain       = "plain"
)

// site is how a course site names the entries of its download.
type site struct {
	name string
	// claim returns the entries that are named in the site's way.
	claim func([]upload.Entry) []upload.Entry
	read  func([]upload.Entry) []Student
}

func sites() []site {
	return []site{
		{sheet.Moodle, claimBy(moodleName), readMoodle},
		{brightspace, claimBy(brightspaceName), readBrightspace},
		{blackboard, claimBlackboard, readBlackboard},
		{sheet.Canvas, claimCanvas, readCanvas},
	}
}

func claimBy(pattern *lazyregexp.Regexp) func([]upload.Entry) []upload.Entry {
	return func(entries []upload.Entry) []upload.Entry {
		return filter(entries, func(e upload.Entry) bool { return pattern.MatchString(e.Name) })
	}
}

// recognise returns the site that names at least half of the entries.
func recognise(entries []upload.Entry) (found site, claimed []upload.Entry) {
	others := len(filter(entries, IsTeachersFile))
	for _, s := range sites() {
		if claimed := s.claim(entries); len(claimed) > 0 && 2*len(claimed) >= len(entries)-others {
			return s, claimed
		}
	}
	return site{name: plain, read: readPlain}, nil
}

// list finds the layout and the students, looking through folders that only wrap the class.
// title is the download's own name, which such a folder often has.
func (d *Download) list(root upload.Entry, title string) error {
	entries, err := visible(root)
	if err != nil {
		return err
	}
	var leftOut []upload.Entry
	found, claimed := recognise(entries)
	for depth := 0; claimed == nil; depth++ {
		rest := filter(entries, func(e upload.Entry) bool { return !IsTeachersFile(e) && !isResults(e) })
		inside, isWrapper := d.unwrap(rest, title)
		if !isWrapper || depth == upload.MaxFolderDepth {
			claimed = rest
			break
		}
		leftOut = append(leftOut, without(entries, rest)...)
		entries = inside
		found, claimed = recognise(entries)
	}
	if len(claimed) == 0 {
		return errors.New(
			"it holds no submissions: name the course site's zip, or a folder with a file, " +
				"folder or zip for each student")
	}
	d.Layout = found.name
	d.Students = found.read(claimed)
	for i, student := range d.Students {
		d.Students[i].sentAs = student.Name
	}
	d.isAnonymous = d.Layout == sheet.Canvas && isAnonymous(claimed)
	if d.Layout == plain {
		d.Warnings = append(d.Warnings, unknownSiteWarnings(claimed)...)
	}
	for _, e := range append(leftOut, without(entries, claimed)...) {
		if d.Layout == brightspace && e.Name == "index.html" { // the site's own list of the download
			continue
		}
		d.Warnings = append(d.Warnings, fmt.Sprintf(
			"%s was left out: it is not named as a submission is in the %s layout", e.Name, d.Layout))
	}
	return nil
}

func visible(folder upload.Entry) ([]upload.Entry, error) {
	entries, err := folder.Children()
	return filter(entries, func(e upload.Entry) bool { return !junk.OfSystem(e.Name) }), err
}

// isResults recognises the output of an earlier grading.
func isResults(e upload.Entry) bool {
	if !e.IsDir() {
		return false
	}
	inside, _ := e.Children() // a folder that cannot be listed is reported as a student's
	outputs := []string{"grades.csv", "index.html", "students"}
	found := filter(inside, func(e upload.Entry) bool { return slices.Contains(outputs, e.Name) })
	return len(found) == len(outputs)
}

// unwrap looks into a lone folder, unless that is the one student of a class.
func (d *Download) unwrap(entries []upload.Entry, title string) (inside []upload.Entry, isWrapper bool) {
	if len(entries) != 1 || !entries[0].IsDir() {
		return nil, false
	}
	folder := entries[0]
	inside, err := visible(folder)
	if err != nil || len(inside) == 0 {
		return nil, false
	}
	_, claimed := recognise(inside)
	switch {
	case claimed != nil || folder.Name == title || strings.Contains(strings.ToLower(folder.Name), "submissions"):
	case slices.ContainsFunc(inside, upload.Entry.BelongsToProgram) || len(inside) == 1 && !inside[0].IsDir():
		return nil, false
	default:
		d.Warnings = append(d.Warnings, fmt.Sprintf(
			"the only folder, %s, was taken to hold the class: if it is one student's, "+
				"put it in a folder named submissions", folder.Name))
	}
	return inside, true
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

func without(entries, others []upload.Entry) []upload.Entry {
	taken := map[string]bool{}
	for _, e := range others {
		taken[e.Path] = true
	}
	return filter(entries, func(e upload.Entry) bool { return !taken[e.Path] })
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// IsTeachersFile recognises the teacher's own files beside the submissions.
func IsTeachersFile(e upload.Entry) bool {
	extensions := []string{".csv", ".tsv", ".xlsx", ".xls", ".ods", ".yaml", ".yml", ".json"}
	stems := []string{"readme", "license", "roster"}
	return !e.IsDir() && (slices.Contains(extensions, upload.Extension(e.Name)) ||
		slices.Contains(stems, strings.ToLower(upload.Stem(e.Name))) || e.Name == "index.html")
}
