package course

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
)

func TestAProblemThatIsNotSentKeepsItsProgram(t *testing.T) {
	s := newStage(t, twoParts)
	s.send("ann", "", "double.py", absolute)
	s.wantMarks("30 missing missing")
	second := s.send("ann", "", "negate.py", negates, "notes.md", "hello")
	s.wantMarks("50 missing missing")
	s.wantText("the receipt", fmt.Sprint(second.Program("double").Kept, second.Program("negate").Kept, second.Ignored),
		"true false [notes.md]")

	pasted := uploadOf("", "main.py", right)
	pasted.Problem = "double"
	s.must(errorOf(s.HandIn(t.Context(), s.as("ann"), "hw", pasted)))
	s.settle()
	s.wantMarks("60 missing missing")
	s.send("bob", "", "work.zip", fileset.Contents{"hw/double.py": right, "hw/negate.py": negates}.Zipped(t))
	s.wantMarks("60 60 missing")
}

func TestOnlyANewHandInThatIsTakenCostsAnAttempt(t *testing.T) {
	s := newStage(t, twoParts+"attempts: 2\n")
	s.wantRefusal(errorOf(s.try("ann", "", "essay.py", right)), "no file is named after double")
	s.wantRefusal(errorOf(s.try("ann", "", "double.py", "")), "empty")
	s.wantRefusal(errorOf(s.try("ann", "", "double.zip", "PK\x03\x04 cut short")), "archive")
	s.wantRefusal(errorOf(s.try("ann", "", "double.py", right, "double.c", "int main(){}")), "for double: ")
	s.wantRefusal(errorOf(s.try("ann", "", "double.py", strings.Repeat("#", 5<<20))), "send only the source")
	first := s.send("ann", "", "double.py", constant)
	if again := s.send("ann", "", "double.py", constant); again.HandIn != first.HandIn || !again.IsRepeated {
		t.Errorf("the same files gave %+v after %+v", again, first)
	}

	// Of several at once, only the one that the cap has room for is taken.
	var taken atomic.Int32
	var sending sync.WaitGroup
	for i := range 6 {
		sending.Go(func() {
			if _, err := s.try("ann", "", "double.py", absolute+strings.Repeat("\n", i)); err == nil {
				taken.Add(1)
			}
		})
	}
	sending.Wait()
	s.wantText("the hand-ins taken", fmt.Sprint(taken.Load()), "1")
	s.wantRefusal(errorOf(s.try("ann", "", "double.py", right)), "no attempt left of the 2")

	s.must(errorOf(s.UploadFor(t.Context(), s.as("teacher"), s.hw(), "ANN", uploadOf("", "double.py", right))))
	s.settle()
	s.wantMarks("40 missing missing")
	s.wantText("the attempts", fmt.Sprint(s.standing("ann").Used, len(s.standing("ann").Attempts)), "2 3")
	s.must(s.AddAttempts(t.Context(), s.as("teacher"), s.hw(), "ann", "1"))
	s.send("ann", "", "negate.py", negates)
	s.wantRefusal(errorOf(s.try("ann", "", "double.py", constant)), "no attempt left of the 3")
}

func TestWorkIsTakenFromTheOpeningToTheEnd(t *testing.T) {
	s := newStage(t, onePart+dueInPast+"closes: 2020-03-03 12:00\n")
	inTime := s.send("ann", "2020-03-01 12:00:59.999", "a.py", right)
	s.send("bob", "2020-03-03 12:00:59", "b.py", right)
	s.wantRefusal(errorOf(s.try("cy", "2020-03-03 12:01:00", "c.py", right)), "closed on Tue 3 Mar 2020, 12:00 UTC")
	s.wantMarks("40 32 missing")
	if retried := s.send("ann", "", "a.py", right); retried.HandIn != inTime.HandIn {
		t.Error("a retry after the end is not the hand-in that was in time")
	}

	s.wantRefusal(s.Extend(t.Context(), s.as("tia"), s.hw(), "cy", "96h"), "teacher only")
	s.wantRefusal(s.Extend(t.Context(), s.as("teacher"), s.hw(), "cy", "2019-03-05"), "not after the deadline")
	s.must(s.Extend(t.Context(), s.as("teacher"), s.hw(), "cy", "96h"))
	s.must(s.Extend(t.Context(), s.as("teacher"), s.hw(), "bob", "2020-03-02 13:00"))
	s.send("cy", "2020-03-05 12:00:00", "c.py", right)
	s.wantMarks("40 36 40")

	s.write("hw.yaml", onePart+"opens: 2999-01-01\n")
	s.must(s.Reload(t.Context(), s.as("teacher"), "hw"))
	s.wantRefusal(errorOf(s.try("ann", "", "a.py", constant)), "none is open yet")
	s.must(errorOf(s.HandIn(t.Context(), s.as("tia").AsTrial(), "hw", uploadOf("", "a.py", constant))))
	s.wantMarks("40 40 40")
}

