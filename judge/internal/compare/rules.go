package compare

import (
	"github.com/onlinejudge/onlinejudge/internal/text/icpcflags"
	"github.com/onlinejudge/onlinejudge/problems"
)

// rules lists the differences that a checker ignores.
type rules struct {
	// Checker's Kind is not ICPCDefault, Diff or Custom.
	problems.Checker
	// icpc folds only ASCII letters, and gives integers the tolerance too.
	icpc bool
	// sameSpace forgives no difference in the white space between tokens.
	sameSpace bool
	// sameEnd makes the last newline count under Exact.
	sameEnd bool
}

func rulesOf(c problems.Checker) (rules, error) {
	if c.Kind == problems.Diff {
		c.Kind = problems.Exact
		return rules{Checker: c, sameEnd: true}, nil
	}
	if c.Kind != problems.ICPCDefault {
		return rules{Checker: c}, nil
	}
	f, err := icpcflags.Parse(c.Args)
	c = problems.Checker{
		Kind: problems.Tokens, IgnoreCase: !f.CaseSensitive, IgnorePrompts: c.IgnorePrompts,
		Absolute: f.Absolute, Relative: f.Relative,
	}
	if f.Numbers {
		c.Kind = problems.Floats
	}
	return rules{Checker: c, icpc: true, sameSpace: f.SpaceSensitive}, err
}

// showsCR reports whether a carriage return at the end of a line matters.
func (c rules) showsCR() bool { return c.Kind == problems.Exact || c.sameSpace }

// strictSpace reports whether the white space between tokens matters.
func (c rules) strictSpace() bool { return c.showsCR() || c.Kind == problems.Lines }

// onlyNumbers reports whether all but the numbers is ignored.
func (c rules) onlyNumbers() bool { return c.Kind == problems.Numbers }

// withAnySpace returns the rules that also forgive any difference in white space.
func (c rules) withAnySpace() rules {
	c.sameSpace = false
	if c.Kind == problems.Exact || c.Kind == problems.Lines {
		c.Kind = problems.Tokens
	}
	return c
}
