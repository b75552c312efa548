package judge_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func shellTool(protocol problems.Protocol, body string, args ...string) problems.Tool {
	return problems.Tool{Command: problems.Command{Program: script(body), Args: args}, Protocol: protocol}
}

// checkedBy is a job with the input "in" and the answer "ans", whose submission prints "out".
func checkedBy(checkers ...problems.Tool) judge.Job {
	job := jobOf(script("echo out"), "in\n", "ans\n")
	job.Checker = problems.Checker{Kind: problems.Custom, Tools: checkers}
	return job
}

// expectToolFailure requires an error that blames neither the submission nor the request.
func expectToolFailure(t *testing.T, e *judge.Engine, job judge.Job, wants ...string) {
	t.Helper()
	err := expectFailure(t, e, job)
	if errors.Is(err, judge.ErrInvalid) || errors.Is(err, judge.ErrNoToolchain) {
		t.Errorf("the error passes for one of the submission's: %v", err)
	}
	contains(t, err.Error(), wants...)
}

func TestCheckersGetTheirFilesAndArguments(t *testing.T) {
	e := open(t, judge.Options{})
	for _, checker := range []problems.Tool{
		shellTool(problems.ICPC, `echo $(cat "$1" - "$2") $4 $5 > "$3judgemessage.txt"; exit 42`, "own"),
		shellTool(problems.Testlib, `echo $(cat "$1" "$2" "$3") $4 $5 >&2`, "own"),
	} {
		job := checkedBy(checker)
		job.Tests[0].CheckerArgs = []string{"test's"}
		contains(t, expect(t, e, job, problems.AC).Tests[0].Message, "in out ans own test's")
	}
}

func TestCheckersRejectWithTheirReason(t *testing.T) {
	e := open(t, judge.Options{})
	for _, checker := range []problems.Tool{
		shellTool(problems.ICPC, `echo too far > "$3/teammessage.txt"; exit 43`),
		shellTool(problems.ICPC, `echo too far >&2; exit 43`),
		shellTool(problems.Testlib, `echo wrong answer too far >&2; exit 1`),
		shellTool(problems.Testlib, `echo wrong output format too far: Traceback '(most recent call last)' >&2; exit 2`),
		shellTool(problems.Testlib, `echo unexpected eof too far >&2; exit 8`),
		shellTool(problems.Testlib, `echo points 0 too far >&2; exit 7`),
	} {
		contains(t, expect(t, e, checkedBy(checker), problems.WA).Tests[0].Message, "too far")
	}
}

func TestEveryCheckerMustAccept(t *testing.T) {
	e := open(t, judge.Options{})
	yes, no := shellTool(problems.ICPC, "grep -q out && exit 42"), shellTool(problems.Testlib, "exit 1")
	expect(t, e, checkedBy(yes, yes), problems.AC)
	expect(t, e, checkedBy(yes, no), problems.WA)
	expect(t, e, checkedBy(no, yes), problems.WA)
}

func TestABrokenCheckerGivesNoVerdict(t *testing.T) {
	e := open(t, judge.Options{})
	compiled := func(source string) problems.Tool {
		return problems.Tool{Command: problems.Command{Program: file("check.go", "package main\n"+source)}, Protocol: problems.Testlib}
	}
	hurried := func(tool problems.Tool) problems.Tool {
		tool.Time = 200 * time.Millisecond
		return tool
	}
	for want, checker := range map[string]problems.Tool{
		"wants 42 to accept": shellTool(problems.ICPC, "exit 0"),
		"SIGSEGV":            shellTool(problems.ICPC, "kill -SEGV $$"),
		"SIGABRT":            shellTool(problems.Testlib, "kill -ABRT $$"),
		"FAIL bad answer":    shellTool(problems.Testlib, "echo FAIL bad answer >&2; exit 3"),
		"limit of":           hurried(shellTool(problems.ICPC, "while :; do :; done")),
		"wall-clock limit":   hurried(shellTool(problems.Testlib, "sleep 100")),
		`the score "many"`:   shellTool(problems.ICPC, `echo many > "$3/score.txt"; exit 42`),
		`the score "150"`:    shellTool(problems.Testlib, `echo 'partially correct (150)' >&2; exit 150`),
		"panic: lost":        compiled(`func main() { panic("lost") }`),
		"does not compile":   compiled("func main() {"),
		"checker":            {Command: problems.Command{Program: file("check", "#!/no/such/shell\n")}, Protocol: problems.ICPC},
	} {
		t.Run(want, func(t *testing.T) { expectToolFailure(t, e, checkedBy(checker), want) })
	}
}

func TestFeedbackDoesNotOutliveItsTest(t *testing.T) {
	job := checkedBy(shellTool(problems.ICPC, `grep -q first "$1" && echo seen > "$3/judgemessage.txt"; exit 42`))
	job.Tests = append(job.Tests, job.Tests[0])
	job.Tests[0].Input = judge.NewBlob([]byte("first\n"))
	tests := expect(t, open(t, judge.Options{Jobs: 1}), job, problems.AC).Tests
	if tests[0].Message != "seen" || tests[1].Message != "" {
		t.Errorf("got %+v", tests)
	}
}

// The interactor tells the submission where its files are, and they are in use as it tries.
func TestASubmissionCannotReadAToolsFiles(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		job := talkOf(problems.ICPC, `cat "$0" "$1" "$2" > /dev/null || exit 1
			for path in "$0" "$1" "$2"; do echo "$path"; read reply; [ "$reply" = hidden ] || exit 43; done; exit 42`,
			`for i in 1 2 3; do read path; if cat "$path" >&2; then echo read; else echo hidden; fi; done`)
		expect(t, e, repeatedTests(job, 8), problems.AC)
	})
}

func TestASubmissionCannotReadWhatAnEarlierCheckerCould(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		job := checkedBy(shellTool(problems.ICPC, `echo "$0" > "$3/judgemessage.txt"; exit 42`))
		path := expect(t, e, job, problems.AC).Tests[0].Message
		expect(t, e, hello(script(fmt.Sprintf("cat %q || echo hello", path))), problems.AC)
	})
}

// repeatedTests repeats the job's one test, to give a race its chances.
func repeatedTests(job judge.Job, times int) judge.Job {
	test := job.Tests[0]
	job.Tests = nil
	for i := range times {
		test.Name = fmt.Sprint(i)
		job.Tests = append(job.Tests, test)
	}
	return job
}
