package contest

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// testdata/version1 was written by the first version of the database, and stands for the contests that
// people have kept since. It is never regenerated or edited: if this test fails, mend the code or
// add a migration. A later version of the database gets a folder of its own beside it.
func TestAContestOfVersion1OpensWhole(t *testing.T) {
	t.Parallel()
	s := stageIn(t, t.TempDir())
	s.must(os.CopyFS(s.dir, os.DirFS("testdata/version1")))
	s.restart()
	state := s.State()

	s.wantClock(Ended, true, 330*time.Minute, 90*time.Minute)
	s.wantBoard("", "blue 1/30*, red 1/40*?, green 1/250")
	s.wantBoard("admin", "red 2/350*, blue 1/30*, green 1/250")
	for i, history := range []string{"[WA] WA", "JE [AC]", "WA [AC]", "[CE]", "JE JE [JE]", "[AC]", "WA [AC]"} {
		s.wantHistory(i+1, history)
	}
	s.wantPreview(1, "0 same, 3: WA to AC, 7: WA to AC")
	second, ignored, failed := state.Submission(2), state.Submission(5), state.Submission(2).Judgements[0]
	for _, c := range [][2]string{
		{fmt.Sprintln(second.Team, second.Problem, second.Language, second.At.UTC()), "red a c 2024-03-02 09:20:01.234 +0000 UTC\n"},
		{fmt.Sprintln(len(state.Submissions), ignored.Ignored, failed.Final, failed.Failure), "7 true false the sandbox did not start\n"},
		{fmt.Sprintln(state.Rejudges[0].Status, state.Rejudges[1].Status, state.Rejudges[1].Subject), "applied discarded submission 1\n"},
		{fmt.Sprintln(len(state.Actions), state.Actions[0].Actor, state.Actions[0].Text), "12 admin extended the contest by 0:30:00\n"},
		{state.Account("green").Name, "Grün & Söhne"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	checkVersion1Details(s)
	checkVersion1Logins(s)

	// It also carries on.
	s.must(s.Reveal(admin))
	s.must(s.Reveal(admin))
	s.must(s.Finalize(admin))
	s.wantRecorded()
	s.wantBoard("", "red 2/350*, blue 1/30*, green 1/250")
}

func checkVersion1Details(s *stage) {
	ctx, jury := s.t.Context(), s.View(admin)
	if files, err := s.Files(ctx, jury, 6); err != nil || len(files) != 2 || files[1].Name != "one.h" || string(files[1].Data) != "#define ONE \"1\" // \xe9\r\n" {
		s.t.Errorf("got the files %q and %v", files, err)
	}
	wrong, err := s.Report(ctx, jury, 1, 0)
	if err != nil || wrong.Limits.Time != 2*time.Second || len(wrong.Tests) != 1 || wrong.Tests[0].Verdict != problems.WA || wrong.Tests[0].Difference == nil {
		s.t.Errorf("got the report %+v and %v", wrong, err)
	}
	if broken, err := s.Report(ctx, jury, 4, 0); err != nil || broken.Message == "" {
		s.t.Errorf("got %+v and %v, want the compiler's message", broken, err)
	}
	got := jury.ShownClarifications()
	for i := range got {
		got[i].At = time.Time{}
	}
	if !slices.Equal(got, []store.Clarification{
		{ID: 1, From: "blue", Problem: "b", Text: "Is the answer right?"},
		{ID: 2, To: "blue", ReplyTo: 1, Problem: "b", Text: "We are looking."},
		{ID: 3, Text: "B is mended."},
	}) {
		s.t.Errorf("got the clarifications %+v", got)
	}
}

func checkVersion1Logins(s *stage) {
	s.wantLogin("red", "red-password", true)
	s.wantLogin("green", "75bh-fe46-m2qk", true)
	s.wantLogin("blue", "48yx-54qw-wthq", true)
	s.wantLogin("blue", "blue-password", false)
	// The session has expired since, so only its record can be checked.
	if session := s.Sessions.Find("RPQZFZUFPUB7JWPA7K2CAFOK4H"); session.Username != "red" {
		s.t.Errorf("got the session %+v", session)
	}
}
