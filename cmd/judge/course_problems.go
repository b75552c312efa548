package main

// This file finds the problems of an assignment, for "judge grade" and for a course alike.

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems"
)

// problemSources are places to look for a problem, of which there is at least one. An id is looked up in the
// catalogue of each, then among the built-ins, and last as a folder in each.
type problemSources []problemSource

// sourcesOfGrade are the working folder and then the assignment's, or else the value of --problems alone.
func sourcesOfGrade(flag string, a *assignment.Assignment) problemSources {
	if flag != "" || a.Dir == "" {
		return problemSources{sourceIn(".", flag)}
	}
	return problemSources{sourceIn(".", ""), sourceIn(a.Dir, "")}
}

// sourcesOfCourse are the entry's catalogue, the assignment's folder, and the course's catalogue or else its folder.
func sourcesOfCourse(config folder.Course, entry folder.CourseAssignment) (sources problemSources, err error) {
	add := func(catalogue strictyaml.At[string]) error {
		path := folder.PathIn(config.Dir, catalogue.Value)
		info, err := os.Stat(path)
		switch {
		case err != nil: // Passing it over could find another problem of the same id.
			return invalid(catalogue.Pos.Errorf("%w; correct the path of the catalogue", err))
		case info.IsDir():
			sources = append(sources, sourceIn(path, ""))
		default:
			sources = append(sources, problemSource{dir: filepath.Dir(path), local: path})
		}
		return nil
	}
	if entry.Catalogue.Value != "" {
		if err := add(entry.Catalogue); err != nil {
			return nil, err
		}
	}
	sources = append(sources, sourceIn(filepath.Dir(entry.Path), ""))
	if config.Catalogue.Value == "" {
		return append(sources, sourceIn(config.Dir, "")), nil
	}
	err = add(config.Catalogue)
	return sources, err
}

// catalogueToRecord returns what an entry's catalogue must be for the course to find the assignment's problems where
// "judge grade" finds them now. flag is the value of --problems. It returns "" if the entry needs none.
func catalogueToRecord(config folder.Course, a *assignment.Assignment, flag string) string {
	here := cataloguePath(flag)
	isFolderHere := func(w strictyaml.At[assignment.Weight]) bool {
		return !isWrittenAsPath(w.Value.ID) && exists(w.Value.ID)
	}
	beside := catalogueIn(a.Dir)
	switch {
	case !isSameFile(".", a.Dir) && slices.ContainsFunc(a.Problems, isFolderHere):
		return cmp.Or(here, ".")
	case here == "" || isSameFile(here, beside):
		return ""
	case exists(beside) || !isSameFile(here, folder.PathIn(config.Dir, config.Catalogue.Value)):
		return here
	}
	return ""
}

// courseLoader loads the problems of a course's assignment.
func courseLoader(config folder.Course, entry folder.CourseAssignment, a *assignment.Assignment) assignment.Loader {
	return func(name string) (*problems.Problem, error) {
		sources, err := sourcesOfCourse(config, entry)
		if err != nil {
			return nil, err
		}
		// Nobody reads a warning here, and a slip in problems.yaml must not change the tests unnoticed.
		for i := range sources {
			sources[i].needsCatalogue = true
		}
		return sources.loadForClass(name, a)
	}
}

// loadForClass loads a problem on which a class can be graded, and applies the assignment's ignore_prompts.
func (sources problemSources) loadForClass(name string, a *assignment.Assignment) (*problems.Problem, error) {
	problem, err := sources.choose(name).find(name)
	switch {
	case err != nil:
		return nil, err
	case problem.OutputOnly:
		return nil, invalidf(`%s is output-only, and a class is graded on programs; use "judge run" or a contest`,
			problem.ID)
	case a.IgnorePrompts:
		return problem, ignorePrompts(problem)
	}
	return problem, nil
}

// choose returns the source that has the problem, or else the one that best reports its absence.
func (sources problemSources) choose(name string) problemSource {
	if len(sources) == 1 || isWrittenAsPath(name) {
		return sources[0]
	}
	for _, matches := range []func(problemSource) bool{
		func(s problemSource) bool { return s.mayList(name) },
		func(problemSource) bool { return slices.Contains(builtinIDs(), name) },
		func(s problemSource) bool { return exists(folder.PathIn(s.dir, name)) },
		func(s problemSource) bool { return exists(s.local) },
	} {
		if i := slices.IndexFunc(sources, matches); i >= 0 {
			return sources[i]
		}
	}
	return sources[0]
}

// mayList reports whether the source's own catalogue has the problem, or does not load and so might.
func (s problemSource) mayList(name string) bool {
	if !exists(s.local) {
		return false
	}
	entries, err := listCatalogue(s.local)
	_, found := entryNamed(entries, name)
	return found || err != nil
}

// shadowWarnings warns of each catalogue whose problem is passed over for an earlier one of the same id.
func (sources problemSources) shadowWarnings(name string) (warnings []string) {
	chosen := sources.choose(name)
	for _, other := range sources {
		if !exists(chosen.local) || isSameFile(other.local, chosen.local) {
			continue
		}
		if entries, _ := listCatalogue(other.local); slices.Contains(idsOf(entries), name) {
			warnings = append(warnings, fmt.Sprintf("the problem %s is taken from %s, though %s has one too; "+
				"to take that, give it as --problems", name, chosen.local, other.local))
		}
	}
	return warnings
}
