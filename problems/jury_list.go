package problems

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
)

// readJuryList reads the list of a BAPCtools folder or of a contest package, and none of its packages.
func readJuryList(file filetree.Path) ([]Entry, error) {
	listed, warnings, err := juryfolder.ReadProblems(file.Written())
	entries := make([]Entry, len(listed))
	for i, item := range listed {
		load := func() (*Problem, error) { return loadListed(file.Dir(), item, warnings) }
		entries[i] = Entry{ID: item.ID, Label: item.Label, load: load}
	}
	return entries, err
}

// loadListed loads a package of the contest in dir, and adds to it what the list says, also if it is incomplete.
func loadListed(dir filetree.Path, item juryfolder.Problem, warnings []string) (*Problem, error) {
	place, err := findListed(dir, item)
	if err != nil {
		return nil, err
	}
	root := place
	if !place.IsFolder() {
		if root, err = topOfZip(place); err != nil {
			return nil, err
		}
	}
	loaded, loadErr := loadFolder(root)
	p := cmp.Or(loaded, Partial(loadErr))
	if p == nil {
		return nil, loadErr
	}
	if p.Title == p.ID {
		p.Title = item.ID
	}
	p.ID = item.ID
	p.Title = cmp.Or(item.Name, p.Title)
	p.Label = item.Label
	p.Color = item.RGB
	p.ColorName = item.ColorName
	p.Warnings = slices.Concat(warnings, p.Warnings)
	for _, name := range []string{item.ID + ".pdf", "statement.pdf"} {
		if pdf := dir.Join("problems/" + item.ID + "/" + name); p.StatementPDF == nil && pdf.CheckFile() == nil {
			p.StatementPDF = rawData{pdf}
		}
	}
	if err := p.takeListedLimits(item, statedLimits(root, p)); err != nil {
		return nil, err
	}
	return loaded, loadErr
}

// findListed returns the folder or the zip of a listed problem.
func findListed(dir filetree.Path, item juryfolder.Problem) (filetree.Path, error) {
	folders := []filetree.Path{dir.Join("problems/" + item.ID), dir.Join(item.ID)}
	for _, folder := range folders {
		if icpc.IsPackage(folder) || folder.Join(polygon.FileName).Present() {
			return folder, nil
		}
	}
	zips := []filetree.Path{
		folders[0].Join(item.ID + ".zip"), folders[0].Join("package.zip"),
		dir.Join("problems/" + item.ID + ".zip"), dir.Join(item.ID + ".zip"),
	}
	files, _ := folders[0].List() // a folder that cannot be listed shows no zip
	files = slices.DeleteFunc(files, func(f filetree.Entry) bool { return !filetree.HasExtension(f.Name, ".zip") })
	if len(files) == 1 {
		zips = append(zips, files[0].Path)
	}
	for _, place := range slices.Concat(zips, folders) {
		if place.Exists() {
			return place, nil
		}
	}
	return dir, item.Pos.Errorf("%s has no package: put its folder or its zip at %s or in %s", item.ID,
		folders[1], folders[0])
}

// statedLimits returns the limits that the package of p states itself. The others are zero.
func statedLimits(root filetree.Path, p *Problem) Limits {
	if !icpc.IsPackage(root) {
		if _, hasCatalogue := catalogueIn(root); hasCatalogue || root.Join(polygon.FileName).Present() {
			return p.Limits
		}
		return Limits{}
	}
	spec := icpc.Package{Root: root}
	_ = cmp.Or(spec.ReadSpec(), spec.ReadDOMjudge()) // both have succeeded for p
	return Limits{Time: spec.Spec.Limits.Time.Seconds(), Memory: spec.Spec.Limits.Memory.Mebibytes()}
}

// takeListedLimits takes from the list the limits that the package does not state. Where both state one, the
// package's holds, as in BAPCtools and DOMjudge.
func (p *Problem) takeListedLimits(item juryfolder.Problem, stated Limits) error {
	var seconds, mebibytes icpc.Amount
	err := cmp.Or(strictyaml.Decode(item.TimeLimit, &seconds), strictyaml.Decode(item.MemoryLimit, &mebibytes))
	if err != nil {
		return err
	}
	warn := func(at strictyaml.Node, what, listed, own string) {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s: the %s limit of %s is ignored, as the package of %s states %s",
			at.Pos(), what, listed, p.ID, own))
	}
	p.Limits.Time = cmp.Or(stated.Time, seconds.Seconds(), p.Limits.Time)
	if seconds != 0 && seconds.Seconds() != p.Limits.Time {
		warn(item.TimeLimit, "time", units.FormatDuration(seconds.Seconds()), units.FormatDuration(stated.Time))
	}
	p.Limits.Memory = cmp.Or(stated.Memory, mebibytes.Mebibytes(), p.Limits.Memory)
	if mebibytes != 0 && mebibytes.Mebibytes() != p.Limits.Memory {
		warn(item.MemoryLimit, "memory", units.FormatSize(mebibytes.Mebibytes()), units.FormatSize(stated.Memory))
	}
	checked := p.Limits
	checked.Time = cmp.Or(checked.Time, defaultLimits.Time)
	return item.Pos.Wrap(checked.Validate())
}
