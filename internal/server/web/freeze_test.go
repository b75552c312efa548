package web

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// everything is each reply that the asker can get without a stream, with its headers, by path.
func (s *testSite) everything(asker string) map[string]string {
	paths := []string{
		api + "/event-feed?stream=false", "/submissions?verdict=AC", "/submissions?team=alpha",
		"/balloons?all", "/printouts?all",
	}
	for _, p := range s.View(s.account(asker)).ShownProblems() {
		paths = append(paths, "/problems/"+p.ID)
	}
	for _, group := range s.State().Roster.Groups {
		for _, path := range []string{
			"/scoreboard?group=", "/scoreboard/table?group=", "/scoreboard/projector?group=", "/scoreboard.csv?group=",
			"/scoreboard.html?group=", api + "/scoreboard?group_id=", api + "/groups/", api + "/awards/group-winner-",
		} {
			paths = append(paths, path+group.ID)
		}
	}
	for _, organization := range s.State().Roster.Organizations {
		paths = append(paths, api+"/organizations/"+organization.ID)
	}
	for _, p := range s.State().Printouts {
		paths = append(paths, fmt.Sprint("/printouts/", p.ID))
	}
	for _, team := range s.State().Teams {
		paths = append(paths, "/jury/teams/"+team.ID, api+"/teams/"+team.ID)
	}
	for _, p := range permissions() {
		if path, isGet := strings.CutPrefix(p.line, "GET "); isGet && !strings.Contains(path, "/event") {
			paths = append(paths, path)
		}
	}
	for id := range s.State().Submissions {
		for _, path := range []string{
			"/submissions/%d", "/submissions/%d?attempt=2", api + "/submissions/%d", api + "/submissions/%d/report",
			api + "/judgements?submission_id=%d", api + "/judgements/%d-1", api + "/judgements/%d-3",
			"/submissions/%d/edit", api + "/judgements/%d-2", api + "/runs?judgement_id=%d-1", api + "/runs/%d-1-1",
		} {
			paths = append(paths, fmt.Sprintf(path, id+1))
		}
	}
	replies := map[string]string{}
	for _, path := range paths {
		got := s.get(asker, path)
		replies[path] = fmt.Sprint(got.Code, got.Header(), "\n", got.Body)
	}
	return replies
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomOutcome gives up within 20 s, retries included.
func randomOutcome(random *rand.Rand, verdicts ...problems.Verdict) outcome {
	o := outcome{verdict: pick(random, verdicts...), takes: time.Duration(random.IntN(4)) * time.Second}
	if o.verdict == problems.WA {
		o.score = pick(random, 0, 30, 100.0/3)
	}
	return o
}

// outcomeInParts is [randomOutcome] with the subtasks of the problem "parts".
func outcomeInParts(random *rand.Rand, verdicts ...problems.Verdict) outcome {
	o := randomOutcome(random, verdicts...)
	if o.verdict == problems.WA {
		o.groups = []judge.GroupResult{
			{Name: "small", Verdict: problems.WA, Score: pick(random, 0.0, 30), MaxScore: 30},
			{Name: "large", Verdict: problems.WA, Score: pick(random, 0, 35, 100.0/3), MaxScore: 70},
		}
		o.score = o.groups[0].Score + o.groups[1].Score
	}
	return o
}

var anyVerdict = []problems.Verdict{problems.AC, problems.AC, problems.WA, problems.WA, problems.WA, problems.TLE, problems.CE, problems.JE}

func TestFrozenVerdictsReachNobodyElse(t *testing.T) {
	t.Parallel()
	engine := newEngine(t)
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			var seen [2]sightings
			for world := range seen {
				simulate(t, engine, []string{passFail, points}[seed%2], func(s *testSite) {
					shared := rand.New(rand.NewPCG(seed, 0))
					secret := rand.New(rand.NewPCG(seed, uint64(world+1)))
					seen[world] = playFrozen(withRoom(s), shared, secret)
				})
			}
			for what, text := range seen[0].frozen {
				if other := seen[1].frozen[what]; other != text {
					t.Fatalf("%s depends on a frozen verdict:\n%s\n\n%s", what, text, other)
				}
			}
			if seen[0].thawed == seen[1].thawed {
				t.Error("the two contests end alike, so they prove nothing; change the seed")
			}
		})
	}
}

type sightings struct {
	// frozen is all that the outsiders got before the thaw. thawed is the board after it.
	frozen map[string]string
	thawed string
}

// outsiders may learn no frozen verdict of Alpha and Beta.
var outsiders = []string{public, gamma, runner}

// newContent is what some replies must hold at the end of [playFrozen]. Two empty pages would be alike too.
var newContent = []struct{ asker, path, part string }{
	{public, "/scoreboard/projector?group=Seniors", `<td class="pending">`},
	{public, api + "/scoreboard?group_id=Juniors", `"team_id":"alpha"`},
	{public, api + "/awards/group-winner-Juniors", `"team_ids":["`},
	{public, api + "/awards/first-to-solve-sum", `"team_ids":["gamma"]`},
	{public, api + "/organizations", "North"},
	{gamma, api + "/runs", `"judgement_id":"1-1"`},
	{gamma, "/try", "scripted output"},
	{gamma, "/print", "Your printouts"},
	{gamma, "/printouts/1", "our notes"},
	{gamma, "/submissions/1/edit", "AC</textarea>"},
	{runner, "/balloons", "taken by Rae"},
	{runner, "/printouts", "Team Alpha"},
}

