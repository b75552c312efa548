package doctor

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// leakyProgram passes the sanitizers, so that the memory check needs both of its tools to find the leak.
const leakyProgram = "#include <stdlib.h>\nint main(void) { return !malloc(8); }\n"

// tryBuildTools tries what a problem's "build" and "memcheck" need.
func tryBuildTools(ctx context.Context, engine judge.Judger) []Check {
	plain := judge.Job{
		Problem: "doctor",
		Submission: problems.Program{
			Name: "leak.c", Files: []problems.File{{Name: "leak.c", Data: []byte(leakyProgram)}},
		},
		Limits:  problems.Limits{Time: 10 * time.Second, Memory: 256 << 20},
		Checker: problems.Checker{Kind: problems.Tokens},
		Tests:   []judge.Test{{Name: "leak", Sample: true, Answer: judge.NewBlob(nil)}},
	}
	made, checked := plain, plain
	made.Build = &problems.Build{Command: []string{"make", "leak"}, Run: []string{"./leak"}}
	checked.Tests = []judge.Test{plain.Tests[0]}
	checked.Tests[0].Procedure.Memcheck = true
	return []Check{
		tryJob(ctx, engine, made, problems.AC, Check{"make", Works, "builds a C program"}),
		tryJob(ctx, engine, checked, problems.RTE, Check{"memcheck", Works, "the sanitizers run, and valgrind finds a leak"}),
	}
}

// tryJob returns the check as it is if the job gets the wanted verdict.
func tryJob(ctx context.Context, engine judge.Judger, job judge.Job, want problems.Verdict, check Check) Check {
	report, err := engine.Judge(ctx, job, nil)
	switch {
	case errors.Is(err, judge.ErrNoToolchain):
		return Check{check.Name, Missing, err.Error()}
	case err != nil || len(report.Tests) == 0:
		return Check{check.Name, Broken, report.Message}
	case report.Verdict != want:
		detail := "a trial got " + string(report.Verdict) + " and not " + string(want) + "\n" + report.Tests[0].Message
		return Check{check.Name, Broken, strings.TrimSpace(detail)}
	}
	return check
}