func TestTheReleaseEndsHandInsExceptForThoseWithTimeLeft(t *testing.T) {
	s := newStage(t, onePart+dueInPast)
	s.must(s.Extend(t.Context(), s.as("teacher"), s.hw(), "bob", "2999-01-01"))
	s.must(s.Release(s.as("teacher"), s.hw()))
	s.wantRefusal(errorOf(s.try("ann", "2998-01-01 00:00:00", "a.py", right)), "marks for this assignment are out")
	s.send("bob", "2998-01-01 00:00:00", "b.py", right)
	s.wantMarks("missing 40 missing")

	view, err := s.as("teacher").AsStudent("bob")
	s.must(err)
	s.wantRefusal(errorOf(s.HandIn(t.Context(), view, "hw", uploadOf("", "b.py", constant))), "only looking")
}

func TestTheLastAttemptCountsUnlessTheTeacherChooses(t *testing.T) {
	s := newStage(t, onePart+dueInPast)
	first := s.send("ann", "2020-03-01 10:00:00", "a.py", right)
	s.send("ann", "2020-03-02 10:00:00", "a.py", absolute)
	s.wantMarks("27 missing missing")
	s.send("ann", "2020-03-01 11:00:00", "a.py", constant) // It arrived earlier, and was stored later.
	s.wantMarks("27 missing missing")
	s.must(s.Choose(t.Context(), s.as("teacher"), s.hw(), "ann", first.ID))
	s.wantMarks("40 missing missing")
	s.wantRefusal(s.Choose(t.Context(), s.as("teacher"), s.hw(), "bob", first.ID), "not this student's")
}

func TestTheBestAttemptIsBestAfterThePenalty(t *testing.T) {
	s := newStage(t, onePart+dueInPast+withStyle+"counts: best\n")
	for username, late := range map[string]string{"ann": "2020-03-02 10:00:00", "bob": "2020-03-03 10:00:00"} {
		first := s.send(username, "2020-03-01 10:00:00", "a.py", absolute)
		s.send(username, "2020-03-01 11:00:00", "a.py", constant)
		s.send(username, late, "a.py", right)
		s.must(s.mark("tia", first, map[string]Field{"style": {Typed: "10"}, "design": {Typed: "10"}}))
	}
	// For bob, 80% of 40 beats 30 on the tests alone, but 80% of 60 does not beat 50.
	s.wantMarks("54 50 missing")
	class, err := s.Class(t.Context(), s.as("tia"), s.hw())
	s.must(err)
	s.wantText("the warnings", fmt.Sprint(s.State().MarkWarnings(s.hw(), class)), "[the hand marks of ann were given on "+
		"another attempt than the one that counts; look at that one, and save them again, as the teacher if a problem's mark is set]")
}

func TestAJudgeFailureGivesNoMarkAndCostsNoAttempt(t *testing.T) {
	s := newStage(t, onePart+"counts: best\nattempts: 2\n")
	s.send("ann", "", "a.py", absolute)
	s.send("bob", "", "a.py", right)
	s.judges.failsOn.Store(new("double"))
	failed := s.send("ann", "", "a.py", right)
	s.send("bob", "", "a.py", constant)
	s.wantText("the attempts that bob has used", fmt.Sprint(s.standing("bob").Used), "1")
	s.wantMarks("needs_attention 40 missing") // Only ann's could be better than what she has.
	result := s.result("ann", failed)
	s.wantText("what ann is told", fmt.Sprint(result.Progress, result.Student.Work[0].Reason, s.standing("ann").Used),
		"[judge_failed]1")

	s.judges.failsOn.Store(nil)
	s.must(s.Regrade(t.Context(), s.as("teacher"), "hw", false))
	s.settle()
	s.must(s.DecideRegrade(t.Context(), s.as("teacher"), s.hw(), 1, store.Applied))
	s.wantMarks("40 40 missing")
}

