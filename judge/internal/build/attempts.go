package build

// This file decides which tries a program gets, and whose errors are shown.

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/language"
)

// compileProgram compiles the program, and then with the files that the problem's replace, if it lacks a
// function without them.
func (b *Builder) compileProgram(
	ctx context.Context, t *toolchain, layout language.Layout, out string,
) (compileResult, error) {
	if len(t.compile) == 0 {
		return compileResult{OK: true}, writeFiles(out, layout.Files)
	}
	if layout.Build != nil {
		return b.compileOwn(ctx, t, layout, out)
	}
	if layout.Scripted {
		return b.compileScripted(ctx, t, layout, out)
	}
	result, err := (&attempts{builder: b, toolchain: t, layout: layout, out: out}).run(ctx)
	if err != nil || result.OK {
		return result, err
	}
	if whole, ok := layout.WithReplaced(result.Log); ok {
		if next, err := (&attempts{builder: b, toolchain: t, layout: whole, out: out}).run(ctx); err != nil || next.OK {
			return next, err
		}
	}
	return result, nil
}

// attempts are the compiles of one program.
type attempts struct {
	builder   *Builder
	toolchain *toolchain
	layout    language.Layout
	out       string
	// notes say what has been repaired in layout.
	notes []string
}

// run compiles for the manifest's version of the language, or else the usual one, and then with each fallback
// that applies. If all fail, it returns the errors of the first version that the compiler knows.
func (a *attempts) run(ctx context.Context) (compileResult, error) {
	first, version, err := a.compileForVersion(ctx)
	if err != nil || first.OK {
		return first, err
	}
	if a.layout.Strict {
		return a.explain(first, version), nil
	}
	usual := first
	if version != "" {
		if !regexp.MustCompile(a.layout.Version.Retry).MatchString(first.Log) {
			return a.explain(first, version), nil
		}
		if usual, err = a.compile(ctx); err != nil || usual.OK {
			usual.Notes = append(usual.Notes, fmt.Sprintf("it does not compile as %s, which %s asks for, "+
				"and was compiled with the usual flags", a.layout.Version.Name, a.layout.Version.Manifest))
			return usual, err
		}
	}
	next, err := a.compileWithFallbacks(ctx, usual.Log, version)
	if err != nil || next.OK {
		return next, err
	}
	first.Notes = a.notes
	return a.explain(first, version, next.Log), nil
}

// compileForVersion compiles with the first of the version's flags that the compiler knows, and returns that
// flag. If there is none, it compiles with the usual flags.
func (a *attempts) compileForVersion(ctx context.Context) (result compileResult, flag string, err error) {
	for _, flag := range a.layout.Version.Flags {
		if result, err = a.compile(ctx, flag); err != nil || result.OK || !language.UnknownVersion.MatchString(result.Log) {
			return result, flag, err
		}
	}
	result, err = a.compile(ctx)
	return result, "", err
}

// compileWithFallbacks tries the layout's fallbacks, which go by the usual flags' errors, and then the
// language's, which each go by the errors of the one before. If all fail, the result has the logs of the
// layout's.
func (a *attempts) compileWithFallbacks(ctx context.Context, log, tried string) (compileResult, error) {
	var logs string
	for i, fallback := range slices.Concat(a.layout.Fallbacks, a.toolchain.Fallbacks) {
		if !regexp.MustCompile(fallback.When).MatchString(log) || slices.Equal(fallback.Flags, []string{tried}) {
			continue
		}
		next, err := a.compile(ctx, fallback.Flags...)
		if err != nil || next.OK {
			next.Fallback = fallback.Flags
			return next, err
		}
		if i < len(a.layout.Fallbacks) {
			logs += next.Log
		} else {
			log = next.Log
		}
	}
	return compileResult{Log: logs}, nil
}

// compile makes one try with more flags. If the submission's main conflicts with the problem's, it repairs
// the layout for this try and all that follow.
func (a *attempts) compile(ctx context.Context, flags ...string) (compileResult, error) {
	layout := a.layout
	layout.Flags = slices.Concat(layout.Flags, flags)
	result, err := a.builder.compileWithSpeedup(ctx, a.toolchain, layout, a.out)
	if err == nil && !result.OK && len(a.notes) == 0 {
		if a.layout, a.notes = a.layout.WithoutOwnMain(result.Log); len(a.notes) > 0 {
			// The sources have reached the linker, so any new warning would be about the renamed main.
			if a.layout.Strict && strings.Contains(result.Log, "multiple definition") {
				a.layout.Flags = append(slices.Clip(a.layout.Flags), "-w")
			}
			return a.compile(ctx, flags...)
		}
	}
	result.Notes = slices.Clone(a.notes)
	return result, err
}

// explain adds to a failure what the program asks for and the host lacks. version is the flag that the
// compiler knew, if any. Grading finds these notes by the words "asks for ..., which this host".
func (a *attempts) explain(result compileResult, version string, otherLogs ...string) compileResult {
	log := result.Log + strings.Join(otherLogs, "")
	var manifest string
	var missing []string
	for _, dependency := range a.layout.Dependencies {
		if regexp.MustCompile(dependency.Missing).MatchString(log) && !slices.Contains(missing, dependency.Name) {
			manifest = dependency.Manifest
			missing = append(missing, dependency.Name)
		}
	}
	if len(missing) > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("%s asks for %s, which this host does not have, and the judge "+
			"downloads nothing; send the library's source with the program, or do without it",
			manifest, strings.Join(missing, ", ")))
	}
	if asked := a.layout.Version; len(asked.Flags) > 0 && version != asked.Flags[0] {
		result.Notes = append(result.Notes, fmt.Sprintf("%s asks for %s, which this host's compiler does not know; "+
			"if that causes these errors, install a newer one", asked.Manifest, asked.Name))
	}
	return result
}
