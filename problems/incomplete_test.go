package problems_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAnIncompletePackageKeepsItsWholeTests(t *testing.T) {
	const scoring = newFormat + "type: scoring"
	for name, c := range map[string]struct {
		tree files
		want []string
	}{
		"halves":       {files{"data/secret/2.in": "", "data/secret/3.ans": ""}, []string{"secret/1"}},
		"broken links": {files{"data/secret/2.in": "-> gone.in", "data/secret/2.ans": "", "data/sample": "-> gone"}, []string{"secret/1"}},
		"no tests":     {files{"problem.yaml": "type: scoring", "data/testdata.yaml": "grader_flags: ignore_sample", "data/secret/1.in": "absent"}, nil},
		"only samples": {files{"problem.yaml": scoring, "data/secret/1.in": "absent", "data/sample/1.in": "", "data/sample/1.ans": ""}, []string{"sample/1"}},
		"a lost group": {files{
			"problem.yaml": scoring, "data/secret/1.in": "absent", "data/secret/a/test_group.yaml": "max_score: 5",
			"data/secret/b/test_group.yaml": "max_score: 5\nrequire_pass: secret/a", "data/secret/b/1.in": "", "data/secret/b/1.ans": "",
		}, []string{"secret/b/1"}},
	} {
		enterICPC(t, c.tree)
		whole, err := problems.Load("p")
		partial := problems.Partial(err)
		if whole != nil || partial == nil {
			t.Fatalf("%s: got %v, %v", name, whole, err)
		}
		var names []string
		for _, test := range partial.Tests {
			names = append(names, test.Name)
		}
		equal(t, names, c.want)
	}
	enterICPC(t, files{"problem.yaml": "validation: custom", "data/secret/2.in": ""})
	if _, err := problems.Load("p"); err == nil || problems.Partial(err) != nil {
		t.Errorf("a package without its checker loads in part: %v", err)
	}
}

func TestStrayFilesAmongValidatorsAreSkipped(t *testing.T) {
	p := loadICPC(t, files{
		"problem.yaml": "validation: custom", "output_validators/check.py": "", "output_validators/answers.ctd": "",
		"output_validators/validate.ctd.template": "", "input_validators/v.py.old": "#!/bin/sh",
		"input_validators/v.xyz": "", "input_validators/v.sh": "#!/bin/sh", "input_validators/own/v.xyz": "",
	})
	equal(t, []int{len(p.Checker.Tools), len(p.Validators)}, []int{1, 2})
	wantICPCWarnings(t, p, "validate.ctd.template is ignored", "answers.ctd is ignored", "v.py.old is ignored", "v.xyz is left out")
}

func TestALinkMayLeadToAHeaderOfTheContest(t *testing.T) {
	for name, c := range map[string]struct {
		mark, target string
		isHome       bool
		validators   int
	}{
		"a marked folder":     {mark: "c/contest.yaml", target: "lib/v.h", validators: 1},
		"another package":     {mark: "c/day/q/problem.yaml", target: "day/v.h", validators: 1},
		"above the packages":  {mark: "c/day/q/problem.yaml", target: "lib/v.h"},
		"no contest":          {mark: "c/notes", target: "day/v.h"},
		"not a header":        {mark: "c/contest.yaml", target: "contest.yaml"},
		"a header's own link": {mark: "c/contest.yaml", target: "lib/link.h"},
		"a hidden folder":     {mark: "c/contest.yaml", target: ".private/v.h"},
		"above the contest":   {mark: "c/contest.yaml", target: "../v.h"},
		"the home folder":     {mark: "c/contest.yaml", target: "lib/v.h", isHome: true},
	} {
		t.Run(name, func(t *testing.T) {
			files{
				c.mark: "", "v.h": "", "c/lib/v.h": "", "c/day/v.h": "", "c/.private/v.h": "", "c/lib/link.h": "-> ../../v.h",
				"c/day/p/data/secret/1.in": "", "c/day/p/data/secret/1.ans": "",
				"c/day/p/input_validators/v/v.cpp": "", "c/day/p/input_validators/v/v.h": "-> ../../../../" + c.target,
			}.enter(t)
			if c.isHome {
				dir, err := os.Getwd()
				must(t, err)
				t.Setenv("HOME", filepath.Join(dir, "c"))
			}
			p, err := problems.Load("c/day/p")
			must(t, err)
			equal(t, len(p.Validators), c.validators)
		})
	}
}
