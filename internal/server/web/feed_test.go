package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestTheFeedGivesTheLiveBoard(t *testing.T) {
	t.Parallel()
	engine := newEngine(t)
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, engine, []string{passFail, points}[seed%2], func(s *site) { followFeeds(s, rand.New(rand.NewPCG(seed, 0))) })
		})
	}
}

func followFeeds(s *site, random *rand.Rand) {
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
		lines := strings.Split(strings.TrimSpace(feed.text()), "\n")
		if last := lines[len(lines)-1]; !feed.hasEnded() || !strings.Contains(last, `"end_of_updates":"`) {
			s.t.Errorf("the feed of %q does not end with the end of updates: %s", asker, last)
		}
	}
}

// checkFeed compares the board of a feed with the asker's, and checks that no event refers to an unknown object.
func (s *site) checkFeed(when, asker, text string) {
	feed, err := clics.ReadFeed("feed", strings.NewReader(text))
	check(s.t, err)
	got, _ := feed.Standings(false)
	want := s.View(s.account(asker)).Board()
	for i := 0; !want.Scored && i < len(want.Problems); i++ {
		want.Problems[i].MaxScore = 0 // It means nothing without points, and the API leaves it out.
	}
	if !reflect.DeepEqual(got, want) {
		s.t.Fatalf("%s, the feed of %q gives\n%+v\nand the board is\n%+v", when, asker, got, want)
	}
	s.expect(s.get(asker, api+"/scoreboard"), 200, string(must(json.Marshal(clics.RowsOf(got)))))
	known := map[objectKey]bool{}
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }) {
		var event struct {
			Type clics.Kind
			ID   string
			Data *struct {
				Team       string `json:"team_id"`
				Problem    string `json:"problem_id"`
				Language   string `json:"language_id"`
				Submission string `json:"submission_id"`
			}
		}
		check(s.t, json.Unmarshal([]byte(line), &event))
		if known[objectKey{event.Type, event.ID}] = event.Data != nil; event.Data == nil {
			continue
		}
		d := event.Data
		for _, other := range []objectKey{{clics.Teams, d.Team}, {clics.Problems, d.Problem}, {clics.Languages, d.Language}, {clics.Submissions, d.Submission}} {
			if other.id != "" && !known[other] {
				s.t.Fatalf("%s, the feed of %q refers to the unknown %v: %s", when, asker, other, line)
			}
		}
	}
}

func TestTheFeedRefusesAToken(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *site) {
		s.expect(s.get(public, api+"/event-feed?since_token=1"), 400, "from the beginning")
	})
}
