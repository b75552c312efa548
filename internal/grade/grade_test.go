package grade

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	doubles      = "#!/bin/sh\nread n\necho $((2 * n))\n"
	alwaysSays42 = "#!/bin/sh\necho 42\n"

	catalogue = `
version: 1
problems:
  - id: double
    reference: reference.sh
    limits: {time: 5s}
    tests:
      - {name: positive, input: "21", answer: "42"}
      - {name: negative, input: "-4", answer: "-8"}
`
	thirdTest = `      - {name: zero, input: "0", answer: "0"}`
	// lostLanguage has no interpreter on any machine.
	lostLanguage = `{version: 1, languages: [{id: lost, extensions: [.lost], run: [no-such-program, "{dir}/{main}"]}]}`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// markClass grades the files under class/ into out. The files replace those of a sound problem worth 10 points.
func markClass(t *testing.T, out string, files fileset.Contents) (*marks.Class, Tally) {
	t.Helper()
	all := fileset.Contents{
		"problems.yaml":   catalogue,
		"reference.sh":    doubles,
		"languages.yaml":  lostLanguage,
		"assignment.yaml": "problems: [{id: double, points: 10}]",
	}
	maps.Copy(all, files)
	dir := all.AsFolder(t)

	options := judge.Options{CacheDir: testenv.CacheDir(t), LanguageFile: filepath.Join(dir, "languages.yaml")}
	engine, err := judge.New(options)
	must(t, err)
	defer engine.Close()
	session := &Session{Engine: engine}
	session.Assignment, err = assignment.Load(filepath.Join(dir, "assignment.yaml"))
	must(t, err)
	loaded, err := problems.LoadCatalogueFS(os.DirFS(dir), "problems.yaml")
	must(t, err)
	session.Problems, err = session.Assignment.LoadProblems(func(string) (*problems.Problem, error) {
		return loaded.Problems[0], nil
	})
	must(t, err)
	session.Download, err = intake.Open(filepath.Join(dir, "class"))
	must(t, err)
	defer session.Download.Close()
	must(t, session.Check())
	folder, err := OpenFolder(out)
	must(t, err)
	defer folder.Close()

	class, err := session.Mark(t.Context(), folder)
	must(t, err)
	return class, session.Tally()
}

// expectTotals compares each student's total, or status if there is no total.
func expectTotals(t *testing.T, class *marks.Class, want ...string) {
	t.Helper()
	var got []string
	for _, student := range class.Students {
		total := string(student.Status)
		if student.Total != nil {
			total = marks.Format(*student.Total)
		}
		got = append(got, student.ID+" "+total)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMarksFollowTheTestsAndTheAssignment(t *testing.T) {
	class, _ := markClass(t, t.TempDir(), fileset.Contents{
		"class/ann.sh":    doubles,
		"class/bob.sh":    alwaysSays42,
		"class/cy/one.sh": doubles,
		"class/cy/two.sh": alwaysSays42,
		"class/di/one.sh": doubles,
		"class/di/two.sh": alwaysSays42,
		"assignment.yaml": `
problems: [{id: double, points: 10}]
files: [{student: di, use: [two.sh]}]
adjustments: [{student: di, add: 1.5, comment: neat}]
`,
	})
	expectTotals(t, class, "ann 10", "bob 5", "cy needs_attention", "di 6.5")
	if class.MaxTotal != 10 || len(class.Warnings) > 0 {
		t.Errorf("the maximum is %g, and the warnings are %q", class.MaxTotal, class.Warnings)
	}
}

func TestASecondRunJudgesOnlyWhatChanged(t *testing.T) {
	out := t.TempDir()
	files := fileset.Contents{"class/ann.sh": alwaysSays42}
	// The counts include the reference's tests.
	for _, step := range []struct {
		name   string
		change fileset.Contents
		tally  Tally
		total  string
	}{
		{"first run", nil, Tally{Run: 4}, "ann 5"},
		{"no change", nil, Tally{Reused: 4}, "ann 5"},
		{"new weight", fileset.Contents{"assignment.yaml": "problems: [{id: double, points: 30}]"}, Tally{Reused: 4}, "ann 15"},
		{"new test", fileset.Contents{"problems.yaml": catalogue + thirdTest}, Tally{Run: 2, Reused: 4}, "ann 10"},
		{"new program", fileset.Contents{"class/ann.sh": doubles}, Tally{Run: 3, Reused: 3}, "ann 30"},
	} {
		maps.Copy(files, step.change)
		class, tally := markClass(t, out, files)
		expectTotals(t, class, step.total)
		if tally != step.tally {
			t.Errorf("%s: got %+v, want %+v", step.name, tally, step.tally)
		}
	}
}

func TestAJudgeFailureGivesNoMark(t *testing.T) {
	class, tally := markClass(t, t.TempDir(), fileset.Contents{"class/ann.lost": "anything", "class/bob.sh": doubles})
	expectTotals(t, class, "ann needs_attention", "bob 10")
	work := class.Students[0].Work[0]
	if tally.JudgeFailures != 1 || work.Points != nil || !strings.HasPrefix(work.Reason, "the judge failed") {
		t.Errorf("got %+v and %+v", tally, work)
	}
}

func TestAWrongReferenceIsWarnedOfAndChangesNoMark(t *testing.T) {
	class, _ := markClass(t, t.TempDir(), fileset.Contents{"reference.sh": alwaysSays42, "class/ann.sh": doubles})
	expectTotals(t, class, "ann 10")
	if len(class.Warnings) != 1 || !strings.Contains(class.Warnings[0], "the reference of double gets WA") {
		t.Errorf("the warnings are %q", class.Warnings)
	}
}
