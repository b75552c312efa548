package web

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// everything is each reply that the asker can get without a stream, with its headers, by path.
func (s *site) everything(asker string) map[string]string {
	paths := []string{api + "/event-feed?stream=false", "/submissions?verdict=AC", "/submissions?team=alpha"}
	for _, p := range permissions() {
		if path, isGet := strings.CutPrefix(p.line, "GET "); isGet && !strings.Contains(path, "/event") {
			paths = append(paths, path)
		}
	}
	for id := range s.State().Submissions {
		for _, path := range []string{
			"/submissions/%d", "/submissions/%d?attempt=2", api + "/submissions/%d", api + "/submissions/%d/report",
			api + "/judgements?submission_id=%d", api + "/judgements/%d-1", api + "/judgements/%d-3",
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

var anyVerdict = []problems.Verdict{problems.AC, problems.AC, problems.WA, problems.WA, problems.WA, problems.TLE, problems.CE, problems.JE}

func TestFrozenVerdictsReachNobodyElse(t *testing.T) {
	t.Parallel()
	engine := newEngine(t)
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			var seen [2]sightings
			for world := range seen {
				simulate(t, engine, []string{passFail, points}[seed%2], func(s *site) {
					seen[world] = playFrozen(s, rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, uint64(world+1))))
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
	// frozen is all that the public and Gamma got before the thaw. thawed is the board after it.
	frozen map[string]string
	thawed string
}

// playFrozen plays a contest in which secret decides only the verdicts, and how long they take,
// on what Alpha and Beta submit from the freeze on.
func playFrozen(s *site, shared, secret *rand.Rand) sightings {
	s.begin()
	time.Sleep(pollInterval / 5) // The streams must not look at the very moment of a change.
	seen, streams := map[string]string{}, map[string]*watcher{}
	for _, asker := range []string{public, gamma} {
		for _, path := range []string{"/events", api + "/event-feed"} {
			streams[fmt.Sprintf("the stream %s as %q", path, asker)] = s.watch(asker, path)
		}
	}
	look := func(at time.Duration) {
		s.sleepUntil(at)
		for _, asker := range []string{public, gamma} {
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
			s.script.outcomes.Store(source, randomOutcome(shared, anyVerdict[1:]...))
		case team == gamma:
			s.script.outcomes.Store(source, randomOutcome(shared, anyVerdict...))
		default:
			s.script.outcomes.Store(source, randomOutcome(secret, anyVerdict...))
			hidden = append(hidden, source)
		}
		s.submit(team, pick(shared, "sum", "parts"), source)
		if at == freezeAt+5*time.Minute { // Here one contest may still be judging.
			look(at + 1510*time.Millisecond)
		}
	}
	s.sleepUntil(length)
	for _, source := range hidden {
		s.script.outcomes.Store(source, randomOutcome(secret, anyVerdict...))
	}
	for i, submission := range s.State().Submissions {
		if submission.Team != gamma && s.State().IsFrozen(submission) && secret.IntN(3) == 0 {
			s.sleepUntil(length + time.Duration(i)*20*time.Second)
			check(s.t, s.Decide(s.account(referee), s.rejudge(contest.Filter{Submission: submission.ID}), pick(secret, store.Applied, store.Discarded)))
		}
	}
	look(2 * length)
	for what, stream := range streams {
		if seen[what] = stream.text(); !slices.ContainsFunc([]string{`"type":"judgements"`, `"board":`}, func(part string) bool { return strings.Count(seen[what], part) > 3 }) {
			s.t.Errorf("%s did not follow the contest:\n%s", what, seen[what])
		}
	}
	check(s.t, s.Thaw(s.account(admin)))
	return sightings{seen, s.get(public, "/scoreboard.csv").Body.String()}
}

func TestThePublicBoardStaysFrozenInTheJurysBrowser(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *site) {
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
