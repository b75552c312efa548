package web

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (s *testSite) expectWithout(asker, path string, parts ...string) {
	s.t.Helper()
	text := s.expect(s.get(asker, path), 200)
	for _, part := range parts {
		if strings.Contains(text, part) {
			s.t.Errorf("%s as %q has %q:\n%s", path, asker, part, text)
		}
	}
}

// withGroups opens a copy of the contest in which Alpha and Beta are in one group, and Gamma is in another.
func (s *testSite) withGroups() *testSite {
	options := s.Options
	options.Dir = s.t.TempDir()
	accounts := string(must(os.ReadFile(filepath.Join(s.Dir, folder.AccountsFile))))
	accounts = strings.NewReplacer(
		"Team Alpha", "Team Alpha, group: north, organization: Uni",
		"Team Beta", "Team Beta, group: north, organization: College",
		"Team Gamma", "Team Gamma, group: a-group-with-a-very-long-name",
	).Replace(accounts)
	check(s.t, os.WriteFile(filepath.Join(options.Dir, folder.AccountsFile), []byte(accounts), 0o600))
	return open(s.t, options)
}

func (s *testSite) expectAwards(asker, want string) {
	s.t.Helper()
	var awards []clics.Award
	check(s.t, json.Unmarshal(s.get(asker, api+"/awards").Body.Bytes(), &awards))
	var got []string
	for _, award := range awards {
		if !clics.IsID(award.ID) {
			s.t.Errorf("%q cannot be an id", award.ID)
		}
		if len(award.TeamIDs) > 0 {
			got = append(got, fmt.Sprint(award.Citation, " ", award.TeamIDs))
		}
	}
	if text := strings.Join(got, "; "); text != want {
		s.t.Errorf("%q gets the awards\n%s\nand not\n%s", asker, text, want)
	}
}

func TestAwardsFollowTheViewersBoard(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s = s.withGroups()
		s.begin()
		s.expectAwards(admin, "")
		for _, team := range []string{alpha, beta} {
			s.submit(team, "sum", "AC")
			s.settle()
			time.Sleep(time.Second) // Settling may take no time, and simultaneous solves are both first.
		}
		s.sleepUntil(freezeAt)
		s.submit(gamma, "sum", "AC")
		s.submit(gamma, "parts", "AC")
		s.settle()
		s.expectAwards(public, "Contest winner [alpha beta]; First to solve problem A [alpha]; Winner of north [alpha beta]")
		s.expectAwards(admin, "Contest winner [gamma]; First to solve problem A [alpha]; First to solve problem B [gamma]; "+
			"Winner of north [alpha beta]; Winner of a-group-with-a-very-long-name [gamma]")

		check(s.t, s.SetTeamStatus(s.account(admin), alpha, roster.Guest, ""))
		s.expectAwards(public, "Contest winner [beta]; First to solve problem A [beta]; Winner of north [beta]")
		s.expect(s.get(public, api+"/teams/alpha"), 200, `"hidden":true`)
		s.expect(s.get(public, api+"/awards/group-winner-north"), 200, `["beta"]`)
		s.expect(s.get(public, api+"/scoreboard"), 200, `"rows":[{"rank":1,"team_id":"beta"`)
		s.expectWithout(public, api+"/scoreboard", alpha)
	})
}

func TestATeamThatIsOnNoBoardIsKnownOnlyToItselfAndTheJury(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s = s.withGroups()
		s.begin()
		s.submit(alpha, "sum", "AC")
		s.settle()
		for _, status := range []roster.Status{roster.Removed, roster.Disqualified, roster.Hidden} {
			check(s.t, s.SetTeamStatus(s.account(admin), alpha, status, "why"))
			for _, asker := range []string{public, beta} {
				s.expectWithout(asker, api+"/event-feed?stream=false", alpha, "Uni", `"1-1"`)
				s.expect(s.get(asker, api+"/submissions/1"), 404)
			}
			s.expect(s.get(referee, api+"/teams/alpha"), 200, `"hidden":true`)
		}
		s.expect(s.get(alpha, api+"/event-feed?stream=false"), 200, "Team Alpha", `"name":"Uni"`, `"1-1"`)
	})
}

func TestRunsShowNoHiddenTest(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		s.script.outcomes.Store("slow", outcome{verdict: problems.WA, takes: 1500 * time.Millisecond})
		s.submit(alpha, "parts", "slow")
		s.submit(alpha, "sum", "CE")
		s.settle()
		for asker, want := range map[string]int{public: 0, beta: 0, alpha: 1, referee: 3} {
			for _, path := range []string{"/runs", "/runs?judgement_id=1-1", "/event-feed?stream=false"} {
				if got := strings.Count(s.expect(s.get(asker, api+path), 200), `"judgement_id"`); got != want {
					s.t.Errorf("%s as %q has %d runs, want %d", path, asker, got, want)
				}
			}
		}
		s.expect(s.get(referee, api+"/runs/1-1-3"), 200, `"ordinal":3,"judgement_type_id":"WA"`, `"run_time":1.5`)
		s.expectWithout(referee, api+"/runs?judgement_id=1-2", "ordinal")
	})
}

