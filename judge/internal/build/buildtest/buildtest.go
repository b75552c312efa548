// Package buildtest gives tests a builder whose only language is the shell, which compiles in milliseconds.
package buildtest

import (
	"errors"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// Limits are ample for a shell script.
var Limits = sandbox.Limits{
	CPU: 20 * time.Second, Wall: time.Minute, Memory: 256 << 20, Output: 1 << 20, Disk: 1 << 20, Processes: 32,
}

// NewBuilder returns a builder with an empty cache and one language, Languages[0].
// That language compiles a script by checking its syntax.
func NewBuilder(t *testing.T) *build.Builder {
	t.Helper()
	store, err := cache.Open(t.TempDir(), 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	pool, err := sandbox.Open("")
	if err != nil {
		t.Fatal(errors.Join(err, store.Close()))
	}
	shell := &language.Language{
		ID: "shell", Name: "Shell", Extensions: []string{".sh"}, Hello: "echo hello",
		Compile: []string{"/bin/sh", "-n", "{main}"},
		Run:     []string{"/bin/sh", "{dir}/{main}"},
	}
	b := &build.Builder{Languages: language.Registry{shell}, Limits: Limits, Cache: store, Runner: runner.New(pool, 2)}
	t.Cleanup(func() {
		b.Close()
		if err := errors.Join(pool.Close(), store.Close()); err != nil {
			t.Error(err)
		}
	})
	return b
}

// Script returns a program of one file, which is named mine.sh.
func Script(text string) problems.Program {
	return problems.Program{Name: "mine.sh", Files: []problems.File{{Name: "mine.sh", Data: []byte(text + "\n")}}}
}

// Build builds a script, and releases it when the test ends.
func Build(t *testing.T, b *build.Builder, text string) *build.Built {
	t.Helper()
	built, err := b.Build(t.Context(), Script(text))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(built.Release)
	return built
}
