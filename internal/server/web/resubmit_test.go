package web

import (
	"bytes"
	"html"
	"mime/multipart"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// fieldsIn returns what a browser would send of the form for submitting on a page.
func fieldsIn(page string) url.Values {
	fields := url.Values{}
	for _, pattern := range []string{
		`type="hidden" name="(preset_\w+)" value="([^"]*)"`,
		`(?s)<textarea name="(source)"[^>]*>\n(.*?)</textarea>`,
		`<select name="(problem|language)"[^>]*>(?:\s*<option value="[^"]*">[^<]*</option>)*\s*<option value="([^"]*)" selected`,
	} {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
			fields.Set(match[1], strings.ReplaceAll(html.UnescapeString(match[2]), "\n", "\r\n"))
		}
	}
	return fields
}

func formWithFiles(fields url.Values, files ...problems.File) body {
	var b bytes.Buffer
	w := multipart.NewWriter(&b)
	for name := range fields {
		_ = w.WriteField(name, fields.Get(name)) // Writing to memory cannot fail.
	}
	for _, f := range files {
		must(must(w.CreateFormFile("files", f.Name)).Write(f.Data))
	}
	_ = w.Close()
	return body{w.FormDataContentType(), b.String()}
}

// expectLast checks the problem, the language and the only file of the latest submission.
func (s *testSite) expectLast(want string) {
	s.t.Helper()
	last := s.State().Submissions[len(s.State().Submissions)-1]
	sent := must(s.Files(s.t.Context(), s.View(s.account(admin)), last.ID))[0]
	if got := strings.Join([]string{last.Problem, last.Language, sent.Name, string(sent.Data)}, " "); got != want {
		s.t.Errorf("got the submission %q, want %q", got, want)
	}
}

func TestASubmissionCanBeEditedAndItsLanguageIsRemembered(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		check(s.t, s.Start(s.account(admin)))
		s.expect(s.post(alpha, "/submissions", uploadForm(file("mine.py", "\n# </textarea>\r\nprint(1)\n"))), 303)
		s.expect(s.get(alpha, "/submissions/1"), 200, `href="/submissions/1/edit"`)
		fields := fieldsIn(s.expect(s.get(alpha, "/submissions/1/edit"), 200))
		// A chosen file overrides the text and the language, as long as the team has changed neither.
		s.expect(s.post(alpha, "/submissions", formWithFiles(fields, file("other.c", "x"))), 303)
		s.expectLast("sum c other.c x")
		fields.Set("source", fields.Get("source")+"print(2)")
		s.expect(s.post(alpha, "/submissions", formWithFiles(fields, file("other.c", "x"))), 400, "both", "print(2)</textarea>")
		s.expect(s.post(alpha, "/submissions", formWithFiles(fields)), 303)
		s.expectLast("sum python3 mine.py \n# </textarea>\nprint(1)\nprint(2)")

		for team, want := range map[string]string{alpha: "python3", beta: ""} {
			if got := fieldsIn(s.get(team, "/problems/parts").Body.String()).Get("language"); got != want {
				s.t.Errorf("%s starts with the language %q, want %q", team, got, want)
			}
		}
		s.expect(s.post(alpha, "/submissions", uploadForm(file("a.c", "x"), file("a.h", "y"))), 303)
		s.expect(s.get(alpha, "/submissions/4/edit"), 200, "cannot be edited here", `value="c" selected`)
	})
}

func TestARefusedSubmissionKeepsItsSourceAndALateOneIsOfferedPractice(t *testing.T) {
	simulate(t, newEngine(t), points+"max_submission_size: 1KiB\n", func(s *testSite) {
		s.begin()
		long := strings.Repeat("x", 2<<10)
		s.expect(s.post(alpha, "/submissions", form("problem=sum&language=c&source="+long)), 413, long+"</textarea>")
		check(s.t, s.Pause(s.account(admin)))
		s.expect(s.get(alpha, "/submissions"), 200, "<textarea", "cannot submit now: the contest is paused")
		s.expect(s.post(alpha, "/submissions", form("problem=sum&language=c&source=AC")), 403, "AC</textarea>")
		s.expect(s.post(alpha, "/try", form("problem=sum&language=c&source=AC")), 403, "paused", "AC</textarea>")
		check(s.t, s.Resume(s.account(admin)))

		s.sleepUntil(length)
		fields := fieldsIn(s.expect(s.post(alpha, "/submissions", uploadForm(file("late.c", "AC"))), 403, "Submit for practice"))
		fields.Set("practice", "yes")
		s.expect(s.post(alpha, "/submissions", formWithFiles(fields)), 303)
		s.expectLast("sum c late.c AC")
		s.settle()
		for _, asker := range []string{alpha, referee} {
			s.expect(s.get(asker, "/submissions"), 200, "Accepted", ">Practice<")
			s.expect(s.get(asker, "/submissions/1"), 200, "Accepted", ">Practice<")
			s.expectAbsent(s.get(asker, api+"/event-feed?stream=false").Body.String(), `"language_id"`, `"submission_id"`)
		}
		s.expectAbsent(s.expect(s.get(alpha, "/problems"), 200, "0 of 200 points"), "Accepted")
	})
	simulate(t, newEngine(t), "practice: false\n", func(s *testSite) {
		s.begin()
		s.sleepUntil(length)
		s.expectAbsent(s.expect(s.get(alpha, "/submissions"), 200, "the contest has ended"), "<textarea")
		s.expectAbsent(s.expect(s.post(alpha, "/submissions", uploadForm(file("a.c", "AC"))), 403, "AC</textarea>"), "practice")
		s.expect(s.post(alpha, "/submissions", form("problem=sum&language=c&source=AC&practice=yes")), 403, "takes no")
	})
}

func TestMessagesNameNoFlagAndNoOtherLanguage(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, passFail)
	s.begin()
	text := s.expect(s.post(alpha, "/submissions", uploadForm(file("a.xyz", "x"))), 400, "end its name in .c or .py, or choose the language")
	text += s.expect(s.post(alpha, "/submissions", uploadForm(file("a.c", "x"), file("b.py", "y"))), 400, "choose the language")
	s.expect(s.post(alpha, "/submissions", uploadForm(file("a.py", "print(3) # caf\xe9 cr\xe8me\n"))), 303)
	s.settle()
	text += s.expect(s.get(alpha, "/submissions/1"), 200, "save it as UTF-8")
	s.expectAbsent(text, " --", ".rs", ".java")
}

func TestATeamsPageOffersPracticeOnceTheDowntimeIsDecided(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(before *testSite) {
		check(before.t, before.Start(before.account(admin)))
		options := before.copyDatabase()
		db := must(store.Open(before.t.Context(), folder.DataIn(options.Dir)))
		check(before.t, db.Write(func(tx *store.Tx) error {
			tx.PutHeartbeat(contest.Now().Add(freezeAt))
			return nil
		}))
		check(before.t, db.Close())
		before.sleepUntil(length + time.Minute)
		s := open(before.t, options)
		s.startJudging()
		time.Sleep(time.Second)
		s.expect(s.get(admin, "/jury"), 200, "wait until this is decided")
		s.lacks(s.get(admin, "/jury"), "shows the public the verdicts")
		stamp := s.server.pageStamp(s.View(s.account(alpha)))
		s.expect(s.post(admin, "/jury/breaks/1/count", none), 303)
		s.expect(s.get(alpha, "/submissions"), 200, "Submit for practice")
		if s.server.pageStamp(s.View(s.account(alpha))) == stamp {
			s.t.Error("the team's pages do not refresh")
		}
	})
}
