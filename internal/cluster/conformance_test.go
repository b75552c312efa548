package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestTheLocalEngineConforms(t *testing.T) {
	t.Parallel()
	engine := openEngine(t, "")
	conform(t, engine, engine)
}

func TestARemoteWorkerConforms(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	run(t, workerOn(t, "far", openEngine(t, ""), "c"), tokenOf(t, c))
	conform(t, c.Engine, c)
}

func TestTheServersOwnWorkerConforms(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{Local: true})
	conform(t, c.Engine, c)
}

// conform holds a judger to the contract of [judge.Judger]. The engine prepares the jobs.
func conform(t *testing.T, engine *judge.Engine, judger judge.Judger) {
	for name, check := range map[string]func(conformance){
		"verdicts": conformance.verdicts, "compiling": conformance.compiling, "large data": conformance.largeData,
		"tools and groups": conformance.toolsAndGroups, "known results": conformance.knownResults, "events": conformance.events,
		"odd names": conformance.oddNames,
		"failures":  conformance.failures, "cancelling": conformance.cancelling, "many at once": conformance.manyAtOnce,
	} {
		t.Run(name, func(t *testing.T) { check(conformance{t, engine, judger}) })
	}
}

type conformance struct {
	*testing.T
	engine *judge.Engine
	judger judge.Judger
}

func (c conformance) job(text string, tests ...string) judge.Job {
	return jobOf(c, c.engine, script(text), tests...)
}

// expect also requires the report that the engine itself gives, but for the measurements.
func (c conformance) expect(job judge.Job, want problems.Verdict) judge.Report {
	c.Helper()
	got, local := mustJudge(c, c.judger, job, want), mustJudge(c, c.engine, job, want)
	for _, tests := range [][]judge.TestResult{got.Tests, local.Tests} {
		for i := range tests {
			tests[i].CPUMillis, tests[i].WallMillis, tests[i].MemoryBytes = 0, 0, 0
		}
	}
	if got, local := fmt.Sprintf("%+v", flat(got)), fmt.Sprintf("%+v", flat(local)); got != local {
		c.Errorf("the report is\n%.2000s\nand the engine's is\n%.2000s", got, local)
	}
	return got
}

// flat takes the pointers out of a report.
func flat(r judge.Report) judge.Report {
	r.Tests = slices.Clone(r.Tests)
	for i, test := range r.Tests {
		if test.Difference != nil {
			r.Tests[i].Message, r.Tests[i].Difference = fmt.Sprint(test.Message, *test.Difference), nil
		}
		for _, number := range []**float64{&r.Tests[i].MaxScore, &r.Tests[i].Share} {
			r.Tests[i].Message += fmt.Sprint(" ", *number != nil, *cmp.Or(*number, new(0.0)))
			*number = nil
		}
	}
	return r
}

func (c conformance) verdicts() {
	for text, want := range map[string]problems.Verdict{"cat": problems.AC, `printf '1\377'`: problems.WA, "echo oh >&2; exit 3": problems.RTE, "yes": problems.OLE} {
		c.expect(c.job(text, "1\n", "1\n", "", ""), want)
	}
	slow := c.job("while :; do :; done", "", "")
	slow.Limits.Time = 50 * time.Millisecond
	mustJudge(c, c.judger, slow, problems.TLE)
	first := c.job("echo 1", "", "1", "", "2", "", "3")
	if first.FailFast = true; len(c.expect(first, problems.WA).Tests) != 2 {
		c.Error("the tests after the first failure were not left out")
	}
}

func (c conformance) compiling() {
	testenv.Need(c, "gcc")
	for source, want := range map[string]problems.Verdict{"int main(void) { return 0; }": problems.AC, "int main(void) { return }": problems.CE} {
		c.expect(jobOf(c, c.engine, problems.Program{Name: "a.c", Files: []problems.File{{Name: "a.c", Data: []byte(source)}}}, "", ""), want)
	}
}

// oddNames has files whose names differ only in bytes that are not UTF-8.
func (c conformance) oddNames() {
	testenv.Need(c, "gcc")
	program := problems.Program{Name: "\xb4", Files: []problems.File{
		{Name: "main.c", Data: []byte("int one(void), two(void); int main(void) { return one() + two(); }")},
		{Name: "\xb4.c", Data: []byte("int one(void) { return 0; }")}, {Name: "\xd0.c", Data: []byte("int two(void) { return 0; }")},
	}}
	c.expect(jobOf(c, c.engine, program, "", ""), problems.AC)
}

