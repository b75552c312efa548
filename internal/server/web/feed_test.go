package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestTheFeedGivesTheLiveBoard(t *testing.T) {
	t.Parallel()
	engine := newEngine(t)
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, engine, []string{passFail, points}[seed%2], func(s *testSite) { followFeeds(s, rand.New(rand.NewPCG(seed, 0))) })
		})
	}
}

func followFeeds(s *testSite, random *rand.Rand) {
	feeds := map[string]*watcher{public: s.watch(public, api+"/event-feed"), admin: s.watch(admin, api+"/event-feed")}
	compare := func(when string) {
		s.settle()
		time.Sleep(2 * pollInterval)
		for asker, feed := range feeds {
			s.checkFeed(when+", followed", asker, feed.text())
			s.checkFeed(when+", read afresh", asker, s.get(asker, api+"/event-feed?stream=false").Body.String())
		}
	}
	compare("before the start")
	s.begin()
	must(s.AddTeam(s.account(admin), "delta", "Team Delta"))
	var sources []string
	rejudge := func(verdicts ...problems.Verdict) {
		for _, source := range sources {
			s.script.outcomes.Store(source, randomOutcome(random, verdicts...))
		}
		id := s.rejudge(contest.Filter{})
		compare("with a rejudge open")
		check(s.t, s.Decide(s.account(referee), id, store.Applied))
		compare("after a rejudge")
	}
	for at := time.Minute; at < length-2*time.Minute; at += time.Minute {
		s.sleepUntil(at)
		sources = append(sources, at.String())
		s.script.outcomes.Store(at.String(), randomOutcome(random, anyVerdict...))
		s.submit(pick(random, alpha, beta, gamma, "delta"), pick(random, "sum", "parts"), at.String())
		compare("after a submission")
		if len(sources)%3 == 0 {
			id := 1 + random.IntN(len(sources)/2)
			check(s.t, s.Ignore(s.account(referee), id, !s.State().Submission(id).Ignored))
			compare("after an ignore")
		}
		if at == freezeAt/2 {
			rejudge(anyVerdict...)
		}
	}
	s.sleepUntil(length)
	rejudge(problems.AC, problems.WA, problems.WA, problems.CE)
	for _, step := range []func(store.Account) error{s.Reveal, s.Finalize, s.Thaw} {
		if feeds[public].hasEnded() {
			s.t.Error("the feed ended before the thaw")
		}
		check(s.t, step(s.account(admin)))
		compare("after " + s.State().Actions[len(s.State().Actions)-1].Text)
	}
	for asker, feed := range feeds {
		replica{}.apply(s.t, feed.text())
		lines := strings.Split(strings.TrimSpace(feed.text()), "\n")
		if last := lines[len(lines)-1]; !feed.hasEnded() || !strings.Contains(last, `"end_of_updates":"`) {
			s.t.Errorf("the feed of %q does not end with the end of updates: %s", asker, last)
		}
	}
}

// checkFeed compares the board of a feed with the ranked teams of the asker's.
func (s *testSite) checkFeed(when, asker, text string) {
	feed, err := clics.ReadFeed("feed", strings.NewReader(text))
	check(s.t, err)
	b, _ := feed.Standings(false)
	got := string(must(json.Marshal(clics.RowsOf(b))))
	if want := string(must(json.Marshal(clics.RowsOf(s.View(s.account(asker)).Board())))); got != want {
		s.t.Fatalf("%s, the feed of %q gives\n%s\nand the board is\n%s", when, asker, got, want)
	}
	s.expect(s.get(asker, api+"/scoreboard"), 200, got)
}

// replica is what a client holds: the JSON of each object, by kind and id.
type replica map[clics.Kind]map[string]string

// references are the ids in an object.
type references struct {
	ID           string
	Team         string   `json:"team_id"`
	Teams        []string `json:"team_ids"`
	Organization string   `json:"organization_id"`
	Problem      string   `json:"problem_id"`
	Language     string   `json:"language_id"`
	Submission   string   `json:"submission_id"`
	Judgement    string   `json:"judgement_id"`
}

func referencesIn(t *testing.T, object string) (r references) {
	check(t, json.Unmarshal([]byte(object), &r))
	return r
}

