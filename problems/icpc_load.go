package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
)

// icpcLoader fills in a Problem from a package in any version of the ICPC format.
type icpcLoader struct {
	*icpc.Package
	p *Problem
	// legacyRange is the range of the whole score; nil unless it is scored the legacy way.
	legacyRange *icpc.Range
	// testFileBytes is the size of the .files folders read so far.
	testFileBytes int
}

// loadICPC loads the package in root, which must be confined.
func loadICPC(root filetree.Path) (*Problem, error) {
	l := &icpcLoader{
		Package: &icpc.Package{Root: root.WithSharedHeaders(icpc.ContestFolder(root))},
		p:       &Problem{ID: filetree.Printable(root.Base()), Dir: root.Disk()},
	}
	err := l.read()
	switch {
	case len(l.Missing) > 0:
		incomplete := &missingTestsError{root: root, missing: l.Missing, remedy: l.MissingRemedy()}
		if err == nil {
			incomplete.partial = l.p
		}
		return nil, incomplete
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w: %w", ErrIncomplete, err)
	case err != nil:
		return nil, err
	}
	return l.p, nil
}

func (l *icpcLoader) read() error {
	for _, step := range []func() error{
		l.ReadSpec, l.ReadDOMjudge, l.ReadData, l.readOutputValidators, l.readInputValidators,
		l.readIncludes, l.addTests, l.readSubmissions, l.setLimits, l.readStatement, l.warnOfMisspeltFolders,
		l.readExamples, l.readAttachments,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	l.p.Title = cmp.Or(l.Title, l.p.ID)
	l.p.UngeneratedTests = l.CountUngenerated()
	l.p.Credits = Credits(l.Credits)
	l.p.Warnings = l.Warnings
	return nil
}

func (l *icpcLoader) addTests() error {
	l.p.Passes = l.Spec.Limits.Passes
	l.p.OutputOnly = l.Spec.OutputOnly
	cases := l.Data.AllCases()
	for _, c := range cases {
		args, err := l.checkerArgs(c.Settings.OutputArgs)
		if err != nil {
			return err
		}
		procedure, err := l.readProcedure(c)
		if err != nil {
			return err
		}
		l.p.Tests = append(l.p.Tests, Test{
			Name: filetree.Printable(c.Name), Sample: c.IsSample() && !l.Spec.Interactive && !l.Spec.MultiPass,
			Input: optionalFile(c.Input), Answer: optionalFile(c.Answer),
			Procedure: procedure, CheckerArgs: args, Validators: l.validatorsWith(c.Settings.InputArgs),
		})
	}
	if l.Data.Folders["secret"] == nil { // the package is incomplete, and has nothing to score
		return nil
	}
	return l.addGroups(cases)
}
