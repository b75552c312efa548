// Package pyfork decides which runs of a Python program are forked from a server, and holds that server. Package
// warm explains how the processes cooperate.
package pyfork

import (
	"context"
	_ "embed"
	"slices"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/warm"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

//go:embed server.py
var server string

const (
	// firstColdRuns spares a server for the many programs that fail at once.
	firstColdRuns = 2
	// comparePeriod is how often a warm run is compared with a cold one, after those in firstCompared.
	comparePeriod = 400
	// missPenalty is the least number of cold runs after a warm run that was of no use, and maxPenalty the most.
	missPenalty = 4
	maxPenalty  = 1024
	// maxPrograms bounds the memory of a judge that runs for months.
	maxPrograms = 4096
)

var firstCompared = []int{1, 2, 4, 16, 64}

// Programs remembers how each program has fared when warm. Its zero value is ready, and safe for concurrent use.
type Programs struct {
	mu     sync.Mutex
	byPath map[string]*Program
}

// Find returns the program that spec runs, or nil if the run must be cold. A fork can imitate only the usual
// command, with its fixed hashes of strings, in an empty folder.
func (ps *Programs) Find(l *language.Language, spec sandbox.Spec) *Program {
	isUsual := l.ID == "python3" && slices.Equal(l.Run[1:], []string{"-B", "{dir}/{main}"}) &&
		len(spec.Args) >= len(l.Run) && spec.Args[1] == "-B" && slices.Contains(spec.Env, "PYTHONHASHSEED=0")
	if !isUsual || spec.CopyIn != "" {
		return nil
	}
	path := spec.Args[2] // It lies in a cache entry, which is named for the program's contents.
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.byPath[path] == nil {
		if ps.byPath == nil || len(ps.byPath) == maxPrograms {
			ps.byPath = map[string]*Program{}
		}
		ps.byPath[path] = &Program{command: []string{spec.Args[0], "-B", "-c", server, path}, coldRuns: firstColdRuns}
	}
	return ps.byPath[path]
}

// Program is the record of one program.
type Program struct {
	// command starts its server.
	command []string

	mu         sync.Mutex
	distrusted bool
	varies     bool
	warmRuns   int
	// coldRuns is how many of the next runs are cold, and penalty what it is set to after a miss.
	coldRuns, penalty int
}

// Forked turns the context and the spec of a cold run into those of a warm one.
func (p *Program) Forked(ctx context.Context, spec sandbox.Spec) (context.Context, sandbox.Spec) {
	// The server resolves all library calls at its start, or each run would do so again. Runs do not see the variable.
	spec.Env = append(slices.Clip(spec.Env), "LD_BIND_NOW=1")
	return warm.WithServer(ctx, p.command), spec
}

// Next says whether the next run is warm, and if so whether to compare it with a cold one.
func (p *Program) Next() (isWarm, compare bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.distrusted || p.coldRuns > 0 {
		p.coldRuns = max(p.coldRuns-1, 0)
		return false, false
	}
	p.warmRuns++
	p.penalty = max(p.penalty-1, 0)
	return true, slices.Contains(firstCompared, p.warmRuns) || p.warmRuns%comparePeriod == 0
}

// Miss records a warm run that was of no use. A program that has many is soon tried only seldom.
func (p *Program) Miss() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.penalty = min(2*p.penalty+missPenalty, maxPenalty)
	p.coldRuns = p.penalty
	p.warmRuns = 0 // Its next warm runs are compared, as this one may have been due for that.
}

// Distrust makes all later runs cold, as the program behaves differently when warm.
func (p *Program) Distrust() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.distrusted = true
}

// MarkVarying records that two cold runs on one input printed different things, as an unseeded generator does.
func (p *Program) MarkVarying() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.varies = true
}

// Varies reports whether [Program.MarkVarying] was called. Comparing its outputs then shows nothing.
func (p *Program) Varies() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.varies
}
