package contest

import (
	"slices"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

func TestATeamLeavesTheBoardAndComesBack(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.submit("red", "a", time.Minute, "AC")
	s.submit("blue", "a", 2*time.Minute, "AC")
	s.settle()
	token := s.StartSession(s.State().Account("red"))
	s.wantRefusal(s.SetTeamStatus(admin, "red", roster.Disqualified, ""), refusal.Invalid, "give a reason")
	s.wantRefusal(s.SetTeamStatus(admin, "green", roster.Hidden, ""), refusal.NotFound, "no team")
	for status, want := range map[roster.Status]string{
		roster.Hidden: "", roster.Disqualified: "disqualified: Copied", roster.Removed: "has been removed",
	} {
		s.must(s.SetTeamStatus(admin, "red", status, "Copied"))
		s.wantRecorded()
		s.wantBoard("admin", "blue 1/2*")
		if err := s.submitNow("red"); want == "" {
			s.must(err)
			s.settle()
		} else {
			s.wantRefusal(err, refusal.Forbidden, want)
		}
		if loggedIn := s.Session(token).Username != ""; loggedIn == (status == roster.Removed) {
			t.Errorf("%s: logged in: %t", status, loggedIn)
		}
	}
	s.edit(folder.AccountsFile, "red-password", "new-password")
	s.restart()
	s.wantBoard("admin", "blue 1/2*")
	s.must(s.SetTeamStatus(admin, "red", roster.Ranked, ""))
	s.wantBoard("admin", "red 1/1*, blue 1/2")
}

func TestANewNameHoldsUntilTheFileGivesAnother(t *testing.T) {
	s := newStage(t, "")
	wantName := func(want string) {
		t.Helper()
		s.restart()
		if got := s.State().TeamName("red"); got != want {
			t.Errorf("the name is %q, want %q", got, want)
		}
	}
	s.wantRefusal(s.RenameTeam(admin, "red", " BLUE"), refusal.Conflict, "blue already has the name")
	s.wantRefusal(s.RenameTeam(admin, "red", "a\x1b[2J"), refusal.Invalid, "not usable")
	s.must(s.RenameTeam(admin, "red", " Night  Owls "))
	s.edit(folder.AccountsFile, "red-password", "new-password")
	wantName("Night Owls")
	s.edit(folder.AccountsFile, "new-password", "new-password, name: Larks")
	wantName("Larks")
}

func TestTheTeamsOfAnUnrankedGroupAreGuests(t *testing.T) {
	s := newStage(t, "# groups\n")
	s.edit(folder.ConfigFile, "# groups", "unranked_groups: [old hands]")
	s.wantRefusal(s.reopen(), refusal.Invalid, `there is no group "old hands"`)
	s.edit(folder.AccountsFile, "red-password", "red-password, group: Old Hands")
	s.restart()
	if red, blue := s.State().Team("red"), s.State().Team("blue"); red.Status != roster.Guest || blue.Status != roster.Ranked {
		t.Errorf("got %+v and %+v", red, blue)
	}
}

func TestAFilterFindsTeamsByName(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.submit("red", "a", 0, "WA")
	s.submit("blue", "a", 0, "WA")
	s.must(s.RenameTeam(admin, "red", "Öwls"))
	s.must(s.RenameTeam(admin, "blue", "Night Öwls"))
	for text, want := range map[string][]int{"öwls": {1}, "WLS": {1, 2}, "night": {2}, "Blue": {2}, "larks": nil} {
		var got []int
		matches := s.State().Select(Filter{Team: text + " "})
		for _, submission := range s.State().Submissions {
			if matches(submission) {
				got = append(got, submission.ID)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q selects %v, want %v", text, got, want)
		}
	}
}

func TestALateTeamGetsACategory(t *testing.T) {
	s := newStage(t, "# groups\n")
	s.edit(folder.ConfigFile, "# groups", "unranked_groups: [Guests]")
	s.edit(folder.AccountsFile, "red-password", "red-password, group: Guests, organization: Hall")
	s.restart()
	s.must(errorOf(s.AddTeam(admin, "late", "")))
	s.wantRefusal(s.PlaceTeam(admin, "late", "Juniors", ""), refusal.Invalid, "no such category")
	s.must(s.PlaceTeam(admin, "late", "Guests", "Hall"))
	s.wantRecorded()
	rows := s.View(admin).GroupBoard("Guests").Rows
	if len(rows) != 2 || rows[0].Team.ID != "late" || !rows[0].Team.Guest || rows[0].Team.Organization != "Hall" {
		t.Errorf("the category's board is %+v", rows)
	}
}
