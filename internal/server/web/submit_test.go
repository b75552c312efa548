package web

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

func manyFiles(count int) (files []problems.File) {
	for i := range count {
		files = append(files, file(fmt.Sprint(i, ".c"), "x"))
	}
	return files
}

func TestABadSubmissionIsRefusedWithItsCause(t *testing.T) {
	simulate(t, newEngine(t), "max_submission_size: 64KiB\n", func(s *testSite) {
		s.begin()
		const tooLarge = "may have 64 KiB in at most 100 files"
		over, huge := file("a.c", strings.Repeat("x", 64<<10+1)), strings.Repeat("x", 1<<20)
		for _, c := range []struct {
			path   string
			body   body
			status int
			cause  string
		}{
			{"", uploadForm(over), 413, tooLarge},
			{"", uploadForm(file("a.c", huge)), 413, tooLarge},
			{"", form("problem=sum&language=c&source=" + huge), 413, tooLarge},
			{"", uploadForm(manyFiles(101)...), 413, tooLarge},
			{"", uploadForm(manyFiles(1001)...), 413, tooLarge},
			{"", uploadForm(), 400, "is empty"},
			{"", uploadForm(file("a.zip", "not a zip")), 400, "archive cannot be used"},
			{"", uploadForm(file("a.c", "x"), file("a.c", "y")), 400, "used twice"},
			{"", uploadForm(file("a\u009b.c", "x")), 400, "rename the file"},
			{"", uploadForm(file("a.rs", "fn main() {}")), 400, "use one of c, python3"},
			{"", form("problem=sum&source=x"), 400, "choose the language"},
			{"", form("problem=none&language=c&source=x"), 400, "no problem"},
			{"", form("%zz"), 400, "cannot be read"},
			{api, zipped(over), 413, tooLarge},
			{api, zipped(file("a.c", huge)), 413, tooLarge},
			{api, body{data: huge}, 413, tooLarge},
			{api, zipped(file("../a.c", "x")), 400, "archive cannot be used"},
			{api, body{data: `{"problem_id": `}, 400, "must be one JSON object"},
			{api, body{data: `{"problem_id": "sum"}`}, 400, "one zip"},
			{api, body{data: `{"time": "2000-01-01T00:00:00Z"}`}, 400, "the server sets"},
			{api, body{data: `{"team_id": "beta"}`}, 403, "another team"},
		} {
			s.expect(s.post(alpha, c.path+"/submissions", c.body), c.status, c.cause)
		}
		if stored := s.State().Submissions; len(stored) > 0 {
			s.t.Errorf("%d were stored", len(stored))
		}
		// Each of these bytes takes three in a form.
		s.expect(s.post(alpha, "/submissions", form("problem=sum&language=c"+field("source", strings.Repeat("{", 64<<10)))), 303)
	})
}

func TestEachWayOfSubmittingStoresTheSource(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		check(s.t, s.Start(s.account(admin)))
		const source = "print(3)\n"
		packed := string(must(contest.Zip([]problems.File{file("main.py", source), file("__MACOSX/._main.py", "litter")})))
		s.expect(s.post(alpha, "/submissions", uploadForm(file(`C:\Users\a\main.py`, source))), 303)
		s.expect(s.post(alpha, "/submissions", uploadForm(file("all.ZIP", packed))), 303)
		s.expect(s.post(alpha, "/submissions", form("problem=sum&language=python3"+field("source", "print(3)\r\n"))), 303)
		s.expect(s.post(alpha, api+"/submissions", zipped(file("main.py", source))), 201, `"language_id":"python3"`)
		for id := 1; id <= 4; id++ {
			files := must(s.Unzip(s.get(alpha, fmt.Sprintf("/submissions/%d/files.zip", id)).Body.Bytes()))
			if len(files) != 1 || files[0].Name != "main.py" || string(files[0].Data) != source {
				s.t.Errorf("submission %d has %q", id, files)
			}
		}
	})
}

