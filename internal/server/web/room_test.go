package web

import (
	"bytes"
	"context"
	"fmt"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// runner is the staff account of [simulateRoom].
const runner = "runner"

// simulateRoom is [simulate] with a staff account and a printer, which jams on the word "jam".
func simulateRoom(t *testing.T, settings string, test func(*testSite)) {
	simulate(t, newEngine(t), settings, func(plain *testSite) { test(withRoom(plain)) })
}

// withRoom opens a new contest like plain, with the staff account and the printer of [simulateRoom]. Beta is in the
// category Seniors, and the other teams are Juniors. more are further lines for its accounts.yaml.
func withRoom(plain *testSite, more ...string) *testSite {
	options := plain.Options
	options.Dir = plain.t.TempDir()
	options.PrintCommand = []string{"sh", "-c", "if grep jam; then echo '<paper> stuck' >&2; exit 1; fi"}
	accounts := strings.NewReplacer(
		"Team Alpha", "Team Alpha, group: Juniors, organization: North",
		"Team Beta", "Team Beta, group: Seniors",
		"Team Gamma", "Team Gamma, group: Juniors",
	).Replace(string(must(os.ReadFile(filepath.Join(plain.Dir, folder.AccountsFile)))))
	accounts += fmt.Sprintf("- {username: runner, password: %s, type: staff, name: Rae}\n", passwordOf(runner))
	accounts += strings.Join(more, "\n")
	check(plain.t, os.WriteFile(filepath.Join(options.Dir, folder.AccountsFile), []byte(accounts), 0o600))
	s := open(plain.t, options)
	s.script = plain.script
	return s
}

// wantBalloons takes entries such as "alpha/sum*:waiting", with a star for a first solve and "!" for a withdrawn one.
func (s *testSite) wantBalloons(want string) {
	s.t.Helper()
	s.settle()
	for _, viewer := range []string{runner, admin} {
		var got []string
		for _, b := range s.View(s.account(viewer)).Balloons() {
			text := b.Team + "/" + b.Problem
			if b.First {
				text += "*"
			}
			if b.Withdrawn {
				text += "!"
			}
			got = append(got, text+":"+string(b.Status))
		}
		if strings.Join(got, " ") != want {
			s.t.Errorf("%s has the balloons %q, want %q", viewer, got, want)
		}
	}
}

func (s *testSite) markBalloon(asker, team string, version int, status string) reply {
	fields := fmt.Sprintf("team=%s&problem=sum&version=%d&status=%s", team, version, status)
	return s.post(asker, "/balloons", form(fields))
}

func TestBalloonsFollowThePublicBoard(t *testing.T) {
	simulateRoom(t, passFail, func(s *testSite) {
		s.begin()
		s.submit(alpha, "sum", "WA")
		for _, team := range []string{gamma, gamma, beta, alpha} {
			time.Sleep(time.Second)
			s.submit(team, "sum", "AC")
		}
		s.wantBalloons("gamma/sum*:waiting beta/sum:waiting alpha/sum:waiting")
		s.expect(s.get(runner, "/balloons"), 200, "Waiting (3)", "Team Gamma", "First solve")

		s.expect(s.markBalloon(runner, beta, 0, "taken"), 303)
		s.expect(s.markBalloon(runner, beta, 0, "taken"), 409, "Rae marked that balloon as taken")
		s.expect(s.markBalloon(referee, beta, 0, "taken"), 409, "Back to the queue")
		s.expect(s.markBalloon(runner, beta, 1, "popped"), 400)
		s.expect(s.markBalloon(runner, beta, 1, "delivered"), 303)
		s.fork().wantBalloons("gamma/sum*:waiting beta/sum:delivered alpha/sum:waiting")

		check(s.t, s.Overrule(s.account(referee), 4, problems.WA, 0, "It was copied."))
		check(s.t, s.SetTeamStatus(s.account(admin), alpha, roster.Guest, ""))
		s.wantBalloons("beta/sum!:delivered gamma/sum*:waiting alpha/sum:waiting")
		s.expect(s.get(runner, "/balloons"), 200, "The solve no longer stands")
		check(s.t, s.WithdrawOverrule(s.account(referee), 4))
		s.wantBalloons("gamma/sum*:waiting beta/sum:delivered alpha/sum:waiting")

		for _, status := range []roster.Status{roster.Hidden, roster.Disqualified, roster.Removed} {
			check(s.t, s.SetTeamStatus(s.account(admin), beta, status, "Because."))
			check(s.t, s.SetTeamStatus(s.account(admin), alpha, status, "Because."))
			s.wantBalloons("beta/sum!:delivered gamma/sum*:waiting")
		}
		s.expect(s.get(runner, "/balloons"), 200, "no longer on the board")
		s.expect(s.markBalloon(runner, alpha, 0, "taken"), 404, "do not deliver it")
		s.expect(s.markBalloon(runner, beta, 2, "waiting"), 303)

		s.sleepUntil(freezeAt)
		s.submit(gamma, "parts", "AC")
		s.wantBalloons("gamma/sum*:waiting")
		s.sleepUntil(length)
		check(s.t, s.Thaw(s.account(admin)))
		s.wantBalloons("gamma/sum*:waiting gamma/parts*:waiting")
	})
}

// oneSubtask passes only the group of the problem "parts" that a source names.
type oneSubtask struct{ script }

func (*oneSubtask) Judge(_ context.Context, job judge.Job, _ func(judge.Event)) (judge.Report, error) {
	report := judge.Report{Verdict: problems.WA, MaxScore: 100}
	for _, group := range []judge.GroupResult{{Name: "small", MaxScore: 30}, {Name: "large", MaxScore: 70}} {
		group.Verdict = problems.WA
		if group.Name == string(job.Submission.Files[0].Data) {
			group.Verdict = problems.AC
			group.Score = group.MaxScore
		}
		report.Score += group.Score
		report.Groups = append(report.Groups, group)
	}
	return report, nil
}

func TestUnderPointsABalloonTakesFullMarksByTheContestsRule(t *testing.T) {
	for rule, want := range map[string]string{"best-subtasks": "alpha/parts*:waiting", "best-submission": ""} {
		simulateRoom(t, points+"score_rule: "+rule+"\n", func(s *testSite) {
			s.Judges = &oneSubtask{}
			s.begin()
			s.submit(alpha, "parts", "large")
			s.wantBalloons("")
			s.submit(alpha, "parts", "small")
			s.wantBalloons(want)
		})
	}
}

func TestTheStaffLearnsNoFrozenVerdictAndReadsNoSource(t *testing.T) {
	seen := map[problems.Verdict]map[string]string{}
	for _, verdict := range []problems.Verdict{problems.AC, problems.CE} {
		simulateRoom(t, passFail, func(s *testSite) {
			s.begin()
			time.Sleep(pollInterval / 5) // The stream must not look at the very moment of a change.
			stream := s.watch(runner, "/events")
			time.Sleep(pollInterval / 5)
			s.submit(alpha, "sum", "AC")
			s.settle()
			s.expect(s.markBalloon(runner, alpha, 0, "delivered"), 303)
			s.sleepUntil(freezeAt)
			s.script.outcomes.Store("secret jam", outcome{verdict: verdict})
			s.submit(alpha, "sum", "secret jam")
			s.submit(beta, "sum", "secret jam")
			check(s.t, s.Ignore(s.account(referee), 1, true))
			s.expect(s.post(beta, "/print", form("submission=3")), 303)
			time.Sleep(time.Minute)
			s.expect(s.get(runner, "/balloons"), 200, "The solve no longer stands")
			s.expect(s.get(runner, "/printouts"), 200, "submission 3, main.c", "stuck")
			replies := s.everything(runner)
			replies["taking a frozen balloon"] = s.expect(s.markBalloon(runner, beta, 0, "taken"), 404)
			replies["the stream"] = stream.text()
			seen[verdict] = replies
		})
	}
	for what, text := range seen[problems.AC] {
		if other := seen[problems.CE][what]; other != text || strings.Contains(text, "secret jam") {
			t.Errorf("%s gives a secret away:\n%s\n\n%s", what, text, other)
		}
	}
}

func TestTheStaffIsRefusedWhatOnlyTheJuryMayDo(t *testing.T) {
	simulateRoom(t, passFail, func(s *testSite) {
		prepare(s, contest.Running)
		for _, p := range permissions() {
			isRoom := strings.Contains(p.line, "/balloons") || strings.Contains(p.line, "/printouts")
			if betaGets := p.want[1][2]; (betaGets == 403 || betaGets == 404) && !isRoom {
				if got := s.serve(s.request(runner, p.line, p.body)); got.Code != 403 && got.Code != 404 {
					s.t.Errorf("%s: the staff gets %d", p.line, got.Code)
				}
			}
		}
	})
}

func TestTheQueuesUpdateLive(t *testing.T) {
	simulateRoom(t, passFail, func(s *testSite) {
		s.begin()
		wantNewStamp := func(viewer string, change func()) {
			s.t.Helper()
			before := s.server.pageStamp(s.View(s.account(viewer)))
			change()
			s.settle()
			synctest.Wait()
			if s.server.pageStamp(s.View(s.account(viewer))) == before {
				s.t.Errorf("the pages of %s do not refresh", viewer)
			}
		}
		wantNewStamp(runner, func() { s.submit(alpha, "sum", "AC") })
		wantNewStamp(runner, func() { s.markBalloon(referee, alpha, 0, "taken") })
		wantNewStamp(runner, func() { s.post(alpha, "/print", form("text=hello")) })
		wantNewStamp(alpha, func() { s.post(runner, "/printouts/1", form("version=2&status=delivered")) })
	})
}

func TestARunnerWorksInChromium(t *testing.T) {
	t.Parallel()
	s := withRoom(newSite(t, newEngine(t), &script{}, passFail))
	s.begin()
	phone := newBrowser(s).newTab()
	phone.Open("/balloons")
	phone.login(runner)
	phone.Sees("main", "No balloon is waiting")
	s.submit(alpha, "sum", "AC")
	phone.Sees("li", "Team Alpha")
	phone.Press("Take")
	phone.Sees("h2", "Taken by you")
	phone.Press("Delivered")
	phone.Sees("h2", "Delivered (1)")
	phone.Press("Printouts")
	s.expect(s.post(alpha, "/print", form("text=jam")), 303)
	phone.Sees("li", "<paper> stuck")
	phone.Press("Retry")
	phone.Sees("li", "attempt 2")
}

func printUpload(name, data string) body {
	var b bytes.Buffer
	w := multipart.NewWriter(&b)
	must(must(w.CreateFormFile("file", name)).Write([]byte(data)))
	_ = w.Close() // Writing to memory cannot fail.
	return body{w.FormDataContentType(), b.String()}
}

func TestATeamPrintsAndTheStaffDelivers(t *testing.T) {
	simulateRoom(t, passFail, func(s *testSite) {
		s.expect(s.post(alpha, "/print", form("text=a+test+page")), 303)
		s.expect(s.get(alpha, "/print"), 200, "Queued")
		s.begin()
		s.expect(s.post(alpha, "/print", printUpload("<evil>.txt", "jam")), 303)
		synctest.Wait()
		own := s.expect(s.get(alpha, "/print"), 200, "Sent to the printer", "Failed")
		if strings.Contains(own, "stuck") {
			s.t.Error("a team reads the command's message")
		}
		s.expect(s.get(runner, "/printouts"), 200, "&lt;evil&gt;.txt", "exit status 1\n&lt;paper&gt; stuck", "Retry")
		for asker, status := range map[string]int{alpha: 200, referee: 200, beta: 404, runner: 404} {
			s.expect(s.get(asker, "/printouts/1"), status)
		}
		s.expect(s.get(alpha, "/printouts/1"), 200, "Team alpha: Team Alpha\n", "   1 a test page\n")
		if text := s.expect(s.get(beta, "/print"), 200); strings.Contains(text, "Your printouts") {
			s.t.Errorf("Beta sees Alpha's printouts:\n%s", text)
		}

		s.expect(s.post(alpha, "/printouts/1", form("version=2&status=delivered")), 403)
		s.expect(s.post(runner, "/printouts/1", form("version=2&status=delivered")), 303)
		s.expect(s.post(runner, "/printouts/1", form("version=3&status=cancelled")), 409, "is delivered")
		s.expect(s.post(runner, "/printouts/2", form("version=2&status=cancelled")), 303)
		s.expect(s.fork().get(alpha, "/print"), 200, "Delivered", "Cancelled")
	})
}

func TestPrintingHasLimits(t *testing.T) {
	simulateRoom(t, passFail, func(s *testSite) {
		s.begin()
		s.submit(beta, "sum", "AC")
		pages := func(count int) body { return form(field("text", strings.Repeat("line\n", 55*count))) }
		s.expect(s.post(alpha, "/print", form("text=+")), 400, "exactly one")
		s.expect(s.post(beta, "/print", form("text=kept&submission=1")), 400, "exactly one", "kept</textarea>")
		s.expect(s.post(alpha, "/print", form("submission=1")), 404, "no submission")
		s.expect(s.post(alpha, "/print", printUpload("empty.c", "")), 400, "nothing to print")
		s.expect(s.post(alpha, "/print", printUpload("a.out", "\x7fELF\x02\x01\x01\x00\x00")), 400, "not a text file")
		for _, size := range []int{contest.MaxPrintSize + 1, 2 << 20} {
			s.expect(s.post(alpha, "/print", printUpload("big.c", strings.Repeat("x", size))), 413, "128 KiB")
		}
		s.expect(s.post(alpha, "/print", pages(21)), 413, "21 pages")

		s.expect(s.post(alpha, "/print", pages(20)), 303)
		time.Sleep(time.Minute)
		s.expect(s.post(alpha, "/print", pages(10)), 303)
		s.expect(s.post(alpha, "/print", pages(1)), 429, "try again in 14m0s")
		s.expect(s.post(beta, "/print", pages(1)), 303)
		time.Sleep(14 * time.Minute)
		s.expect(s.post(alpha, "/print", pages(20)), 303)

		synctest.Wait() // The simulated clock cannot move on while the printer waits for a lock.
		check(s.t, s.Pause(s.account(admin)))
		s.expect(s.post(beta, "/print", pages(1)), 303)
		synctest.Wait()
		check(s.t, s.Resume(s.account(admin)))
		check(s.t, s.SetTeamStatus(s.account(admin), gamma, roster.Disqualified, "Because."))
		s.expect(s.post(gamma, "/print", pages(1)), 403, "disqualified")
		s.sleepUntil(length)
		s.expect(s.post(beta, "/print", form("text=kept")), 403, "has ended", "kept</textarea>")
	})
}

func TestASmallLimitOnSubmissionsLeavesThoseOnPrintoutsAndInputs(t *testing.T) {
	simulateRoom(t, passFail+"max_submission_size: 1KiB\n", func(s *testSite) {
		s.begin()
		s.expect(s.post(alpha, "/print", printUpload("wide.c", strings.Repeat(strings.Repeat("x", 70)+"\n", 1000))), 303)
		s.tryOut("sum", "AC", onInput(strings.Repeat("1\r\n", contest.MaxTryInput/2)))
	})
}

// A stream asks for its stamp twice a second, and each runner has one.
func TestTheStaffsStampIsNoMoreWorkWithMoreBalloons(t *testing.T) {
	simulateRoom(t, passFail, func(s *testSite) {
		s.begin()
		allocations := func() float64 {
			s.settle()
			synctest.Wait()
			return testing.AllocsPerRun(100, func() { s.server.pageStamp(s.View(s.account(runner))) })
		}
		few := allocations()
		for _, team := range []string{alpha, beta, gamma} {
			s.submit(team, "sum", "AC")
			s.submit(team, "parts", "AC")
		}
		if many := allocations(); many > few+5 {
			s.t.Errorf("the stamp takes %v allocations with no balloon, and %v with six", few, many)
		}
	})
}