func TestAnAttemptThatGaveAResultIsNeverFree(t *testing.T) {
	s := newStage(t, twoParts+"attempts: 2\n")
	s.judges.failsOn.Store(new("negate"))
	s.send("ann", "", "double.py", absolute, "negate.py", negates)
	s.send("ann", "", "negate.py", negates)
	s.wantText("the attempts used", fmt.Sprint(s.standing("ann").Used), "1")
	s.judges.failsOn.Store(nil)
	s.send("ann", "", "negate.py", negates) // The same files are judged anew.
	s.wantMarks("50 missing missing")
}

func TestAHandInThatIsStoredOutOfOrderLosesNoProgram(t *testing.T) {
	s := newStage(t, twoParts)
	s.send("ann", "2020-03-01 10:00:00", "double.py", constant)
	s.send("ann", "2020-03-01 12:00:00", "double.py", right)
	s.send("ann", "2020-03-01 11:00:00", "double.py", absolute, "negate.py", negates)
	s.wantMarks("60 missing missing")
	s.restart()
	s.wantMarks("60 missing missing")
}

func TestMovingTheDeadlinePastAnExtensionCostsNothing(t *testing.T) {
	s := newStage(t, onePart+dueInPast)
	s.must(s.Extend(t.Context(), s.as("teacher"), s.hw(), "ann", "48h"))
	s.write("hw.yaml", onePart+strings.Replace(dueInPast, "03-01", "03-08", 1))
	s.must(s.Reload(t.Context(), s.as("teacher"), "hw"))
	s.send("ann", "2020-03-08 11:00:00", "a.py", right)
	s.wantMarks("40 missing missing")

	s.write(folder.CourseFile, strings.Replace(courseFile, "UTC", "Asia/Tokyo", 1))
	s.must(s.Reload(t.Context(), s.as("teacher"), ""))
	s.wantLog("ann", "teacher ->- extended the deadline to Tue 3 Mar 2020, 12:00 UTC",
		"server ->40 the results of the hand-in of Sun 8 Mar 2020, 11:00 UTC",
		"teacher 40>36 the course's time zone changed")
}

func TestUnderBestAnyDoubtfulAttemptIsPointedOut(t *testing.T) {
	s := newStage(t, onePart+"counts: best\n")
	s.send("ann", "", "a.py", constant)
	s.send("ann", "", "a.py", "import left_pad_of_pypi\n"+right)
	s.wantMarks("needs_attention missing missing")
	s.write("problems.yaml", strings.Replace(catalogue, `"70001", answer: "140002"`, `"7", answer: "14"`, 1))
	s.must(s.Reload(t.Context(), s.as("teacher"), "hw"))
	s.send("ann", "", "a.py", absolute)
	s.wantMarks("30 missing missing")
	s.wantCopy("the work of ann was judged before the tests last changed")
}

func TestAnUploadForTheWrongStudentCanBeWithdrawn(t *testing.T) {
	s := newStage(t, twoParts)
	wrong, err := s.UploadFor(t.Context(), s.as("teacher"), s.hw(), "ann", uploadOf("", "double.py", right))
	s.must(err)
	own := s.send("ann", "", "negate.py", negates)
	s.wantMarks("60 missing missing")
	s.wantRefusal(s.WithdrawUpload(t.Context(), s.as("teacher"), own.ID), "the student handed this in")
	s.must(s.WithdrawUpload(t.Context(), s.as("teacher"), wrong.ID))
	s.restart()
	s.wantMarks("20 missing missing")
	s.wantRefusal(errorOf(s.SentFiles(t.Context(), s.as("ann"), wrong.ID)), "no hand-in with that receipt")
}
