package contest

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (s *stage) changeProblem(answer string) {
	s.t.Helper()
	s.write("a/1.ans", answer+"\n")
	s.must(s.Reload(s.t.Context(), admin, "a"))
}

func TestOutdatedVerdictsAreNotFinalized(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour))
	s.submit("red", "a", time.Minute, "AC")
	overruled := s.submit("blue", "a", time.Minute, "WA")
	s.settle()
	s.must(s.Overrule(admin, overruled, problems.AC, 0, "Appeal"))
	s.changeProblem("2")
	s.wantRefusal(s.Finalize(admin), refusal.Conflict, "problem A has verdicts from before its last change (1)")

	stale := s.rejudge(Filter{})
	s.changeProblem("3")
	s.wantRefusal(s.Decide(admin, stale, store.Applied), refusal.Conflict, "discard it, and rejudge again")
	s.must(s.Decide(admin, stale, store.Discarded))
	s.must(s.KeepVerdicts(admin, "a"))
	s.wantRecorded()
	if obstacles := s.State().FinalObstacles(); len(obstacles) != 0 {
		t.Errorf("kept verdicts stand in the way: %v", obstacles)
	}

	s.changeProblem("4")
	s.wantRefusal(s.Finalize(admin), refusal.Conflict, "before its last change")
	s.must(s.Decide(admin, s.rejudge(Filter{}), store.Applied))
	s.must(s.Finalize(admin))
}

func TestKeepingVerdictsCoversNoLaterOnes(t *testing.T) {
	simulate(t, func(s *stage) {
		s.solveAt(0, "red")
		s.changeProblem("2")
		s.must(s.KeepVerdicts(admin, "a"))
		s.changeProblem("a slip")
		s.solveAt(1, "blue")
		s.changeProblem("2")
		s.must(s.End(admin))
		s.wantRecorded()
		s.wantRefusal(s.Finalize(admin), refusal.Conflict, "before its last change (1)")
	})
}

func TestEditedFilesDoNotChangeFinalResults(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour)+"penalty_time: 20\n")
	s.submit("red", "a", time.Minute, "WA")
	s.submit("red", "a", time.Minute, "AC")
	s.submit("blue", "a", 10*time.Minute, "AC")
	s.settle()
	s.must(s.Finalize(admin))
	const final = "blue 1/10, red 1/21*"
	const blue = "- {username: blue, password: blue-password, type: team}\n"
	for _, c := range []struct{ file, from, to, want string }{
		{folder.ConfigFile, "penalty_time: 20", "penalty_time: 1", "penalty_time was 20, and is now 1"},
		{folder.ConfigFile, "penalty_time: 20", "scoreboard_type: score", "penalty_time was 20, and is now absent"},
		{folder.ConfigFile, "[a, b]", "[b]", "problem a was labelled A, and is now absent"},
		{folder.AccountsFile, blue, "# gone\n", `team blue was ranked as "blue", and is now absent`},
		{folder.AccountsFile, "blue-password,", "blue-password, hidden: true,", "team blue was ranked"},
		{folder.AccountsFile, "blue-password,", "blue-password, name: Red,", `is now ranked as "Red"`},
		{folder.AccountsFile, "blue-password,", "blue-password, team: red,", "team blue was ranked"},
	} {
		s.edit(c.file, c.from, c.to)
		s.wantRefusal(s.reopen(), refusal.Invalid, c.want)
		s.edit(c.file, c.to, c.from)
		s.restart()
		s.wantBoard("admin", final)
	}
	s.edit(folder.AccountsFile, "admin-password", "another-password")
	s.restart()
	for _, err := range []error{
		s.Overrule(admin, 1, problems.AC, 0, "Appeal"), s.RenameTeam(admin, "red", "Owls"),
		s.SetTeamStatus(admin, "blue", roster.Hidden, ""), s.SetExtraTime(admin, "red", 2*time.Hour),
	} {
		s.wantRefusal(err, refusal.Conflict, "the results are final")
	}

	s.wantRefusal(s.Reopen(admin, ""), refusal.Invalid, "give a reason")
	s.must(s.Reopen(admin, "The rules say 1 minute"))
	s.wantLogged("reopened the results: The rules say 1 minute")
	s.edit(folder.ConfigFile, "penalty_time: 20", "penalty_time: 1")
	s.restart()
	s.must(s.Finalize(admin))
	s.wantRecorded()
	s.wantBoard("admin", "red 1/2*, blue 1/10")
}

func TestResultsThatAnOlderReleaseFinalizedAreHeldToo(t *testing.T) {
	t.Parallel()
	s := stageIn(t, t.TempDir())
	s.must(os.CopyFS(s.dir, os.DirFS("testdata/version1")))
	s.restart()
	s.must(s.change(func(e *edit) error {
		e.Settings.Finalized = e.Now
		e.Tx.PutSettings(e.Settings)
		return nil
	}))
	s.restart()
	s.edit(folder.ConfigFile, "\nproblems:", "\npenalty_time: 3\nproblems:")
	s.wantRefusal(s.reopen(), refusal.Invalid, "the results are final")
}

func TestFinalSubtasksKeepTheirPoints(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour)+"scoreboard_type: score\n")
	small := 30.0
	s.Load = func(id string) (*problems.Problem, error) {
		s.write("problems.yaml", fmt.Sprintf(`problems:
  - id: %s
    groups: [{name: small, points: %g}, {name: large, points: 70}]
    tests: [{group: small, input: 1, answer: 1}, {group: large, input: 2, answer: 2}]
`, id, small))
		catalogue, err := problems.LoadCatalogue(s.dir)
		s.must(err)
		return catalogue.Find(id)
	}
	s.must(s.Reload(t.Context(), admin, "a"))
	s.must(s.Finalize(admin))
	s.must(s.Reload(t.Context(), admin, "a"))
	small = 10
	s.wantRefusal(s.Reload(t.Context(), admin, "a"), refusal.Invalid, `was "small" for 30 points`)
}

func TestFinalScoresOutlastAChangeOfPoints(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour)+"scoreboard_type: score\nscore_rule: best-submission\n")
	s.submit("red", "a", time.Minute, "WA:30")
	s.submit("red", "a", 2*time.Minute, "AC")
	s.settle()
	s.must(s.Finalize(admin))
	// With a maximum of 30, the first submission has full marks and the second does not count.
	s.Load = func(id string) (*problems.Problem, error) {
		s.write("problems.yaml", `problems:
  - {id: a, groups: [{name: all, points: 30}], tests: [{group: all, input: 1, answer: 1}]}
`)
		catalogue, err := problems.LoadCatalogue(s.dir)
		s.must(err)
		return catalogue.Find(id)
	}
	s.wantRefusal(s.Reload(t.Context(), admin, "a"), refusal.Invalid, "the score of team red on problem a was 100")
}
