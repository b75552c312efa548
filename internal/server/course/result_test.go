package course

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
)

// shownText is all that a page or a reply may take from a student's result.
func (s *stage) shownText(r Result) string {
	s.t.Helper()
	work := r.Student.Work[0]
	text, err := json.Marshal(feedback.Results(r.Class.Problems[0].Tests, *work.Report))
	s.must(err)
	return fmt.Sprint(string(text), work.Reason, work.Report.Notes, work.Report.Message, work.Counterexample)
}

func (s *stage) wantNoSecret(r Result) {
	s.t.Helper()
	for _, secret := range []string{"secret", "40417", "80834", "70001"} {
		if text := s.shownText(r); strings.Contains(text, secret) {
			s.t.Errorf("%s is in %s", secret, text)
		}
	}
}

func TestAnOldResultShowsNoTestThatWasHiddenThen(t *testing.T) {
	s := newStage(t, onePart+"counterexamples: false\n")
	ann := s.send("ann", "", "a.py", "import sys\nn = input()\nprint(n)\nprint(n, file=sys.stderr)\n")
	s.wantNoSecret(s.result("ann", ann))
	// The hidden test's name now belongs to a sample.
	s.write("problems.yaml", strings.Replace(catalogue, `"-40417", answer: "-80834"`, `"4", answer: "8", sample: true`, 1))
	s.must(s.Reload(t.Context(), s.as("teacher"), "hw"))
	result := s.result("ann", ann)
	s.wantNoSecret(result)
	if !result.IsOutdated || !strings.Contains(s.shownText(result), `"name":"sample"`) {
		t.Errorf("the old result is shown as %s", s.shownText(result))
	}
}

func TestAFailureThatMayNotBeTheStudentsIsShownWithoutPoints(t *testing.T) {
	s := newStage(t, onePart+"counterexamples: false\n")
	lacking := s.send("ann", "", "a.py", "import left_pad_of_pypi\n")
	result := s.result("ann", lacking)
	notes := fmt.Sprint(result.Student.Work[0].Report.Notes)
	if result.Progress[0] != Withheld || result.Student.Work[0].Points != nil || !strings.Contains(notes, "left_pad") {
		t.Errorf("got %v, with the notes %s", result.Progress, notes)
	}
	// The cause that the teacher gets names a hidden test's input.
	spying := s.send("bob", "", "a.py",
		"n = int(input())\nif n > 99:\n    exit(f'error[E0658]: {n}')\nprint(2 * n)\n")
	s.wantMarks("needs_attention needs_attention missing")
	s.wantNoSecret(s.result("bob", spying))

	const crash = "raise ValueError('no')\n"
	ann := s.send("ann", "", "a.py", crash)
	s.wantText("the points of one who fails alone", pointsText(s.result("ann", ann).Student.Work[0].Points), "0")
	s.send("bob", "", "a.py", crash)
	s.send("cy", "", "a.py", crash)
	s.wantMarks("needs_attention needs_attention needs_attention")
	result = s.result("ann", ann)
	if text := s.shownText(result); result.Student.Work[0].Points != nil || strings.Contains(text, "3 of") {
		t.Errorf("a failure of the whole class is shown as %s", text)
	}
}

func TestAFailingStudentGetsASmallInputThatOutlivesARestart(t *testing.T) {
	s := newStage(t, onePart)
	ann := s.send("ann", "", "a.py", absolute)
	s.await("the search", func() bool { return s.result("ann", ann).IsFinal() })
	s.restart()
	result := s.result("ann", ann)
	if found := result.Student.Work[0].Counterexample; found == nil || !strings.HasPrefix(found.Input, "-") {
		t.Errorf("got %+v", found)
	}
	s.wantNoSecret(result)
}
