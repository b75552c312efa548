package problems

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
)

// polygonLoader reads one Polygon package.
type polygonLoader struct {
	root, file filetree.Path
	spec       polygon.Spec
	// set is the testset that is judged.
	set polygon.Testset
	p   *Problem
	// generators holds those read so far, by the name that commands use.
	generators map[string]Program
	// missing names the files of tests that are absent and cannot be generated.
	missing []string
}

// loadPolygon loads the package in root, which must be confined.
func loadPolygon(root filetree.Path) (_ *Problem, err error) {
	l := &polygonLoader{root: root, file: root.Join(polygon.FileName), generators: map[string]Program{}}
	if l.spec, err = polygon.ReadSpec(l.file); err != nil {
		return nil, err
	}
	l.p = &Problem{ID: filetree.Printable(root.Base()), Dir: root.Disk()}
	if validID.MatchString(l.spec.ShortName) {
		l.p.ID = l.spec.ShortName
	}
	for _, step := range []func() error{
		l.checkFeatures, l.chooseTestset, l.readTools, l.readIO, l.readValidators, l.readIncludes,
		l.readSolutions, l.readTests, l.addGroups,
	} {
		if err := step(); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w: %w", ErrIncomplete, err)
		} else if err != nil {
			return nil, err
		}
	}
	l.readStatement()
	l.readExamples()
	if len(l.missing) > 0 {
		return nil, l.incompleteError()
	}
	return l.p, nil
}

func (l *polygonLoader) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", l.file, fmt.Errorf(format, args...))
}

func (l *polygonLoader) warn(format string, args ...any) {
	l.p.Warnings = append(l.p.Warnings, filetree.Printable(fmt.Sprintf(format, args...)))
}

// resolve returns the file at a path written in problem.xml, which must stay within the package.
func (l *polygonLoader) resolve(written string) (filetree.Path, error) {
	name := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if name == "." || !fs.ValidPath(name) {
		return filetree.Path{}, l.errorf("the path %.80q names no file within the package: "+
			"give a relative one that stays in it", written)
	}
	return l.root.Join(name), nil
}

func (l *polygonLoader) checkFeatures() error {
	judging := l.spec.Judging
	if judging.RunCount > 1 {
		return message.Unsupported(l.file, "running a solution twice (run-count)")
	}
	for _, asset := range l.spec.Assets.Others {
		if asset.XMLName.Local == "scorer" {
			return message.Unsupported(l.file, "a scorer")
		}
		l.warn("%s: the asset <%.40s> is ignored", l.file, asset.XMLName.Local)
	}
	return nil
}

func (l *polygonLoader) readIO() error {
	if err := l.p.setIO(l.spec.Judging.InputFile, l.spec.Judging.OutputFile); err != nil {
		return l.errorf("%w", err)
	}
	return nil
}

func (l *polygonLoader) chooseTestset() error {
	sets := l.spec.Judging.Testsets
	at := slices.IndexFunc(sets, func(set polygon.Testset) bool { return set.Name == "tests" })
	if at < 0 && len(sets) != 1 {
		return l.errorf(`there is no testset named "tests": give that name to the one to judge`)
	}
	l.set = sets[max(at, 0)]
	for _, set := range sets {
		if set.Name != l.set.Name && len(set.Tests) > 0 {
			l.warn(`%s: the testset %.40q is ignored: only "tests" is judged`, l.file, set.Name)
		}
	}
	l.p.Limits = Limits{Time: time.Duration(l.set.Millis) * time.Millisecond, Memory: l.set.Bytes}
	if err := l.p.Limits.Validate(); err != nil {
		return l.errorf("%w", err)
	}
	return nil
}
