package web

import (
	"compress/gzip"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	markupText  = `"'></textarea></title><evil x=1>&lt;` + "\u202e"
	controlText = markupText + "\x1b[2J\x00\xff"
)

// parrot puts a program's text in every field of a report that a program can reach.
type parrot struct{ script }

func (*parrot) Judge(context.Context, judge.Job, func(judge.Event)) (judge.Report, error) {
	text := strings.ToValidUTF8(controlText, "")
	return judge.Report{Verdict: problems.WA, Message: text, Notes: []string{text}, Tests: []judge.TestResult{{
		Sample: true, Verdict: problems.WA, Message: text, Input: text, Stderr: text, Difference: &judge.Difference{Output: text, Hint: text},
	}}}, nil
}

func (p *parrot) Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error) {
	report, err := p.Judge(ctx, job, nil)
	return judge.Inspection{Report: report, Output: []byte(controlText), Stderr: controlText}, err
}

// checkAllText fails if any page that the askers can get has users' text raw.
func (s *testSite) checkAllText(askers ...string) {
	s.t.Helper()
	for _, asker := range askers {
		for path, text := range s.everything(asker) {
			if strings.Contains(text, "text/html") {
				s.checkText(path+" as "+asker, text)
			}
		}
	}
}

func (s *testSite) checkText(what, page string) {
	s.t.Helper()
	shown := fieldContents.ReplaceAllString(page, "")
	if strings.Contains(page, "<evil") || strings.ContainsAny(shown, "\x1b\x00\u202e") || !utf8.ValidString(shown) {
		s.t.Errorf("%s has raw text:\n%q", what, page)
	}
}

// fieldContents matches text that is to be edited. That must stay as it was typed, so only its markup is escaped.
var fieldContents = regexp.MustCompile(`<textarea[^<]*</textarea>| value="[^"]*"`)

func TestASourceIsShownInTheNamedEncoding(t *testing.T) {
	check(t, textenc.Configure(textenc.Setting{Encoding: "windows-1253"}))
	t.Cleanup(func() { check(t, textenc.Configure(textenc.Setting{})) })
	engine := newEngine(t)
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t, engine, &parrot{}, passFail)
		s.begin()
		s.expect(s.post(admin, "/jury/accounts", form("username=greek")), 200)
		files := []problems.File{file("a.c", "// \xc3\xe5\xe9\xdc")}
		_, err := s.Submit(s.account("greek"), contest.Upload{At: contest.Now(), Problem: "sum", Files: files})
		check(t, err)
		s.settle()
		s.expect(s.get(admin, "/submissions/1"), 200, "Γειά")
	})
}

func TestUsersTextStaysText(t *testing.T) {
	engine := newEngine(t)
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t, engine, &parrot{}, passFail)
		s.begin()
		const team, name = "007", "=1+1 Müller " + markupText
		added := s.post(admin, "/jury/accounts", form("username="+team+field("name", name)))
		s.checkText("a new team", s.expect(added, 200))
		_, err := s.Submit(s.account(team), contest.Upload{At: contest.Now(), Problem: "sum", Files: []problems.File{file(markupText+".c", "// "+controlText)}})
		check(t, err)
		s.expect(s.post(team, "/clarifications", form(field("text", controlText))), 303)
		s.expect(s.post(admin, "/clarifications", form("reply_to=1"+field("text", controlText))), 303)
		s.settle()
		s.rejudge(contest.Filter{Team: team})
		for _, path := range []string{"/submissions/1", "/submissions", "/clarifications", "/scoreboard", "/jury/scoreboard.html", "/jury/accounts"} {
			s.expect(s.get(admin, path), 200, "&lt;evil", `\u202e`)
		}
		s.checkAllText(public, team, admin)

		rows := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(s.get(public, "/scoreboard.csv").Body.String(), "\ufeff"))).ReadAll())
		if row := rows[1]; !strings.Contains(row[1], team) || !strings.HasPrefix(row[2], "'=1+1 Müller") {
			t.Errorf("the CSV has %q", row)
		}
		if text := s.get(admin, api+"/event-feed?stream=false").Body.String(); strings.ContainsAny(text, "\x1b\x00") || !utf8.ValidString(text) {
			t.Errorf("the feed has raw text:\n%q", text)
		}
	})
}

