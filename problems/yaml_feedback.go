package problems

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const maxHint = 2000

// readFeedback reads "show" and "hint", of an entry under "tests" or of a group.
func readFeedback(show, hint strictyaml.At[string]) (Feedback, error) {
	feedback := Feedback{Show: Show(show.Value), Hint: strings.TrimSpace(hint.Value)}
	switch {
	case show.IsSet() && !slices.Contains([]Show{ShowNone, ShowName, ShowDiff}, feedback.Show):
		return feedback, show.Pos.Errorf("unknown show %.40q: write none, name or diff", show.Value)
	case len(feedback.Hint) > maxHint:
		return feedback, hint.Pos.Errorf("the hint is past the limit of %d bytes: shorten it", maxHint)
	}
	return feedback, nil
}

// setFeedback gives an entry's "show" and "hint" to the tests that came from it.
func setFeedback(tests []Test, spec yamlspec.Test) error {
	feedback, err := readFeedback(spec.Show, spec.Hint)
	for i := range tests {
		tests[i].Feedback = feedback
	}
	return err
}

// inheritFeedback gives each test its group's "show" and "hint", where it has none of its own.
// A sample is public, so its group does not hide it.
func inheritFeedback(tests []Test, groups []yamlspec.Group) error {
	byGroup := map[string]Feedback{}
	for _, group := range groups {
		feedback, err := readFeedback(group.Show, group.Hint)
		if err != nil {
			return err
		}
		byGroup[group.Name.Value] = feedback
	}
	for i, test := range tests {
		inherited := byGroup[test.Group]
		tests[i].Feedback.Hint = cmp.Or(test.Feedback.Hint, inherited.Hint)
		if !test.Sample {
			tests[i].Feedback.Show = cmp.Or(test.Feedback.Show, inherited.Show)
		}
	}
	return nil
}
