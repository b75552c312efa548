package problems_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

// describeExamples gives the name, the shown input and answer, the dialogue, and the two downloads of each.
func describeExamples(t *testing.T, p *problems.Problem) (lines []string) {
	for _, e := range p.Examples {
		parts := []string{e.Name}
		for _, data := range []problems.Data{e.Input, e.Answer, e.Interaction, e.InputDownload, e.AnswerDownload} {
			parts = append(parts, strings.TrimSpace(read(t, data)))
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return lines
}

func TestFilesBesideASampleHideItsOwn(t *testing.T) {
	for endings, want := range map[string]string{
		"in ans out":                                "in out none in out",
		"in ans in.statement out":                   "in.statement out none in.statement out",
		"in ans ans.download":                       "in ans.download none in ans.download",
		"in ans ANS.STATEMENT ans.download":         "in ANS.STATEMENT none in ans.download",
		"in ans in.statement in.download":           "in.statement ans none in.download ans",
		"in.statement ans.statement":                "in.statement ans.statement none in.statement ans.statement",
		"interaction":                               "none none <interaction none none",
		"in ans interaction":                        "none none <interaction none none",
		"in ans interaction in.download":            "none none <interaction in.download none",
		"in ans interaction in.statement out":       "none none <interaction in.statement out",
		"in ans out ans.statement ans.download png": "in ans.statement none in ans.download",
	} {
		t.Run(endings, func(t *testing.T) {
			tree := files{"problem.yaml": newFormat}
			for ending := range strings.FieldsSeq(endings) {
				tree["data/sample/1."+ending] = strings.Replace(ending, "interaction", "<interaction", 1)
			}
			p := loadICPC(t, tree)
			equal(t, describeExamples(t, p), []string{"sample/1 " + want})
			equal(t, slices.ContainsFunc(p.Tests, func(test problems.Test) bool { return test.Sample }), false)
			equal(t, len(p.Warnings) > 0, len(strings.Fields(endings)) >= 5)
		})
	}
}

func TestAnInteractiveSampleNeverFallsBackOnItsInput(t *testing.T) {
	p := loadICPC(t, files{
		"problem.yaml": "validation: custom interactive", "output_validators/v/v.py": "",
		"data/sample/1.in": "secret", "data/sample/1.ans": "secret", "data/sample/1.ans.statement": "shown",
		"data/sample/2.in": "secret", "data/sample/2.interaction": "\ufeff>1\r\n2\r\n",
	})
	equal(t, describeExamples(t, p), []string{"sample/1 none shown none none shown", "sample/2 none none >1\n2 none none"})
	wantICPCWarnings(t, p, `2.interaction: line 2 of the dialogue is "2"`)
}

func TestAnOverrideThatRepeatsTheSampleHidesNothing(t *testing.T) {
	p := loadICPC(t, files{"data/sample/1.in": "1", "data/sample/1.ans": "2", "data/sample/1.out": "2\r\n"})
	equal(t, len(p.Examples), 0)
	equal(t, p.Tests[0].Sample, true)
}

func TestAnOverrideThatCannotBeReadStillHidesAndNoLinkLeavesThePackage(t *testing.T) {
	enterICPC(t, files{
		"data/sample/1.in": "1", "data/sample/1.ans": "secret", "attachments/tool.py": "a\r\n",
		"attachments/templates/c/main.c": "", "attachments/more/x": "", "attachments/.DS_Store": "",
	})
	must(t, os.Symlink("../../../outside.h", "p/data/sample/1.out"))
	must(t, os.Symlink("../../outside.h", "p/attachments/link"))
	p, err := problems.Load("p")
	must(t, err)
	equal(t, describeExamples(t, p), []string{"sample/1 1 none none 1 none"})
	equal(t, slices.Sorted(maps.Keys(p.Attachments)), []string{"templates/c/main.c", "tool.py"})
	equal(t, read(t, p.Attachments["tool.py"]), "a\r\n")
	wantICPCWarnings(t, p, "a file of a sample is left out", "an attachment is left out", "as it is a folder")
}

func TestPolygonsStatementDataHidesTheTest(t *testing.T) {
	for answer, want := range map[string][]string{"one": nil, "?": {"01 1 ? none 1 ?"}} {
		t.Run(answer, func(t *testing.T) {
			tree := polygonFiles()
			tree["statements/english/example.01"] = "1\r\n"
			tree["statements/english/example.01.a"] = answer
			tree.enter(t)
			p, err := problems.Load(".")
			must(t, err)
			equal(t, describeExamples(t, p), want)
			equal(t, p.Tests[0].Sample, want == nil)
		})
	}
}

func TestAPolygonSampleWithNoAnswerFileIsSecretOnlyUnderACheckerOfItsOwn(t *testing.T) {
	for name, isSample := range map[string]bool{"std::wcmp.cpp": true, "check.cpp": false} {
		t.Run(name, func(t *testing.T) {
			tree := polygonFiles("<checker ", `<checker name="`+name+`" `)
			delete(tree, "tests/01.a")
			tree["statements/english/example.01"] = "1\n"
			tree["statements/english/example.01.a"] = "one\n"
			tree.enter(t)
			p, err := problems.Load(".")
			must(t, err)
			equal(t, p.Tests[0].Sample, isSample)
		})
	}
}

func TestACatalogueGivesDialoguesAndAttachments(t *testing.T) {
	const tests = "  tests: [{input: a, answer: b}]\n"
	p, err := loadWith(t, tests+"  interactions: ['<1', '>2']\n  attachments: [t/tool.py, given]",
		files{"t/tool.py": "", "given/a/b.txt": ""})
	must(t, err)
	equal(t, describeExamples(t, p), []string{"interaction-1 none none <1 none none", "interaction-2 none none >2 none none"})
	equal(t, slices.Sorted(maps.Keys(p.Attachments)), []string{"a/b.txt", "tool.py"})
	for keys, want := range map[string]string{
		"interactions: hello":     `line 1 of the dialogue is "hello"`,
		"interactions: ['---']":   "the dialogue is empty",
		"attachments: [a/x, b/x]": `two attachments are named "x"`,
		"attachments: absent":     "absent",
	} {
		_, err := loadWith(t, tests+"  "+keys, files{"a/x": "", "b/x": ""})
		if err == nil || !strings.Contains(err.Error(), "problems.yaml:4") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 4 and %q", keys, err, want)
		}
	}
}
