package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// icpcLoader fills in a Problem from a package in any version of the ICPC format.
type icpcLoader struct {
	root filetree.Path
	p    *Problem
	spec icpcSpec
	// missing names the files that the package should have and does not.
	missing []string
	data    *icpcFolder
	// bounds are the range of the whole score; nil unless it is scored the legacy way.
	bounds *icpcRange
}

// isICPC also knows DOMjudge's packages, which need no problem.yaml.
func isICPC(root filetree.Path) bool {
	if root.Join("problem.yaml").Present() || root.Join(domjudgeName).Present() {
		return true
	}
	entries, _ := root.List() // a folder that cannot be listed fails when it is loaded
	return (root.Join("data/secret").Present() || root.Join("data/sample").Present()) &&
		!slices.ContainsFunc(entries, func(e filetree.Entry) bool { return hasExtension(e.Name, ".in") })
}

// loadICPC takes a confined folder.
func loadICPC(root filetree.Path) (*Problem, error) {
	l := &icpcLoader{root: root, p: &Problem{ID: filetree.Printable(root.Base()), Dir: root.Disk()}}
	for _, step := range []func() error{
		l.readSpec, l.readDOMjudge, l.readData, l.readOutputValidators, l.readInputValidators,
		l.readIncludes, l.addTests, l.readSubmissions, l.setLimits, l.readStatement,
	} {
		err := step()
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w: %w", ErrIncomplete, err)
		} else if err != nil {
			return nil, err
		}
		if len(l.missing) > 0 {
			return nil, fmt.Errorf("%s: %w: it lacks %s; get a full copy, or run its generators", root, ErrIncomplete, listed(l.missing))
		}
	}
	l.p.Title = cmp.Or(l.p.Title, l.p.ID)
	return l.p, nil
}

func (l *icpcLoader) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(l.p.Warnings, warning) {
		l.p.Warnings = append(l.p.Warnings, warning)
	}
}

// firstPresent returns the first of the names that the package has, or else the first.
func (l *icpcLoader) firstPresent(names ...string) (name string, found bool) {
	i := slices.IndexFunc(names, func(name string) bool { return l.root.Join(name).Present() })
	return names[max(i, 0)], i >= 0
}

// list returns nothing for a folder that the package does without.
func (l *icpcLoader) list(folder string) ([]filetree.Entry, error) {
	if dir := l.root.Join(folder); dir.Present() {
		return dir.List()
	}
	return nil, nil
}

// readICPCText returns a small text file as UTF-8 with LF, however it was saved.
func readICPCText(file filetree.Path) (string, error) {
	data, err := file.ReadAtMost(strictyaml.MaxSize + 1)
	if err != nil {
		return "", err
	}
	if len(data) > strictyaml.MaxSize {
		return "", fmt.Errorf("%s is over the limit of 2 MiB for such a file: shorten it", file)
	}
	return string(textenc.CleanBytes(textenc.DecodeFile(file.String(), data))), nil
}

// unsupported refuses a feature that verdicts depend on.
func unsupported(place fmt.Stringer, feature string) error {
	return fmt.Errorf("%s: %s is not supported, and verdicts depend on it: use a judge that has it, or rework the problem without it", place, feature)
}