// apply takes events. It fails at one that refers to an unknown object, or deletes one that another refers to.
func (r replica) apply(t *testing.T, events string) replica {
	for line := range strings.Lines(events) {
		if line == "\n" {
			continue
		}
		var event clics.Event
		check(t, json.Unmarshal([]byte(line), &event))
		switch {
		case event.Type == clics.ContestKind || event.Type == clics.StateKind:
			r[event.Type] = map[string]string{"": string(event.Data)}
		case event.ID == nil:
			r.replace(t, event.Type, event.Data)
		case string(event.Data) != "null":
			r.put(t, event.Type, string(event.Data))
		default:
			delete(r[event.Type], *event.ID)
			for _, objects := range r {
				for _, object := range objects {
					if strings.Contains(object, `"`+*event.ID+`"`) {
						r.checkReferences(t, object)
					}
				}
			}
		}
	}
	return r
}

func (r replica) replace(t *testing.T, kind clics.Kind, list []byte) {
	var objects []json.RawMessage
	check(t, json.Unmarshal(list, &objects))
	r[kind] = map[string]string{}
	for _, object := range objects {
		r.put(t, kind, string(object))
	}
}

func (r replica) put(t *testing.T, kind clics.Kind, object string) {
	r[kind][r.checkReferences(t, object)] = object
}

// checkReferences returns the object's id.
func (r replica) checkReferences(t *testing.T, object string) string {
	to := referencesIn(t, object)
	for kind, ids := range map[clics.Kind][]string{
		clics.Teams: append(to.Teams, to.Team), clics.Organizations: {to.Organization}, clics.Problems: {to.Problem},
		clics.Languages: {to.Language}, clics.Submissions: {to.Submission}, clics.Judgements: {to.Judgement},
	} {
		for _, id := range ids {
			if id != "" && r[kind][id] == "" {
				t.Fatalf("%q is not among the %s, but the client has %s", id, kind, object)
			}
		}
	}
	return to.ID
}

func (s *testSite) wholeFeed(asker string) string {
	return s.expect(s.get(asker, api+"/event-feed?stream=false"), 200)
}

func TestAClientThatReconnectsDropsAnIgnoredSubmission(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		s.submit(alpha, "sum", "AC")
		s.settle()
		saved := s.wholeFeed(admin)
		check(s.t, s.Ignore(s.account(referee), 1, true))
		saved += s.wholeFeed(admin)
		s.checkFeed("after reconnecting", admin, saved)
		held := replica{}.apply(s.t, saved)
		if len(held[clics.Submissions])+len(held[clics.Judgements])+len(held[clics.Runs]) > 0 ||
			!strings.Contains(held[clics.Awards]["winner"], `"team_ids":[]`) {
			s.t.Errorf("the client still holds %v", held)
		}
	})
}

func TestALargeCollectionIsSplitAndStillReplaces(t *testing.T) {
	var groups []clics.Group
	for i := range maxEventObjects + 2 {
		groups = append(groups, clics.Group{ID: fmt.Sprint(i)})
	}
	f := &feed{}
	sendCollection(f, clics.Groups, groups)
	held := replica{clics.Groups: {"stale": "{}"}}.apply(t, f.out.String())[clics.Groups]
	if lines := strings.Count(f.out.String(), "\n"); lines != 3 || len(held) != len(groups) || held["stale"] != "" {
		t.Errorf("%d events left the client with %d of %d groups", lines, len(held), len(groups))
	}
}

// follower is one account with two clients: one that stays connected, and one that reconnects each time.
type follower struct {
	asker               string
	stream              *watcher
	read                int
	stayed, reconnected replica
}

func (f *follower) check(s *testSite, when string) {
	text := f.stream.text()
	f.stayed.apply(s.t, text[f.read:])
	f.read = len(text)
	opening := s.wholeFeed(f.asker)
	fresh := replica{}.apply(s.t, opening)
	f.reconnected.apply(s.t, opening)
	for kind, want := range fresh {
		if !maps.Equal(f.stayed[kind], want) || !maps.Equal(f.reconnected[kind], want) {
			s.t.Fatalf("%s, the %s of %q differ:\nfresh %v\nstayed %v\nreconnected %v", when, kind, f.asker, want,
				f.stayed[kind], f.reconnected[kind])
		}
	}
	if f.asker != alpha { // A team's feed has its own frozen verdicts, and its board does not.
		s.checkFeed(when, f.asker, text)
	}
}

