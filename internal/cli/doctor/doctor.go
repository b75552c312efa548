// Package doctor finds out what a host can do, by trying it.
package doctor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// Status is the result of one check.
type Status string

// The statuses.
const (
	Works Status = "ok"
	// Missing means that the host lacks the feature, and the judge works without it.
	Missing Status = "missing"
	// Broken means that the feature should work on this host and does not.
	Broken Status = "broken"
	// Untried means that the host lacks something that the check needs.
	Untried Status = "untried"
)

// Check is one thing that was tried.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Detail says what happened, and how to fix it.
	Detail string `json:"detail"`
}

// Findings are the results of all checks.
type Findings struct {
	Host      sandbox.Host `json:"host"`
	Sandbox   []Check      `json:"sandbox"`
	Languages []Check      `json:"languages"`
	// BuildTools are what a problem's "build" and "memcheck" need.
	BuildTools []Check `json:"build_tools"`
	// Frameworks run unit tests.
	Frameworks []Check `json:"frameworks"`
	// Printing is what statements and problem sets need.
	Printing []Check `json:"printing"`
}

// Healthy reports that nothing is broken. Things may still be missing.
func (f Findings) Healthy() bool {
	all := slices.Concat(f.Sandbox, f.BuildTools, f.Frameworks, f.Languages)
	return !slices.ContainsFunc(all, func(c Check) bool { return c.Status == Broken })
}

// Examine tries each limit at the engine's level of isolation, each language and each test framework.
func Examine(ctx context.Context, engine *judge.Engine) (findings Findings, err error) {
	findings.Host = engine.Host()
	if findings.Sandbox, err = trySandbox(ctx, findings.Host.Level); err != nil {
		return findings, err
	}
	findings.BuildTools = tryBuildTools(ctx, engine)
	findings.Printing = tryPrinting(ctx)
	languages := engine.Languages()
	findings.Languages = make([]Check, len(languages))
	err = parallel.ForEach(ctx, len(languages), len(languages), func(ctx context.Context, i int) error {
		findings.Languages[i] = tryLanguage(ctx, engine, languages[i])
		return ctx.Err()
	})
	if err == nil {
		findings.Frameworks, err = tryFrameworks(ctx, engine)
	}
	return findings, err
}

func tryLanguage(ctx context.Context, engine judge.Judger, language judge.Language) Check {
	if len(language.Hello.Files) == 0 {
		return Check{language.ID, Untried, `its entry has no "hello" program`}
	}
	report, err := engine.Judge(ctx, judge.Job{
		Problem: "hello", Submission: language.Hello,
		Limits:  problems.Limits{Time: 10 * time.Second, Memory: 256 << 20},
		Checker: problems.Checker{Kind: problems.Tokens},
		Tests:   []judge.Test{{Name: "hello", Answer: judge.NewBlob([]byte("hello\n"))}},
	}, nil)
	switch {
	case errors.Is(err, judge.ErrNoToolchain):
		return Check{language.ID, Missing, err.Error()}
	case err != nil || len(report.Tests) == 0:
		return Check{language.ID, Broken, report.Message}
	case report.Verdict != problems.AC:
		test := report.Tests[0]
		detail := "a right program got " + string(test.Verdict) + ": " + test.Message + "\n" + test.Stderr
		return Check{language.ID, Broken, strings.TrimSpace(detail)}
	}
	return Check{language.ID, Works, language.Name + " (" + strings.Join(language.Extensions, " ") + ")"}
}