func TestSubmissionsAndQuestionsAreLimitedByTeam(t *testing.T) {
	simulate(t, newEngine(t), "submissions_per_minute: 2\n", func(s *testSite) {
		s.begin()
		pasted := form("problem=sum&language=c&source=keep+this")
		s.expect(s.post(alpha, "/submissions", pasted), 303)
		s.expect(s.post(alpha, api+"/submissions", zipped(file("a.c", "AC"))), 201)
		s.expect(s.post(alpha, "/submissions", pasted), 429, "2 times a minute; try again in", "keep this</textarea>", `value="c" selected`)
		s.expect(s.post(beta, "/submissions", pasted), 303)
		for range 10 {
			s.expect(s.post(alpha, "/clarifications", form("text=Why")), 303)
		}
		s.expect(s.post(alpha, "/clarifications", form("text=keep+this")), 429, "10 questions a minute", "keep this</textarea>")
		time.Sleep(time.Minute)
		s.expect(s.post(alpha, "/submissions", pasted), 303)
		s.expect(s.post(alpha, "/clarifications", form(field("text", strings.Repeat("😀", 4000)))), 303)
		s.expect(s.post(alpha, "/clarifications", form(field("text", strings.Repeat("x", 4001)))), 413, "4000 characters")
	})
}

func TestOtherBodiesAreLimited(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		for _, path := range []string{"/login", "/clarifications", "/jury/rejudges", "/jury/accounts", "/jury/extend", api + "/clarifications"} {
			s.expect(s.post(admin, path, form("text="+strings.Repeat("x", 64<<10))), 413, "larger than 64 KiB")
		}
	})
}

func TestATeamLearnsNothingOfHiddenTests(t *testing.T) {
	testenv.Need(t, "gcc")
	// It is right on small numbers, and else repeats them wherever it can.
	const tattler = `#include <stdio.h>
int main(void) {
	int a, b;
	if (scanf("%d %d", &a, &b) != 2) return 1;
	fprintf(stderr, "%d\n", a);
	printf("%d\n", a < 10 ? a + b : a);
}`
	engine := newEngine(t)
	for _, settings := range []string{passFail, points} {
		s := newSite(t, engine, contest.Local{Engine: engine}, settings)
		s.begin()
		s.submit(alpha, "sum", tattler)
		s.submit(alpha, "parts", tattler)
		s.settle()
		s.rejudge(contest.Filter{})
		secrets := []string{"secret-", "7310001", "14620003"}
		for path, verdict := range map[string]string{
			"/submissions/1": "Wrong answer", "/submissions/2": "Wrong answer", api + "/submissions/2/report": "WA",
		} {
			s.expect(s.get(referee, path), 200, secrets...)
			s.expect(s.get(alpha, path), 200, "sample-1", verdict)
		}
		for path, text := range s.everything(alpha) {
			for _, secret := range append(secrets, "max_run_time") {
				if strings.Contains(text, secret) {
					t.Errorf("%s%s has %q:\n%s", settings, path, secret, text)
				}
			}
		}
		if text := s.expect(s.get(alpha, "/submissions/2"), 200, "failed on a hidden test"); strings.Contains(text, "0 of 70 points") != (settings == points) {
			t.Errorf("%sthe groups belong only to a contest for points:\n%s", settings, text)
		}
		if files := must(s.Unzip(s.get(alpha, "/problems/sum/samples.zip").Body.Bytes())); len(files) != 2 {
			t.Errorf("the samples are %q", files)
		}
	}
}

func TestOnlyTheJuryReadsTheCauseOfAJudgeError(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		s.submit(alpha, "sum", "JE")
		s.settle()
		s.expect(s.get(referee, "/jury"), 200, "the checker crashed", "Rejudge them")
		s.expect(s.get(referee, "/submissions/1"), 200, "the checker crashed")
		s.expect(s.get(alpha, "/submissions/1"), 200, "costs you nothing")
		for path, text := range s.everything(alpha) {
			if strings.Contains(text, "crashed") {
				s.t.Errorf("%s has the cause:\n%s", path, text)
			}
		}
	})
}

func TestAScriptCanBePasted(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.Config.Languages[0].Value = "executable"
		s.Languages = must(contest.Offered(s.Engine, s.Config, false))
		s.begin()
		s.expect(s.post(alpha, "/submissions", form("problem=sum&language=executable"+field("source", "#!/bin/sh\r\necho 3"))), 303)
		s.expect(s.get(alpha, api+"/languages/executable"), 200, `"extensions":[]`)
	})
}