// juryActions are drawn at random, so the contest may refuse them.
func juryActions(s *testSite, random *rand.Rand) map[string]func() error {
	boss := s.account(admin)
	team := func() string { return pick(random, alpha, beta, gamma) }
	submission := func() int { return 1 + random.IntN(len(s.State().Submissions)) }
	minutes := func(n int) time.Duration { return time.Duration(random.IntN(n)) * time.Minute }
	return map[string]func() error{
		"rename":   func() error { return s.RenameTeam(boss, team(), fmt.Sprint("Team ", random.Int())) },
		"status":   func() error { return s.SetTeamStatus(boss, team(), pick(random, roster.Statuses...), "why") },
		"restore":  func() error { return s.SetTeamStatus(boss, team(), roster.Ranked, "") },
		"ignore":   func() error { return s.Ignore(boss, submission(), random.IntN(2) == 0) },
		"overrule": func() error { return s.Overrule(boss, submission(), pick(random, problems.AC, problems.WA), 40, "why") },
		"withdraw": func() error {
			return s.WithdrawOverrule(boss, 1+slices.IndexFunc(s.State().Submissions, (*store.Submission).IsOverruled))
		},
		"outage":        func() error { return s.RemoveOutage(boss, minutes(8), time.Minute+minutes(5)) },
		"count a break": func() error { return s.DecideBreak(boss, len(s.State().Breaks), store.BreakCounted) },
		"pause": func() error {
			if s.View(boss).Paused() {
				return s.Resume(boss)
			}
			return s.Pause(boss)
		},
		"extra time": func() error { return s.SetExtraTime(boss, team(), minutes(6)) },
		"extend":     func() error { return s.Extend(boss, minutes(7)-4*time.Minute) },
		"announce": func() error {
			_, err := s.Clarify(boss, store.Clarification{To: pick(random, "", alpha), Problem: "sum", Text: "Note."})
			return err
		},
	}
}

func TestAllClientsAgreeWhateverTheJuryDoes(t *testing.T) {
	t.Parallel()
	engine := newEngine(t)
	succeeded := map[string]bool{}
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, engine, []string{passFail, points}[seed%2], func(s *testSite) {
				playWithFollowers(s, rand.New(rand.NewPCG(seed, 1)), succeeded)
			})
		})
	}
	for name, ever := range succeeded {
		if !ever {
			t.Errorf("the action %q was always refused; change the seeds", name)
		}
	}
}

func checkFollowers(s *testSite, followers []*follower, when string) {
	for _, f := range followers {
		if f.stream == nil || f.stream.hasEnded() { // The team was removed, or the results were final.
			f.stream = s.watch(f.asker, api+"/event-feed")
			f.read = 0
		}
	}
	s.settle()
	time.Sleep(2*pollInterval + time.Millisecond)
	for _, f := range followers {
		if !s.State().IsLockedOut(s.account(f.asker)) {
			f.check(s, when)
		}
	}
}

// playWithFollowers plays a contest with random actions of the jury, and notes which of them succeeded.
func playWithFollowers(s *testSite, random *rand.Rand, succeeded map[string]bool) {
	var followers []*follower
	for _, asker := range []string{public, alpha, admin} {
		followers = append(followers, &follower{asker: asker, stayed: replica{}, reconnected: replica{}})
	}
	checkFollowers(s, followers, "before the start")
	s.begin()
	s.submit(alpha, "sum", "WA")
	actions := juryActions(s, random)
	names := slices.Sorted(maps.Keys(actions))
	for range 40 {
		time.Sleep(40 * time.Second)
		if team := pick(random, alpha, beta, gamma); s.View(s.account(team)).CheckPlaying() == nil {
			s.submit(team, pick(random, "sum", "parts"), pick(random, "AC", "WA", "WA", "CE"))
		}
		s.settle() // An action may sleep with a lock held, and simulated time stops while a judge waits for that.
		name := pick(random, names...)
		err := actions[name]()
		succeeded[name] = succeeded[name] || err == nil
		checkFollowers(s, followers, "after "+name)
	}
	boss := s.account(admin)
	if s.View(boss).Phase() == contest.Running {
		check(s.t, s.End(boss))
	}
	check(s.t, s.Finalize(boss))
	checkFollowers(s, followers, "after finalizing")
	if s.View(boss).Frozen() {
		check(s.t, s.Thaw(boss))
	}
	checkFollowers(s, followers, "after the thaw")
	check(s.t, s.Reopen(boss, "an appeal"))
	check(s.t, s.Overrule(boss, 1, problems.AC, 100, "upheld"))
	checkFollowers(s, followers, "after reopening")
}

func TestTheFeedRefusesAToken(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.expect(s.get(public, api+"/event-feed?since_token=1"), 400, "from the beginning")
	})
}
