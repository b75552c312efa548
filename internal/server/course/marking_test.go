package course

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func TestTwoMarkersNeverOverwriteEachOther(t *testing.T) {
	s := newStage(t, onePart+withStyle)
	ann := s.send("ann", "", "a.py", right)
	// Both opened the blank form, and mark different items.
	s.must(s.mark("tia", ann, map[string]Field{"style": {Typed: "5"}, "design": {}}))
	s.wantMarks("not_marked_yet missing missing")
	s.must(s.mark("teacher", ann, map[string]Field{"style": {}, "design": {Typed: "8"}}))
	s.wantMarks("53 missing missing")

	s.wantRefusal(s.mark("tia", ann, map[string]Field{"style": {"5", "6"}, "design": {Typed: "2"}}),
		"teacher has marked this student meanwhile: design is now 8, and you gave 2")
	s.wantRefusal(s.mark("tia", ann, map[string]Field{"style": {"5", "55"}}), "above the maximum of 10")
	s.wantRefusal(s.mark("tia", ann, map[string]Field{"style": {"5", "good"}}), "not a number")
	s.wantRefusal(s.mark("ann", ann, map[string]Field{"style": {"5", "10"}}), "assistants only")
	s.wantMarks("53 missing missing")

	var saved atomic.Int32
	var saving sync.WaitGroup
	for points := range 5 {
		saving.Go(func() {
			if s.mark("tia", ann, map[string]Field{"style": {"5", fmt.Sprint(points)}}) == nil {
				saved.Add(1)
			}
		})
	}
	saving.Wait()
	s.wantText("the saves of one field that succeeded", fmt.Sprint(saved.Load()), "1")
}

func TestMarkersAreSentToDifferentStudents(t *testing.T) {
	s := newStage(t, onePart+withStyle)
	ann := s.send("ann", "", "a.py", right)
	s.send("cy", "", "a.py", right)
	next := func(marker, after string) string {
		username, err := s.NextUnmarked(t.Context(), s.as(marker), s.hw(), after)
		s.must(err)
		return username
	}
	s.wantText("the first students", next("tia", "")+" "+next("teacher", ""), "ann cy")
	s.wantText("who has cy open", fmt.Sprint(s.OpenStudent(s.as("tia"), s.hw(), "cy")), "[teacher]")
	s.must(s.mark("tia", ann, bothItems))
	s.wantText("the next", next("tia", "ann"), "")
	s.send("ann", "", "a.py", absolute)
	s.wantText("the next, after a new attempt", next("tia", "bob"), "ann")
}

func TestEveryChangeOfAMarkIsLogged(t *testing.T) {
	s := newStage(t, onePart+withStyle+dueInPast)
	ctx := t.Context()
	s.send("ann", "2020-03-01 10:00:00", "a.py", constant)
	ann := s.send("ann", "2020-03-02 10:00:00", "a.py", right)
	s.must(s.mark("tia", ann, bothItems))
	s.must(s.mark("tia", ann, bothItems))
	s.must(s.Extend(ctx, s.as("teacher"), s.hw(), "ann", "24h"))
	s.must(s.Adjust(ctx, s.as("teacher"), s.hw(), "ann", "", "-2,5", "copied"))
	s.must(s.Adjust(ctx, s.as("teacher"), s.hw(), "ann", "", "", ""))
	s.write("hw.yaml", "problems: [{id: double, points: 50}]\n"+withStyle)
	s.await("the reload", func() bool { return s.hw().MaxTotal == 70 })
	s.stop()
	s.write("hw.yaml", "problems: [{id: double, points: 60}]\n"+withStyle)
	s.restart()
	s.restart()
	s.wantLog("ann",
		"server ->10 the results of the hand-in of Sun 1 Mar 2020, 10:00 UTC",
		"server 10>36 the results of the hand-in of Mon 2 Mar 2020, 10:00 UTC",
		"tia 36>51.75 changed style from blank to 7.5; changed design from blank to 10",
		"teacher 51.75>57.5 extended the deadline to Mon 2 Mar 2020, 12:00 UTC",
		"teacher 57.5>55 added -2,5 to the total: copied",
		"teacher 55>57.5 removed the adjustment of the total",
		"server 57.5>67.5 the assignment's files changed",
		"server 67.5>77.5 the course's files changed while the server was stopped")
	s.wantLog("bob")
}

func TestARegradeChangesNothingUntilItIsAppliedAndKeepsHandMarks(t *testing.T) {
	s := newStage(t, onePart+withStyle)
	ctx := t.Context()
	s.must(s.mark("tia", s.send("ann", "2020-03-01 10:00:00", "a.py", absolute), bothItems))
	s.must(s.mark("tia", s.send("bob", "", "a.py", right), bothItems))
	s.wantRefusal(s.Regrade(ctx, s.as("teacher"), "hw", false), "nothing to regrade")
	s.write("problems.yaml", strings.Replace(catalogue, `"-40417", answer: "-80834"`, `"4", answer: "8"`, 1))
	s.must(s.Regrade(ctx, s.as("teacher"), "hw", false))
	s.restart()
	s.settle()

	s.wantMarks("47.5 57.5 missing")
	s.wantRefusal(s.Release(s.as("teacher"), s.hw()), "regrade is undecided")
	preview, err := s.Preview(ctx, s.as("teacher"), s.hw())
	s.must(err)
	if len(preview.Changes) != 1 {
		t.Fatalf("the preview has %+v", preview.Changes)
	}
	change := preview.Changes[0]
	s.wantText("the preview", fmt.Sprint(change.After.ID, *change.Before.Total, *change.After.Total), "ann47.5 57.5")
	s.wantMarks("47.5 57.5 missing")
	s.wantCopy("ann,ann,47.5,47.5", "judged before the tests last changed")

	s.must(s.DecideRegrade(ctx, s.as("teacher"), s.hw(), preview.ID, store.Applied))
	s.wantMarks("57.5 57.5 missing")
	s.wantLog("ann",
		"server ->30 the results of the hand-in of Sun 1 Mar 2020, 10:00 UTC",
		"tia 30>47.5 changed style from blank to 7.5; changed design from blank to 10",
		"teacher 47.5>57.5 applied regrade 1")
}

