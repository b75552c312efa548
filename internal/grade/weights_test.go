package grade

import (
	"fmt"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
)

func TestANewWeightRescoresAndRunsNothing(t *testing.T) {
	// The checker gives a wrong output half of the test's points.
	const checker = "#!/bin/sh\nread got\nread want <\"$2\"\n" +
		"[ \"$got\" = \"$want\" ] || echo 0.5 >\"$3/score_multiplier.txt\"\nexit 42\n"
	const layout = `problems:
  - id: double
    %s
    tests:
      - {name: right, input: "21", answer: "42", %s}
      - {name: wrong, input: "-4", answer: "-8", %s}
`
	weights := [][2]string{{"", ""}, {"points: 3", ""}, {"", "points: 0"}, {"points: 0", "points: 2"}, {"", ""}}
	for name, c := range map[string]struct {
		settings, group string
		want            []float64
	}{
		"no groups": {"", "", []float64{5, 7.5, 10, 0, 5}},
		"a group":   {"groups: [{name: g, points: 40, score: sum}]", "group: g, ", []float64{5, 7.5, 10, 0, 5}},
		"partial scores": {
			"groups: [{name: g, points: 40, score: sum}]\n    checker: {program: check.sh}", "group: g, ",
			[]float64{7.5, 8.75, 10, 5, 7.5},
		},
	} {
		t.Run(name, func(t *testing.T) {
			out := t.TempDir()
			for i, pair := range weights {
				class, tally := markClass(t, out, fileset.Contents{
					"problems.yaml":       fmt.Sprintf(layout, c.settings, c.group+pair[0], c.group+pair[1]),
					"check.sh":            checker,
					"class/ann/double.sh": alwaysSays42,
				})
				if got := *class.Students[0].Total; got != c.want[i] || i > 0 && tally.Run > 0 {
					t.Errorf("with %q the mark is %g after %d runs, want %g", pair, got, tally.Run, c.want[i])
				}
			}
		})
	}
}
