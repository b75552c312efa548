package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

// icpcLoader fills in a Problem from a package in any version of the ICPC format.
type icpcLoader struct {
	*icpc.Package
	p *Problem
	// legacyRange is the range of the whole score; nil unless it is scored the legacy way.
	legacyRange *icpc.Range
}

// loadICPC loads the package in root, which must be confined.
func loadICPC(root filetree.Path) (*Problem, error) {
	l := &icpcLoader{
		Package: &icpc.Package{Root: root},
		p:       &Problem{ID: filetree.Printable(root.Base()), Dir: root.Disk()},
	}
	for _, step := range []func() error{
		l.ReadSpec, l.ReadDOMjudge, l.ReadData, l.readOutputValidators, l.readInputValidators,
		l.readIncludes, l.addTests, l.readSubmissions, l.setLimits, l.readStatement,
	} {
		err := step()
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w: %w", ErrIncomplete, err)
		} else if err != nil {
			return nil, err
		}
		if len(l.Missing) > 0 {
			return nil, fmt.Errorf("%s: %w: it lacks %s; get a full copy, or run its generators",
				root, ErrIncomplete, message.List(l.Missing))
		}
	}
	l.p.Title = cmp.Or(l.Title, l.p.ID)
	l.p.Warnings = l.Warnings
	return l.p, nil
}

func (l *icpcLoader) addTests() error {
	cases := l.Data.AllCases()
	for _, c := range cases {
		args, err := l.checkerArgs(c.Settings.OutputArgs)
		if err != nil {
			return err
		}
		l.p.Tests = append(l.p.Tests, Test{
			Name: filetree.Printable(c.Name), Sample: c.IsSample() && !l.Spec.Interactive,
			Input: optionalFile(c.Input), Answer: optionalFile(c.Answer),
			CheckerArgs: args, Validators: l.validatorsWith(c.Settings.InputArgs),
		})
	}
	return l.addGroups(cases)
}
