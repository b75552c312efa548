package build

// This file builds a submission together with unit tests.

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Arranged is a program whose layout the caller has made.
type Arranged struct {
	Language *language.Language
	Layout   language.Layout
	// AsIs skips the compiler. Each run then starts with a copy of all the files.
	AsIs bool
	// Jars are libraries of the host. They come first on the class path.
	Jars []string
}

// BuildArranged is [Builder.Build] for a program that is already laid out. It takes the data files from program.
func (b *Builder) BuildArranged(ctx context.Context, program problems.Program, a Arranged) (*Built, error) {
	built, key, err := b.planArranged(program, a)
	if err != nil {
		return nil, err
	}
	if reused := b.reuseIntact(key); reused != nil {
		return reused, nil
	}
	return b.buildPlanned(ctx, built, key, key)
}

func (b *Builder) planArranged(program problems.Program, a Arranged) (*Built, cache.Key, error) {
	l, layout := a.Language, a.Layout
	found, err := b.toolchain(l)
	if err != nil {
		return nil, "", err
	}
	t := *found
	built := &Built{Language: l, Notes: slices.Clone(layout.Notes), builder: b, toolchain: &t}
	if a.AsIs {
		t.compile = nil
		layout.Scripted = true
		built.dataSize = diskUse(layout.Files)
	} else {
		built.flags, built.flagsRemedy = l.ProblemFlags(program), `Correct the problem's "flags"`
		layout.Flags = slices.Concat(layout.Flags, built.flags)
		built.data, _ = startingFiles(l, program, layout)
		built.dataSize = diskUse(built.data)
	}
	if len(a.Jars) > 0 {
		layout.Flags = slices.Concat(layout.Flags, []string{"-cp", strings.Join(a.Jars, ":")})
		t.run = slices.Clone(t.run)
		if at := slices.Index(t.run, "-cp"); at >= 0 && at+1 < len(t.run) {
			for _, jar := range slices.Backward(a.Jars) {
				if !filepath.IsAbs(jar) {
					jar = "{dir}/" + jar
				}
				t.run[at+1] = jar + ":" + t.run[at+1]
			}
		}
	}
	built.layout = layout
	// The notes and the submitted names are part of the key, as programs with one key share a Built.
	parts := slices.Concat([]string{"arranged", t.identity, layout.Main, layout.Class, string(programKey(nil, built.data))},
		layout.Sources, layout.Flags, layout.Notes, []string{string(programKey(nil, program.Files))})
	return built, programKey(parts, layout.Files), nil
}
