package problems_test

import (
	"fmt"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

// withSubtasks adds a sample, and the groups a and b of one and two tests.
func withSubtasks(tree files) files {
	tree["data/secret/1.in"], tree["data/secret/1.ans"] = "absent", "absent"
	for _, name := range []string{"sample/1", "secret/a/1", "secret/b/1", "secret/b/more/2"} {
		tree["data/"+name+".in"], tree["data/"+name+".ans"] = "", ""
	}
	return tree
}

func icpcPoints(p *problems.Problem) (lines []string) {
	for _, test := range p.Tests {
		lines = append(lines, fmt.Sprint(test.Group, " ", test.Points, test.FailPoints))
	}
	return lines
}

func icpcRules(p *problems.Problem) (lines []string) {
	for _, s := range p.Solutions {
		lines = append(lines, fmt.Sprint(s.Program.Name, " ", s.Expected.Permitted, s.Expected.Required, s.Expected.Overall, s.SetsTime))
	}
	return lines
}

func TestLegacyScoringIsInheritedDownTheFolders(t *testing.T) {
	p := loadICPC(t, withSubtasks(files{
		"problem.yaml":                "type: scoring\ngrading: {show_test_data_groups: yes}",
		"data/testdata.yaml":          "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
		"data/secret/testdata.yaml":   "grader_flags: first_error accept_if_any_accepted\naccept_score: 30",
		"data/secret/a/testdata.yaml": "grading: custom\ngrader_flags: x",
		"data/secret/b/testdata.yaml": "on_reject: break\ngrader_flags: max min\naccept_score: 70\nreject_score: -1\nrange: -1 70",
		"graders/g.py":                "", "submissions/accepted/a.c": "", "submissions/partially_accepted/b.c": "", "submissions/wrong_answer/c.c": "",
	}))
	equal(t, p.Groups[3].Grader.Args, []string{"x"})
	p.Groups[3].Grader = nil
	worst := problems.WorstFailure
	equal(t, p.Groups, []problems.Group{
		{MaxScore: 100, Combine: problems.Sum, Rule: worst},
		{Name: "sample", MaxScore: 100, Combine: problems.Sum, Rule: worst, Ignored: true},
		{Name: "secret", MaxScore: 100, Combine: problems.Sum, AcceptAny: true},
		{Name: "secret/a", Parent: "secret", MaxScore: 100, Combine: problems.Sum, Rule: worst},
		{Name: "secret/b", Parent: "secret", MaxScore: 70, Combine: problems.Min, Rule: worst, StopAtFailure: true},
		{Name: "secret/b/more", Parent: "secret/b", MaxScore: 70, Combine: problems.Min, Rule: worst, StopAtFailure: true},
	})
	equal(t, icpcPoints(p), []string{"sample 1 0", "secret/a 30 0", "secret/b 70 -1", "secret/b/more 70 -1"})
	equal(t, icpcRules(p), []string{
		"submissions/accepted/a.c [AC WA TLE RTE MLE OLE] [] [AC] true",
		"submissions/partially_accepted/b.c [AC WA TLE RTE MLE OLE] [] [AC] false",
		"submissions/wrong_answer/c.c [AC WA TLE RTE MLE OLE] [] [WA OLE] false",
	})
	equal(t, *p.Solutions[0].Expected.Score, problems.ScoreRange{Min: 100, Max: 100})
	equal(t, *p.Solutions[1].Expected.Score, problems.ScoreRange{Max: 99.999999})
}

func TestAnIgnoredSampleStillStopsARootThatBreaks(t *testing.T) {
	p := loadICPC(t, withSubtasks(files{"problem.yaml": "type: scoring", "data/testdata.yaml": "grader_flags: ignore_sample"}))
	equal(t, []bool{p.Groups[0].StopAtFailure, p.Groups[1].Ignored}, []bool{true, false})
	equal(t, icpcPoints(p)[:2], []string{"sample 0 0", "secret/a 1 0"})
}

func TestNewScoringSharesOutEachGroupsMaximum(t *testing.T) {
	p := loadICPC(t, withSubtasks(files{
		"problem.yaml":                  newFormat + "type: scoring",
		"data/secret/a/test_group.yaml": "max_score: 30\nrequire_pass: sample",
		"data/secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum\nrequire_pass: [secret/a]",
	}))
	equal(t, p.Groups, []problems.Group{
		{MaxScore: 100, Combine: problems.Sum},
		{Name: "sample", Combine: problems.Sum, Ignored: true},
		{Name: "secret", MaxScore: 100, Combine: problems.Sum},
		{Name: "secret/a", Parent: "secret", MaxScore: 30, Combine: problems.Min, StopAtFailure: true, Requires: []string{"sample"}},
		{Name: "secret/b", Parent: "secret", MaxScore: 70, Combine: problems.Sum, Requires: []string{"secret/a"}},
	})
	equal(t, icpcPoints(p), []string{"sample 0 0", "secret/a 30 0", "secret/b 35 0", "secret/b 35 0"})
	equal(t, icpcPoints(loadICPC(t, files{"problem.yaml": newFormat + "type: scoring"})), []string{"secret 100 0"})
}

func TestVerdictFoldersFollowTheVersion(t *testing.T) {
	tree := files{
		"submissions/accepted/a.py": "#!/usr/bin/env python2\n", "submissions/accepted/b.py": "#!/usr/bin/env python\n",
		"submissions/accepted/c/c.cc": "", "submissions/accepted/a.out": "\x7fELF\x02\x01\x01\x00", "submissions/accepted/README.md": "",
		"submissions/run_time_error/d.c": "", "submissions/time_limit_exceeded/e.c": "", "submissions/wrong_answer/f.c": "",
		"submissions/rejected/g.c": "", "submissions/slow/h.c": "// @EXPECTED_RESULTS@: CORRECT, RUN-ERROR\n",
	}
	p := loadICPC(t, tree)
	equal(t, icpcRules(p)[2:], []string{
		"submissions/accepted/c [AC] [] [] true",
		"submissions/run_time_error/d.c [AC WA TLE RTE MLE OLE] [RTE MLE OLE] [] false",
		"submissions/slow/h.c [AC WA TLE RTE MLE OLE] [] [AC RTE MLE OLE] false",
		"submissions/time_limit_exceeded/e.c [AC WA TLE OLE] [TLE] [] false",
		"submissions/wrong_answer/f.c [AC WA OLE] [WA OLE] [] false",
	})
	equal(t, []string{p.Solutions[0].Program.Language, p.Solutions[1].Program.Language, p.Reference.Name}, []string{"python2", "", "submissions/accepted/c"})
	wantICPCWarnings(t, p, "a.out is ignored", "submissions/rejected is ignored")

	tree["problem.yaml"] = newFormat
	equal(t, icpcRules(loadICPC(t, tree))[3:], []string{
		"submissions/rejected/g.c [AC WA TLE RTE MLE OLE] [WA TLE RTE MLE OLE] [] false",
		"submissions/run_time_error/d.c [AC RTE MLE OLE] [RTE MLE OLE] [] true",
		"submissions/time_limit_exceeded/e.c [AC TLE] [TLE] [] false",
		"submissions/wrong_answer/f.c [AC WA OLE] [WA OLE] [] true",
	})

	tree["problem.yaml"], tree["output_validator/v.c"] = newFormat+"type: interactive", ""
	equal(t, icpcRules(loadICPC(t, tree))[6], "submissions/wrong_answer/f.c [AC WA OLE] [WA OLE] [] false")
}

func TestSubmissionsYAMLAddsAndReplacesRules(t *testing.T) {
	p := loadICPC(t, withSubtasks(files{
		"problem.yaml": newFormat + "type: scoring", "data/secret/a/test_group.yaml": "max_score: 30", "data/secret/b/test_group.yaml": "max_score: 70",
		"submissions/accepted/a.c": "", "submissions/accepted/b.py": "", "submissions/partial/c.py": "", "submissions/time_limit_exceeded/d.c": "",
		"submissions/submissions.yaml": `
time_limit_exceeded: {permitted: [AC, WA, TLE]}
accepted/b.{py,rb}: {model_solution: true, language: pypy3, entrypoint: b.py, use_for_time_limit: false, authors: {name: x}}
partial/*:
  score: [30, 40]
  secret/b*: {required: [TLE], message: late, score: 0}
gone: {}
`,
	}))
	equal(t, icpcRules(p), []string{
		"submissions/accepted/a.c [AC] [] [] true",
		"submissions/accepted/b.py [AC] [] [] false",
		"submissions/partial/c.py [AC WA TLE RTE MLE OLE] [] [] false",
		"submissions/time_limit_exceeded/d.c [AC WA TLE OLE] [TLE] [] false",
	})
	equal(t, []string{p.Reference.Language, p.Reference.Entry}, []string{"pypy3", "b.py"})
	anything := p.Solutions[2].Expected.Permitted
	equal(t, p.Solutions[2].Also, []problems.Expectation{
		{Name: "partial/*", Permitted: anything, Score: &problems.ScoreRange{Min: 30, Max: 40}},
		{Name: "partial/*: secret/b*", Permitted: anything, Required: []problems.Verdict{problems.TLE}, Tests: []string{"secret/b/1", "secret/b/more/2"}, Message: "late"},
		{Name: "partial/*: secret/b*", Permitted: anything, Score: &problems.ScoreRange{Group: "secret/b"}},
	})
	wantICPCWarnings(t, p, `"gone" matches no submission`)
}