func TestNamesReasonsAndPrintoutsStayText(t *testing.T) {
	simulate(t, newEngine(t), points, func(plain *testSite) {
		s := withRoom(plain,
			fmt.Sprintf("- {username: delta, password: some-words, type: team, group: %q, organization: %[1]q}",
				markupText),
			fmt.Sprintf("- {username: helper, password: %s, type: staff, name: %q}", passwordOf("helper"), markupText))
		s.Judges = &parrot{}
		s.begin()
		post := func(asker, path, fields string) { s.expect(s.post(asker, path, form(fields)), 303) }
		post(admin, "/jury/teams/alpha/name", field("name", markupText))
		s.submit(alpha, "sum", "AC")
		s.settle()
		post(referee, "/jury/submissions/1/overrule", "verdict=AC"+field("reason", controlText))
		s.expect(s.markBalloon("helper", alpha, 0, "taken"), 303)
		s.expect(s.post(alpha, "/print", printUpload(markupText+".c", "jam "+markupText)), 303)
		s.tryOut("sum", controlText, onInput(controlText))
		post(alpha, "/clarifications", "text=Why")
		post(admin, "/clarifications", "reply_to=1&to=alpha"+field("text", controlText))
		post(admin, "/jury/clarifications/2/correct", field("text", controlText+"!"))
		post(admin, "/jury/teams/beta/status", "status=disqualified"+field("reason", controlText))
		synctest.Wait()
		for asker, paths := range map[string][]string{
			public: {"/scoreboard/projector"},
			alpha:  {"/try", "/print", "/submissions/1"},
			beta:   {"/notices", "/problems/sum"},
			runner: {"/balloons", "/printouts"},
			admin:  {"/jury/teams", "/jury/teams/alpha", "/jury/teams/beta", "/jury/log", "/jury/slips"},
		} {
			for _, path := range paths {
				s.expect(s.get(asker, path), 200, "&lt;evil")
			}
		}
		s.checkAllText(public, alpha, beta, runner, admin)
		for what, refused := range map[string]reply{
			"a reason":   s.post(referee, "/jury/submissions/1/overrule", form(field("reason", controlText))),
			"a status":   s.post(admin, "/jury/teams/alpha/status", form("status=none"+field("reason", controlText))),
			"a name":     s.post(admin, "/jury/teams/gamma/name", form(field("name", markupText))),
			"an outage":  s.post(admin, "/jury/breaks", form(field("from", controlText))),
			"a printout": s.post(beta, "/print", form(field("text", controlText))),
			"an input":   s.post(beta, "/try", form(onInput(controlText))),
			"a balloon":  s.markBalloon(runner, alpha, 0, "taken"),
		} {
			s.checkText("the refusal of "+what, s.expect(refused, refused.Code, "&lt;evil", `role="alert"`))
		}
	})
}

func TestWhatAFormSendsBackStaysText(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		for _, got := range []reply{
			s.get(public, "/login?"+field("next", markupText)),
			s.get(admin, "/submissions?"+field("team", markupText)),
			s.get(public, "/problems/%3Cevil%3E"),
			s.serve(s.login(markupText, "guess", markupText)),
			s.post(alpha, "/submissions", form(field("problem", markupText)+field("language", markupText)+field("source", markupText))),
			s.post(admin, "/clarifications", form(field("to", markupText)+field("text", markupText))),
			s.post(admin, "/jury/accounts", form(field("username", markupText)+field("name", markupText))),
		} {
			if text := got.Body.String(); strings.Contains(text, "<evil") || !strings.Contains(text, "&lt;evil") {
				s.t.Errorf("the text is raw, or lost:\n%s", text)
			}
		}
	})
}

func TestEachQuestionCanBeAnswered(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		must(s.Clarify(s.account(referee), store.Clarification{Text: "Lunch is at noon."}))
		must(s.Clarify(s.account(alpha), store.Clarification{ReplyTo: 1, Text: "Where?"}))
		must(s.Clarify(s.account(beta), store.Clarification{ReplyTo: 1, Text: "What is there?"}))
		s.expect(s.get(referee, "/clarifications"), 200, `name="reply_to" value="2"`, `name="reply_to" value="3"`)
		s.expect(s.post(referee, "/clarifications", form("reply_to=3&to=beta&text=Soup.")), 303)
		s.expect(s.get(referee, "/clarifications"), 200, `name="reply_to" value="2"`)
		s.expect(s.get(beta, "/clarifications"), 200, "Lunch", "Soup")
		for _, asker := range []string{public, alpha} {
			for path, text := range s.everything(asker) {
				if strings.Contains(text, "Soup") || strings.Contains(text, "What is there") {
					s.t.Errorf("%s as %q has what is between Beta and the jury:\n%s", path, asker, text)
				}
			}
		}
	})
}

func TestOlderSubmissionsAreOnFurtherPages(t *testing.T) {
	simulate(t, newEngine(t), "submissions_per_minute: 1000\n", func(s *testSite) {
		check(s.t, s.Start(s.account(admin)))
		for range pageLength + 1 {
			s.submit(alpha, "sum", "AC")
		}
		first := s.expect(s.get(alpha, "/submissions"), 200, ">#2<")
		older := regexp.MustCompile(`href="([^"]+)">Older`).FindStringSubmatch(first)[1]
		if second := s.expect(s.get(alpha, older), 200, ">#1<"); strings.Count(first+second, ">#") != pageLength+1 {
			s.t.Errorf("the pages overlap:\n%s", second)
		}
	})
}

func TestTheBoardIsCompressedAndSentOnlyWhenItHasChanged(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		plain := s.get(public, "/scoreboard")
		r := s.request(public, "GET /scoreboard", body{})
		r.Header.Set("Accept-Encoding", "gzip, br")
		if text := must(io.ReadAll(must(gzip.NewReader(s.serve(r).Body)))); string(text) != plain.Body.String() {
			s.t.Errorf("the compressed board is:\n%s", text)
		}
		r.Header.Set("If-None-Match", plain.Header().Get("ETag"))
		s.expect(s.serve(r), 304)
		s.sleepUntil(freezeAt) // Only the clock has changed.
		s.expect(s.serve(r), 200)
	})
}
