package download

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Open is [intake.Open], and also reads a course's download, packed or not. The manifest is nil for any other.
func Open(name string) (*intake.Download, *Manifest, error) {
	var manifest *Manifest
	d, err := intake.OpenWith(name, func(d *intake.Download, root upload.Entry) (isRead bool, err error) {
		manifest, err = read(d, root, name)
		return manifest != nil, err
	})
	return d, manifest, err
}

// read returns nil if the root has no manifest.
func read(d *intake.Download, root upload.Entry, name string) (*Manifest, error) {
	top, err := entriesIn(root)
	if err != nil {
		return nil, err
	}
	if _, found := top[manifestFile]; !found {
		return nil, checkNotWrapped(top)
	}
	if err := checkTop(top); err != nil {
		return nil, err
	}
	data, err := readFile(top[manifestFile])
	if err != nil {
		return nil, err
	}
	manifest, err := parseManifest(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; download the submissions again, with the judge that serves the course",
			manifestFile, err)
	}
	if sheet, found := top[marksFile]; found {
		d.HandMarks = &problems.File{Name: path.Join(name, marksFile)}
		if d.HandMarks.Data, err = readFile(sheet); err != nil {
			return nil, err
		}
	}
	return manifest, listStudents(d, manifest, top[studentsDir])
}

func entriesIn(folder upload.Entry) (map[string]upload.Entry, error) {
	children, err := folder.Children()
	byName := map[string]upload.Entry{}
	for _, child := range children {
		if !junk.OfSystem(child.Name) {
			byName[child.Name] = child
		}
	}
	return byName, err
}

func readFile(e upload.Entry) ([]byte, error) {
	if !e.Mode.IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file: download the submissions again", e.Name)
	}
	return e.File(e.Name).Read()
}

// checkTop refuses a manifest that lies among other people's work, as one that a student sent would.
func checkTop(top map[string]upload.Entry) error {
	for _, name := range slices.Sorted(maps.Keys(top)) {
		if name != studentsDir && !intake.IsTeachersFile(top[name]) {
			return fmt.Errorf("%s is no part of a course's download, and lies beside its %s: "+
				"move it away or, if this is not from a course's server, remove %[2]s", name, manifestFile)
		}
	}
	return nil
}

// checkNotWrapped refuses a download within a lone folder. That folder could be a student's, so its manifest is not
// believed, and to read it as a plain folder would lose the times and the hand marks.
func checkNotWrapped(top map[string]upload.Entry) error {
	var others []upload.Entry
	for _, e := range top {
		if !intake.IsTeachersFile(e) {
			others = append(others, e)
		}
	}
	if len(others) != 1 || !others[0].IsDir() {
		return nil
	}
	inside, _ := entriesIn(others[0]) // Package intake reports a folder that cannot be listed.
	if _, found := inside[manifestFile]; found && inside[studentsDir].IsDir() {
		return fmt.Errorf("the folder %s looks like a course's download: name that folder itself, unpacked or, "+
			"if it is a student's, remove %s from it", others[0].Name, manifestFile)
	}
	return nil
}

func listStudents(d *intake.Download, manifest *Manifest, folder upload.Entry) error {
	found := map[string]upload.Entry{}
	if folder.IsDir() {
		if err := walk(folder, "", found); err != nil {
			return err
		}
	}
	d.Layout = Layout
	for _, s := range manifest.Students {
		d.Students = append(d.Students, s.with(found))
	}
	if len(found) > 0 {
		const maxListed = 5
		unlisted := slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(name string) bool {
			return slices.ContainsFunc(strings.Split(name, "/"), junk.OfSystem)
		})
		if len(unlisted) > 0 {
			d.Warnings = append(d.Warnings, fmt.Sprintf("%s does not list %s, so that was left out: "+
				"upload it for the student on the server", manifestFile, suggest.List(unlisted, maxListed)))
		}
	}
	return nil
}

// walk adds the regular files below the folder to found, by path.
func walk(folder upload.Entry, prefix string, found map[string]upload.Entry) error {
	children, err := folder.Children()
	if err != nil {
		return err
	}
	for _, child := range children {
		name := path.Join(prefix, child.Name)
		if child.Mode.IsRegular() {
			found[name] = child
		} else if child.IsDir() {
			err = errors.Join(err, walk(child, name, found))
		}
	}
	return err
}

// with returns the student with their files, which it removes from found.
func (s student) with(found map[string]upload.Entry) intake.Student {
	sent := intake.Student{ID: s.ID, Name: s.Name, Submitted: s.submitted, Programs: map[string]upload.Choice{}}
	for _, p := range s.Programs {
		var files []upload.File
		var lost string
		for _, f := range p.Files {
			entry, isThere := found[f.Path]
			if !isThere {
				lost = path.Join(studentsDir, f.Path)
				continue
			}
			delete(found, f.Path)
			files = append(files, entry.File(f.Name))
		}
		choice := upload.Chosen(files)
		if lost != "" {
			choice.Reason = lost + " is not in the download: download the submissions again"
		}
		sent.Programs[p.Problem] = choice
		sent.Files = append(sent.Files, files...)
	}
	slices.SortStableFunc(sent.Files, func(a, b upload.File) int { return strings.Compare(a.Name, b.Name) })
	return sent
}