// useTheRoom gives Gamma a solve, a balloon, a try and a printout.
func useTheRoom(s *testSite) {
	s.submit(gamma, "sum", "AC")
	s.settle()
	s.expect(s.markBalloon(runner, gamma, 0, "taken"), 303)
	s.expect(s.post(gamma, "/try", form("problem=sum&language=c&source=AC")), 303)
	s.expect(s.post(gamma, "/print", form("text=our+notes")), 303)
}

// handleInSecret lets the jury overrule a frozen submission. If it is Alpha's, Alpha also tries and prints it.
func handleInSecret(s *testSite, secret *rand.Rand, submission *store.Submission, source string) {
	if submission.Team == alpha {
		s.expect(s.post(alpha, "/try", form("problem=sum&language=c"+field("source", source))), 303)
		s.expect(s.post(alpha, "/print", form(fmt.Sprint("submission=", submission.ID))), 303)
		synctest.Wait()
	}
	if secret.IntN(2) == 0 {
		verdict := pick(secret, problems.AC, problems.WA)
		score := pick(secret, 0.0, 100)
		check(s.t, s.Overrule(s.account(referee), submission.ID, verdict, score, "It is "+string(verdict)))
	}
}

// playFrozen plays a contest in which secret decides only the verdicts, the judge's and the jury's, and how long they
// take, on what Alpha and Beta submit from the freeze on.
func playFrozen(s *testSite, shared, secret *rand.Rand) sightings {
	s.begin()
	time.Sleep(pollInterval / 5) // The streams must not look at the very moment of a change.
	useTheRoom(s)
	synctest.Wait()
	seen, streams := map[string]string{}, map[string]*watcher{}
	for _, asker := range outsiders {
		for _, path := range []string{"/events", api + "/event-feed"} {
			streams[fmt.Sprintf("the stream %s as %q", path, asker)] = s.watch(asker, path)
		}
	}
	look := func(at time.Duration) {
		s.sleepUntil(at)
		s.say(referee, store.Clarification{Text: "Keep going."})
		seen[fmt.Sprint("the unread notices at ", at)] = s.expect(s.get(gamma, "/notices"), 200, "1 new announcement")
		for _, asker := range outsiders {
			for path, text := range s.everything(asker) {
				seen[fmt.Sprintf("%s as %q at %s", path, asker, at)] = text
			}
		}
	}
	var hidden []string
	for at := time.Minute; at < length; at += time.Minute {
		s.sleepUntil(at)
		team, source := pick(shared, alpha, beta, alpha, beta, gamma), at.String()
		switch {
		case at < freezeAt: // Few solves, so that the later verdicts matter.
			s.script.outcomes.Store(source, outcomeInParts(shared, anyVerdict[1:]...))
		case team == gamma:
			s.script.outcomes.Store(source, outcomeInParts(shared, anyVerdict...))
		default:
			s.script.outcomes.Store(source, outcomeInParts(secret, anyVerdict...))
			hidden = append(hidden, source)
		}
		s.submit(team, pick(shared, "sum", "parts"), source)
		if at == freezeAt+5*time.Minute { // Here one contest may still be judging.
			look(at + 1510*time.Millisecond)
		}
		if slices.Contains(hidden, source) {
			s.sleepUntil(at + 30*time.Second)
			handleInSecret(s, secret, s.State().Submission(len(s.State().Submissions)), source)
		}
	}
	s.sleepUntil(length)
	for _, source := range hidden {
		s.script.outcomes.Store(source, outcomeInParts(secret, anyVerdict...))
	}
	for i, submission := range s.State().Submissions {
		if submission.Team != gamma && s.State().IsFrozen(submission) && secret.IntN(3) == 0 {
			s.sleepUntil(length + time.Duration(i)*20*time.Second)
			check(s.t, s.Decide(s.account(referee), s.rejudge(contest.Filter{Submission: submission.ID}), pick(secret, store.Applied, store.Discarded)))
		}
	}
	look(2 * length)
	for _, want := range newContent {
		s.expect(s.get(want.asker, want.path), 200, want.part)
	}
	for what, stream := range streams {
		if seen[what] = stream.text(); !slices.ContainsFunc([]string{`"type":"judgements"`, `"board":`}, func(part string) bool { return strings.Count(seen[what], part) > 3 }) {
			s.t.Errorf("%s did not follow the contest:\n%s", what, seen[what])
		}
	}
	check(s.t, s.Thaw(s.account(admin)))
	return sightings{seen, s.get(public, "/scoreboard.csv").Body.String()}
}

func TestThePublicBoardStaysFrozenInTheJurysBrowser(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		prepare(s, contest.Ended)
		table := s.expect(s.get(public, "/scoreboard/table"), 200, `<td class="pending">`)
		for _, path := range []string{"/scoreboard", "/scoreboard/table", "/scoreboard.html", "/jury/reveal"} {
			s.expect(s.get(admin, path), 200, table)
		}
		if text := s.expect(s.get(admin, "/jury/scoreboard"), 200, "frozen for everyone else"); strings.Contains(text, `<td class="pending">`) {
			s.t.Errorf("the jury's board is frozen:\n%s", text)
		}
	})
}
