package build

// This file builds programs for the memory check, and relates its findings to the submitted files.

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/memcheck"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// maxQuotedLine is how many characters of a source line a finding quotes.
const maxQuotedLine = 120

// valgrind is found, and made readable to a run, as a language's programs are.
var valgrind = &language.Language{
	ID: "the memory check", Name: "the memory check", Run: []string{"valgrind"}, Install: "sudo apt install valgrind",
}

// BuildFor is [Builder.Build] for a C or C++ program that is to run under the tool.
func (b *Builder) BuildFor(ctx context.Context, program problems.Program, tool memcheck.Tool) (*Built, error) {
	if _, err := b.toolchain(valgrind); err != nil {
		return nil, err
	}
	return b.build(ctx, program, tool)
}

// instrument adds the tool's flags to a planned build.
func (p *Built) instrument(program problems.Program, tool memcheck.Tool) error {
	p.tool = tool
	for _, file := range p.layout.Files[:len(p.layout.Files)-len(p.layout.IncludedFiles())] {
		p.ownFiles = append(p.ownFiles, file.Name)
	}
	p.flagsRemedy = "The memory check needs them. " + installAdvice(p.Language)
	if len(p.Language.Compile) == 0 {
		return fault.NoToolchainf("the memory check needs a compile command for %s", p.Language.Name)
	}
	flags := tool.Flags(path.Base(p.Language.Compile[0]))
	p.flags = slices.Concat(p.flags, flags)
	if p.layout.Build != nil {
		p.layout.Extra = compilerWrappers(p.toolchain, program.Flags, tool)
		return nil
	}
	hinders := func(flag string) bool { return slices.Contains(memcheck.HindersCheck, flag) }
	t := *p.toolchain
	t.compile = slices.DeleteFunc(slices.Clone(t.compile), hinders)
	p.toolchain = &t
	p.layout.Flags = slices.DeleteFunc(slices.Concat(p.layout.Flags, flags), hinders)
	p.flags = slices.DeleteFunc(p.flags, hinders)
	return nil
}

// CheckSpec is [Built.Spec] for a program from [Builder.BuildFor]. The run prints the tool's log, and not the
// program's output.
func (p *Built) CheckSpec(limits sandbox.Limits, args ...string) (sandbox.Spec, error) {
	spec := p.Spec(limits, args...)
	if p.tool == memcheck.Sanitizers {
		spec.Args = memcheck.SanitizerCommand(spec.Args)
		return spec, nil
	}
	t, err := p.builder.toolchain(valgrind)
	if err == nil {
		spec.Args = memcheck.ValgrindCommand(t.run[0], limits.Memory/2, spec.Args)
		spec.Read = slices.Concat(spec.Read, t.read)
	}
	return spec, err
}

// Locate returns the innermost frame that is in a submitted file, as in "list.c:12", and the text of that line.
// It returns "" if there is none. The problem's own files are never quoted.
func (p *Built) Locate(stack []memcheck.Frame) (place, text string) {
	for _, frame := range stack {
		name := p.submittedFile(frame.File)
		if name == "" || frame.Line < 1 {
			continue
		}
		data, _ := os.ReadFile(filepath.Join(p.entry.Dir, programDir, name)) // The place is of use without it.
		if lines := strings.Split(string(data), "\n"); frame.Line <= len(lines) {
			text = fmt.Sprintf("%.*s", maxQuotedLine, strings.TrimSpace(lines[frame.Line-1]))
		}
		return fmt.Sprintf("%s:%d", cmp.Or(p.layout.Renamed[name], name), frame.Line), text
	}
	return "", ""
}

// submittedFile returns the submitted file that has that path in the debugging information, or "". The path is
// relative, or starts with the folder in which the compiler ran.
func (p *Built) submittedFile(recorded string) string {
	recorded = path.Clean(recorded)
	if _, inside, ok := strings.Cut(recorded, "/scratch/"); ok {
		recorded = inside
	}
	if slices.Contains(p.ownFiles, recorded) {
		return recorded
	}
	return ""
}
