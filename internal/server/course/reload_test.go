package course

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

func TestAssignmentsAndStudentsAreAddedWhileItRuns(t *testing.T) {
	s := newStage(t, onePart)
	s.write("hw2.yaml", twoParts+"deadline: 2999-01-01\nextensions: {dee: 24h}\n")
	s.write(folder.CourseFile, strings.Replace(courseFile, "hw.yaml", "hw.yaml, hw2.yaml", 1))
	s.await("the warning", func() bool { return strings.Contains(fmt.Sprint(s.as("tia").Warnings()), `"dee"`) })
	s.wantText("what ann sees", fmt.Sprint(len(s.as("ann").ShownAssignments()), s.as("ann").Warnings()), "1 []")

	s.write(folder.AccountsFile, accounts+"- {username: dee, password: p, type: team}\n")
	s.await("the new student", func() bool { return len(s.as("dee").ShownAssignments()) == 2 })
	s.must(errorOf(s.Authenticate(t.Context(), "", "dee", "p")))
	s.must(errorOf(s.HandIn(t.Context(), s.as("dee"), "hw2", uploadOf("", "negate.py", negates))))
	s.must(errorOf(s.AddPerson(s.as("teacher"), folder.Team, "eve@uni.example", "Eve")))
	s.settle()
	s.wantCopy("student_id,name,hw,hw2,total", "dee,dee,,20,20", "eve@uni.example,Eve")
	s.wantText("the warnings", fmt.Sprint(s.as("tia").Warnings()), "[]")
}

func TestAFileThatDoesNotLoadLeavesTheLastGoodOneInUse(t *testing.T) {
	s := newStage(t, onePart)
	for name, good := range map[string]string{"hw.yaml": onePart, folder.CourseFile: courseFile, folder.AccountsFile: accounts} {
		s.write(name, "nonsense: [")
		s.wantRefusal(s.Reload(t.Context(), s.as("teacher"), ""), name+" stays as it was")
		s.send("ann", "", "a.py", right+"# "+name)
		s.wantMarks("40 missing missing")
		s.wantText("the warnings", fmt.Sprint(len(s.as("tia").Warnings())), "1")
		s.write(name, good)
		s.await("the mended file", func() bool { return len(s.as("tia").Warnings()) == 0 })
	}
}

func TestWorkOnAProblemThatCannotBePreparedWaits(t *testing.T) {
	s := newStage(t, onePart)
	s.stop()
	s.write("problems.yaml", strings.Replace(catalogue, `, answer: "0"`, "", 1))
	s.write("double.py", "raise SystemExit(1)\n")
	s.restart()
	receipt, err := s.try("ann", "", "a.py", right)
	s.must(err)
	s.wantText("the progress", fmt.Sprint(s.result("ann", receipt).Progress), "[waiting]")
	s.wantCopy("ann,ann,,", "waits to be judged")
	if warnings := fmt.Sprint(s.as("tia").AssignmentWarnings(s.hw())); !strings.Contains(warnings, "cannot be judged") {
		t.Errorf("the warnings are %s", warnings)
	}
	s.write("double.py", right)
	s.must(s.Reload(t.Context(), s.as("teacher"), "hw"))
	s.settle()
	s.wantMarks("40 missing missing")
}

func TestStarterFilesThatGiveTheSolutionAwayAreRefused(t *testing.T) {
	s := newStage(t, onePart)
	for starter, want := range map[string]string{"double.py": "the reference solution", "problems.yaml": "problems.yaml"} {
		s.write("hw.yaml", onePart+"starter: "+starter)
		s.wantRefusal(s.Reload(t.Context(), s.as("teacher"), "hw"), "starter: it holds "+want)
	}
}