// largeData has a test, a source and a report that are each larger than a message may be.
func (c conformance) largeData() {
	text := strings.Repeat("some words\n", 200_000)
	c.expect(c.job("exec cat\n"+text, text, text, text+"more\n", text+"more\n"), problems.AC)
	c.expect(c.job("cat", text, text+"more\n"), problems.WA)
	noisy := c.job("head -c 9000 /dev/zero >&2; exit 1", slices.Repeat([]string{"", ""}, 50)...)
	if report := c.expect(noisy, problems.RTE); len(report.Tests)*len(report.Tests[0].Stderr) < 2*maxInline {
		c.Error("the report is too small to test anything")
	}
}

func tool(text string) problems.Tool {
	return problems.Tool{Command: problems.Command{Program: script(text)}, Protocol: problems.ICPC}
}

func (c conformance) toolsAndGroups() {
	job := c.job("cat", "yes", "", "no", "")
	job.Checker = problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{tool("grep -q yes && exit 42; exit 43")}}
	job.Groups = []problems.Group{{Combine: problems.Sum, MaxScore: 10}, {Name: "easy", Combine: problems.Min, MaxScore: 3}, {Name: "hard", Combine: problems.Min, MaxScore: 7}}
	job.Tests[0].Group, job.Tests[0].Points, job.Tests[1].Group, job.Tests[1].Points = "easy", 3, "hard", 7
	if report := c.expect(job, problems.WA); report.Score != 3 {
		c.Errorf("the score is %v, want 3", report.Score)
	}
	talk := c.job("read n; echo $((2 * n))", "", "")
	talk.Interactor = new(tool(`echo 4; read reply; [ "$reply" = 8 ] && exit 42; exit 43`))
	c.expect(talk, problems.AC)
}

func (c conformance) knownResults() {
	job := c.job("echo 1", "", "2", "", "1")
	job.Tests[0].Known = &judge.TestResult{Verdict: problems.AC}
	c.expect(job, problems.AC)
	job.Tests[0].Known = nil
	c.expect(job, problems.WA)
}

func (c conformance) events() {
	var events []string
	_, err := c.judger.Judge(c.Context(), c.job("cat", "1", "1", "2", "2"), func(e judge.Event) {
		events = append(events, fmt.Sprint(e.Stage, " ", e.Done, e.Total, e.Result != nil))
	})
	if want := []string{"compiling 0 2 false", "testing 0 2 false", "testing 1 2 true", "testing 2 2 true"}; err != nil || !reflect.DeepEqual(events, want) {
		c.Errorf("the events are %q with the error %v, want %q", events, err, want)
	}
}

func (c conformance) failures() {
	broken, unknown, empty := c.job("cat", "", ""), c.job("cat", "", ""), c.job("cat")
	broken.Checker = problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{tool("exit 1")}}
	unknown.Submission.Language = "klingon"
	for i, job := range []judge.Job{broken, unknown, empty} {
		report, err := c.judger.Judge(c.Context(), job, nil)
		if err == nil || report.Verdict != problems.JE || report.Message == "" || report.Problem != "p" || errors.Is(err, judge.ErrInvalid) != (i > 0) {
			c.Errorf("job %d: got %+v and the error %v", i, report, err)
		}
	}
}

func (c conformance) cancelling() {
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()
	job := c.job("sleep 600", "", "")
	job.Limits.Time = 10 * time.Minute
	report, err := c.judger.Judge(ctx, job, func(e judge.Event) {
		if e.Stage == judge.Testing {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || report.Verdict != problems.JE {
		c.Errorf("got %s and the error %v", report.Verdict, err)
	}
	if cluster, is := c.judger.(*Cluster); is { // A worker that kept both jobs would have no slot left.
		ctx, cancel := context.WithTimeout(c.Context(), time.Second)
		defer cancel()
		_, _ = cluster.Judge(ctx, job, nil)
	}
	c.expect(c.job("cat", "", ""), problems.AC)
}

func (c conformance) manyAtOnce() {
	var all sync.WaitGroup
	for i := range 12 {
		job := c.job(fmt.Sprint("echo ", i), "", "right")
		all.Go(func() {
			if tests := mustJudge(c, c.judger, job, problems.WA).Tests; len(tests) != 1 || !strings.Contains(tests[0].Message, fmt.Sprintf(`"%d"`, i)) {
				c.Errorf("job %d got the report of another: %+v", i, tests)
			}
		})
	}
	all.Wait()
}
