package backup

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Origin is the value of course.yaml through which a problem is found.
type Origin int

// The origins.
const (
	// AssignmentFile is for a path in that file, and for a problem that is in the catalogue or a folder beside it.
	AssignmentFile Origin = iota
	EntryCatalogue
	// CourseCatalogue is the course's catalogue, or else its folder.
	CourseCatalogue
)

// Locator looks up a problem that an assignment lists, as the course's server does. The loader that it returns reads
// nothing of the other origins.
type Locator func(config folder.Course, entry folder.CourseAssignment, a *assignment.Assignment, name string) (
	Origin, assignment.Loader, error)

// part is an assignment's file, its starter files or one of its problems, with the files that loading it used.
type part struct {
	loaded
	origin Origin
	// hasID marks a problem that is listed by its id, and so is looked up in the catalogues.
	hasID bool
	trace *mirror.Trace
}

func (c *copier) completeCourse() error {
	config, err := folder.ReadCourse(c.Dir)
	if err != nil {
		c.Missing = append(c.Missing, "no assignment outside the folder was looked for: "+err.Error())
		return c.relink()
	}
	var originals [][]part
	for _, entry := range config.Assignments {
		originals = append(originals, c.loadParts(config, entry))
	}
	edits, err := c.copyAssignments(config, originals)
	if err != nil {
		return err
	}
	if err := c.finishLinks(); err != nil {
		return err
	}
	if err := editPaths(filepath.Join(c.draft, folder.CourseFile), edits); err != nil {
		return err
	}
	return c.compareCourse(originals)
}

// loadParts loads an assignment. It goes on after an error, so that as much as possible is copied.
func (c *copier) loadParts(config folder.Course, entry folder.CourseAssignment) (parts []part) {
	var rules *assignment.Assignment
	file := part{}
	file.trace = mirror.Record(func() { rules, file.loaded = loadRules(entry.Path) })
	parts = append(parts, file)
	if rules == nil {
		return parts
	}
	if rules.Starter != "" {
		starter := part{}
		starter.trace = mirror.Record(func() { starter.loaded = loadStarter(rules.Path(rules.Starter)) })
		parts = append(parts, starter)
	}
	for _, weight := range rules.Problems {
		one := *rules
		one.Problems = []strictyaml.At[assignment.Weight]{weight}
		parts = append(parts, c.loadProblem(config, entry, &one))
	}
	return parts
}

// loadProblem loads the only problem that the rules list.
func (c *copier) loadProblem(config folder.Course, entry folder.CourseAssignment, rules *assignment.Assignment) part {
	written := rules.Problems[0].Value.ID
	// The search is not recorded, as it also reads the catalogues that lack the problem.
	origin, loader, err := c.Locate(config, entry, rules, written)
	p := part{origin: origin, hasID: !strings.Contains(written, "/"), trace: new(mirror.Trace)}
	p.err = err
	if err == nil {
		p.trace = mirror.Record(func() {
			_, _ = rules.LoadProblems(func(name string) (*problems.Problem, error) { // p.err gets the error.
				p.loaded = load(c.ctx, loader, name)
				return problems.Blank(name), nil
			})
		})
	}
	p.name = "the problem " + written
	return p
}

// copyAssignments fills the mirror, and returns the paths that change. parts are by the index of their assignment.
func (c *copier) copyAssignments(config folder.Course, parts [][]part) ([]pathEdit, error) {
	var edits []pathEdit
	var errs []error
	add := func(edit pathEdit, written string, origin Origin, among []part) {
		place := folder.PathIn(c.Dir, written)
		mustMove := written != "" && !filepath.IsLocal(written)
		path, err := c.take(place, c.traceOf(place, origin, among), mustMove, true)
		edit.path = path
		edits = append(edits, edit)
		errs = append(errs, err)
	}
	for i, entry := range config.Assignments {
		add(pathEdit{list: "assignments", index: i, key: "file"}, entry.File, AssignmentFile, parts[i])
		if written := entry.Catalogue.Value; written != "" {
			add(pathEdit{list: "assignments", index: i, key: "catalogue"}, written, EntryCatalogue, parts[i])
		}
	}
	add(pathEdit{key: "catalogue"}, config.Catalogue.Value, CourseCatalogue, slices.Concat(parts...))
	return edits, cmp.Or(errs...)
}

// traceOf returns the files that the origin at place needs: those of its parts, and the whole of its catalogue. That
// must load in the copy even if no problem is taken from it, as a search would stop there.
func (c *copier) traceOf(place string, origin Origin, parts []part) *mirror.Trace {
	whole := mirror.Record(func() {
		if catalogue := catalogueOf(place, origin, parts); catalogue != "" {
			readWholeCatalogue(c.ctx, catalogue)
		}
	})
	for _, p := range parts {
		if p.origin == origin {
			whole.Read = append(whole.Read, p.trace.Read...)
			whole.Probed = append(whole.Probed, p.trace.Probed...)
			whole.HasAbsolute = whole.HasAbsolute || p.trace.HasAbsolute
		}
	}
	return whole
}

// catalogueOf returns the catalogue that is searched for the origin at place, or "".
func catalogueOf(place string, origin Origin, parts []part) string {
	switch {
	case origin != AssignmentFile && isFile(place):
		return place
	case origin != AssignmentFile:
		return juryfolder.ProblemList(place)
	case slices.ContainsFunc(parts, func(p part) bool { return p.hasID }):
		return juryfolder.ProblemList(filepath.Dir(place))
	}
	return ""
}

// compareCourse loads the assignments from the draft, and lists the parts that differ from the originals or still
// need them.
func (c *copier) compareCourse(originals [][]part) error {
	config, err := folder.ReadCourse(c.draft)
	if err != nil {
		return fmt.Errorf("the copy does not open: %w", err)
	}
	if len(config.Assignments) != len(originals) {
		return errors.New("the list of assignments changed during the backup; try again")
	}
	for i, entry := range config.Assignments {
		copies := c.loadParts(config, entry)
		// The lists differ in length only if the assignment's file, which comes first, differs.
		for k := range min(len(copies), len(originals[i])) {
			original := originals[i][k]
			if reason := c.describeDifference(original.loaded, copies[k].loaded, copies[k].trace); reason != "" {
				c.Missing = append(c.Missing,
					fmt.Sprintf("%s of %s is not whole in the copy, as %s", original.name, entry.ID, reason))
			}
		}
	}
	return c.ctx.Err()
}