func TestTheContestHasExtraTimeAndNoPractice(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		check(s.t, s.SetExtraTime(s.account(admin), alpha, 5*time.Minute))
		s.expect(s.get(public, api), 200, `"duration":"0:25:00.000","scoreboard_freeze_duration":"0:15:00.000"`)
		s.sleepUntil(2 * length)
		check(s.t, s.Thaw(s.account(admin)))
		files := []clics.File{{Data: must(contest.Zip([]problems.File{file("a.c", "AC")}))}}
		practice := jsonBody(clics.NewSubmission{ProblemID: "sum", Files: files, Practice: true})
		s.expect(s.post(alpha, api+"/submissions", practice), 201)
		s.settle()
		s.expect(s.get(alpha, api+"/submissions/1/report"), 200)
		for _, asker := range []string{alpha, admin} {
			s.expectWithout(asker, api+"/event-feed?stream=false", "language_id", "submission_id", "judgement_id")
		}
	})
}

func TestAnAdminPatchesTheStartAndTheThaw(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		send := func(b body) reply { return s.serve(s.request(admin, "PATCH "+api, b)) }
		set := func(name string, in time.Duration) reply {
			return send(patch(fmt.Sprintf("%q:%q", name, time.Now().Add(in).Format(time.RFC3339))))
		}
		s.expect(s.get(admin, api+"/access"), 200, `["contest_start","contest_thaw"]`)
		s.expectWithout(referee, api+"/access", "contest_start")
		for b, want := range map[body]string{
			{data: `[`}: "one JSON object",
			{data: `{"id":"other","start_time":null}`}:                                    "must name this contest",
			patch(`"name":"New"`):                                                         "either start_time or",
			patch(`"start_time":null,"duration":"1:00:00"`):                               "no more",
			patch(`"start_time":"noon"`):                                                  "not a time",
			patch(`"start_time":"9000-01-01T00:00:00Z"`):                                  "ten years",
			patch(`"scoreboard_thaw_time":null`):                                          "cannot be null",
			patch(`"start_time":"2001-01-01T00:00:00Z","countdown_pause_time":"0:01:00"`): "paused countdown",
		} {
			s.expect(send(b), 400, want)
		}
		s.expect(send(patch(`"start_time":"0001-01-01T00:00:00Z"`)), 403, "at least 30s")
		s.expect(set("start_time", 29*time.Second), 403, "at least 30s")
		s.expect(set("start_time", time.Hour), 200, `"start_time":"2000-01-01T01:00:00.000Z"`)
		s.expect(send(patch(`"start_time":null,"countdown_pause_time":"0:03:00"`)), 200, `"start_time":null`)
		s.expect(set("start_time", time.Minute), 200)
		s.expect(s.fork().get(public, api), 200, `"start_time":"2000-01-01T00:01:00.000Z"`)
		time.Sleep(31 * time.Second)
		s.expect(set("start_time", time.Hour), 403, "starts within 30s")
		s.sleepUntil(time.Minute)
		s.expect(set("start_time", time.Hour), 403, "is running")
		s.expect(set("scoreboard_thaw_time", 0), 403, "is running")
		s.sleepUntil(length + time.Minute)
		s.expect(set("scoreboard_thaw_time", time.Second), 403, "cannot plan")
		s.expect(set("scoreboard_thaw_time", -2*time.Minute), 403, "ended at")
		s.expect(set("scoreboard_thaw_time", -time.Second), 200, `"scoreboard_thaw_time":"2000-01-01T00:22:00.000Z"`)
		s.expect(set("scoreboard_thaw_time", 0), 403, "not frozen")
	})
}

// subtaskJudge accepts only the group that the source names.
type subtaskJudge struct{ script }

func (*subtaskJudge) Judge(_ context.Context, job judge.Job, _ func(judge.Event)) (judge.Report, error) {
	report := judge.Report{Verdict: problems.WA, MaxScore: 100}
	for name, worth := range map[string]float64{"small": 30, "large": 70} {
		group := judge.GroupResult{Name: name, Verdict: problems.WA, MaxScore: worth}
		if name == string(job.Submission.Files[0].Data) {
			group.Verdict = problems.AC
			group.Score = worth
			report.Score = worth
		}
		report.Groups = append(report.Groups, group)
	}
	return report, nil
}

func TestTheFeedCarriesTheBestOfEachSubtask(t *testing.T) {
	engine := newEngine(t)
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t, engine, &subtaskJudge{}, points)
		s.begin()
		s.submit(alpha, "parts", "small")
		s.submit(alpha, "parts", "large")
		s.settle()
		s.expect(s.get(public, api+"/scoreboard"), 200, `"team_id":"alpha","score":{"score":100`)
		s.checkFeed("with two subtasks", public, s.wholeFeed(public))
	})
}

func TestACorrectionReachesAConnectedClient(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		first := must(s.Clarify(s.account(referee), store.Clarification{Text: "At nine."}))
		stream := s.watch(public, api+"/event-feed")
		time.Sleep(pollInterval / 2)
		check(s.t, s.Correct(s.account(referee), first.ID, "At ten.", contest.SeenAll))
		time.Sleep(pollInterval)
		held := replica{}.apply(s.t, stream.text())[clics.Clarifications]
		if !strings.Contains(held["1"], "Withdrawn") || !strings.Contains(held["2"], "At ten.") {
			s.t.Errorf("the client holds %v", held)
		}
	})
}