// wantCopy reads the gradebook as the command does, and looks for the texts in it or in its warnings.
func (s *stage) wantCopy(texts ...string) {
	s.t.Helper()
	copied, err := OpenCopy(s.t.Context(), s.dir, loadBeside)
	s.must(err)
	defer copied.Close()
	term, warnings, err := copied.Gradebook(s.t.Context())
	s.must(err)
	var b strings.Builder
	s.must(term.WriteCSV(&b))
	for _, text := range texts {
		if got := b.String() + fmt.Sprint(warnings); !strings.Contains(got, text) {
			s.t.Errorf("there is no %q in:\n%s", text, got)
		}
	}
}

func TestAStudentGetsTheMarkAndTheCommentsOnlyAtTheRelease(t *testing.T) {
	s := newStage(t, onePart+withStyle+"counterexamples: false\n")
	ann := s.send("ann", "", "a.py", absolute)
	bob := s.send("bob", "", "b.py", absolute)
	s.must(s.mark("tia", ann, bothItems))
	s.must(s.Adjust(t.Context(), s.as("teacher"), s.hw(), "ann", "double", "35", "nearly"))
	onLine := NewComment{HandIns: []*store.HandIn{ann.HandIn}, Problem: "double", File: "a.py", Line: 1, Text: "Why abs?"}
	s.must(s.AddComment(s.as("tia"), s.hw(), onLine))
	s.must(s.AddComment(s.as("tia"), s.hw(), onLine))
	s.must(s.AddComment(s.as("tia"), s.hw(), NewComment{
		HandIns: []*store.HandIn{ann.HandIn, bob.HandIn}, Problem: "double", Text: "Mind the sing", AtOnce: true,
	}))
	s.must(s.EditRemark(s.as("tia"), s.hw(), 2, "Mind the sing", "Mind the sign"))
	s.wantRefusal(s.EditRemark(s.as("teacher"), s.hw(), 2, "Mind the sing", "Signs!"), "another marker")
	s.must(s.Ask(s.as("ann"), s.hw(), store.RegradeRequest, "Please look again"))
	s.wantRefusal(s.Answer(s.as("tia"), s.hw(), "ann", "No", 0), "ann has written meanwhile")
	s.must(s.Answer(s.as("tia"), s.hw(), "ann", "Done", 1))

	seen := func(receipt Receipt) string {
		r := s.result(receipt.Student, receipt)
		text := fmt.Sprintln(pointsText(r.Student.Work[0].Points), pointsText(r.Student.Total), len(r.Student.Rubric),
			len(r.Student.Changes))
		for _, comment := range r.Comments {
			text += comment.Place() + ": " + comment.Text + ". "
		}
		return text
	}
	s.wantText("before the release", seen(ann), "30 - 0 0\ndouble: Mind the sign. ")
	s.must(s.Release(s.as("teacher"), s.hw()))
	s.restart()
	s.wantText("after it", seen(ann), "35 52.5 2 1\ndouble: Mind the sign. a.py, line 1: Why abs?. ")
	s.wantText("for one who is not marked", seen(bob), "30 - 2 0\ndouble: Mind the sign. ")
	s.wantRefusal(errorOf(s.Result(t.Context(), s.as("bob"), ann.ID)), "no hand-in with that receipt")
	messages, err := s.as("ann").Messages(s.hw(), "ann")
	s.must(err)
	if len(messages) != 2 || messages[1].Text != "Done" || s.as("tia").Conversations()[0].Waits() {
		t.Errorf("the messages are %+v", messages)
	}
	s.must(s.Unrelease(s.as("teacher"), s.hw()))
	s.wantText("once it is taken back", seen(ann), "30 - 0 0\ndouble: Mind the sign. ")
}

func TestAMarkThatWasSetForAnotherProgramWaitsForTheTeacher(t *testing.T) {
	s := newStage(t, twoParts)
	isListed := func() string {
		class, err := s.Class(t.Context(), s.as("tia"), s.hw())
		s.must(err)
		return fmt.Sprint(s.State().NeedsMarking(s.hw(), class, 0))
	}
	s.send("ann", "", "double.py", constant)
	s.must(s.Adjust(t.Context(), s.as("teacher"), s.hw(), "ann", "double", "15", "a good start"))
	s.send("ann", "", "negate.py", negates)
	s.wantText("after work on the other problem", isListed(), "false")
	mended := s.send("ann", "", "double.py", right)
	s.must(s.mark("tia", mended, nil))
	s.wantText("after the assistant's look", isListed(), "true")
	s.must(s.mark("teacher", mended, nil))
	s.wantText("after the teacher's", isListed(), "false")
}

func TestHandMarksThatNoLongerFitTheRubricArePointedOut(t *testing.T) {
	s := newStage(t, onePart+withStyle)
	s.must(s.mark("tia", s.send("ann", "", "a.py", constant), bothItems))
	s.write("hw.yaml", onePart+"rubric: [{id: style, points: 5}, {id: plan, points: 10}]")
	s.wantCopy("a hand mark of ann is above", "hand marks of ann for an item that the rubric no longer has")
}
