package problems

import (
	"errors"
	"math"
	"slices"
	"strings"
)

// This file holds the rules on points and groups that problems.yaml and Polygon packages share.

const maxPoints = 1e12

func validPoints(n float64) bool { return n >= 0 && n <= maxPoints }

// addPoints rounds the sum to nine decimals, so that 33.3 + 33.3 + 33.4 is exactly 100.
func addPoints(a, b float64) float64 { return math.Round((a+b)*1e9) / 1e9 }

// setPoints makes the group score its maximum when all its tests pass.
func setPoints(tests []*Test, group Group) {
	for _, test := range tests {
		test.Points = group.MaxScore
		if group.Combine == Sum {
			test.Points /= float64(len(tests))
		}
	}
}

// groupNames returns the names of all groups but the root.
func groupNames(groups []Group) (names []string) {
	for _, group := range groups {
		if group.Name != "" {
			names = append(names, group.Name)
		}
	}
	return names
}

// requirementCycle returns groups that each require the next, ending with the first again, or nil.
func requirementCycle(groups []Group) []string {
	requires := map[string][]string{}
	cleared := map[string]bool{} // groups known to lead to no cycle
	for _, group := range groups {
		requires[group.Name] = group.Requires
	}
	var follow func(chain, names []string) []string
	follow = func(chain, names []string) []string {
		for _, name := range names {
			if cleared[name] {
				continue
			}
			if at := slices.Index(chain, name); at >= 0 {
				return append(chain[at:], name)
			}
			if cycle := follow(append(chain, name), requires[name]); cycle != nil {
				return cycle
			}
			cleared[name] = true
		}
		return nil
	}
	return follow(nil, groupNames(groups))
}

func cycleError(cycle []string) error {
	return errors.New("the groups require each " +
		"other (" + strings.Join(cycle, " → ") + "): remove one of the requirements")
}
