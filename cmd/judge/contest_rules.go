package main

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// contestRules are the keys of a contest's file that hold for every command, and not only for "serve".
type contestRules struct {
	Python          string                      `yaml:"python"`
	TimeMultipliers map[string]units.Multiplier `yaml:"time_multipliers"`
}

// addContestRules fills in the language rules that a problem does not set: first from the contest in dir, and
// then from the one whose folder holds the problem.
func addContestRules(problem *problems.Problem, dir string) error {
	dirs := []string{dir}
	if problem.Dir != "" {
		dirs = append(dirs, problem.Dir, filepath.Dir(problem.Dir))
	}
	if parent := filepath.Dir(problem.Dir); filepath.Base(parent) == "problems" {
		dirs = append(dirs, filepath.Dir(parent))
	}
	for i, dir := range dirs {
		if i > 0 && isSameFile(dir, dirs[0]) {
			continue
		}
		root, err := juryfolder.Read(juryfolder.ContestFile(dir))
		if err != nil {
			warnOnce("the contest's python and time_multipliers are not used, as its file does not load: " + err.Error())
		}
		if !root.IsMapping() {
			continue
		}
		var rules contestRules
		warnings, err := strictyaml.DecodeForeign(root, &rules, nil)
		if err != nil {
			return invalid(err)
		}
		warnOnce(warnings...)
		own := &problem.Languages
		own.Python = cmp.Or(own.Python, rules.Python)
		if multipliers := units.Factors(rules.TimeMultipliers); multipliers != nil {
			maps.Copy(multipliers, own.TimeMultipliers)
			own.TimeMultipliers = multipliers
		}
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a) // nil for a file that is absent, which is the same as none
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
