// Package warm lets a search ask for warm runs: Python programs that are forked from an interpreter which has
// already started. An ordinary run is called cold. The request travels in a context, from the search through the
// engine to the sandbox, so that it is no part of their public interfaces.
//
// Four kinds of process cooperate:
//
//	judge -> helper -> server -> run
//
// The judge keeps a sandbox helper for each warm program. The helper starts the server, pyfork's server.py, with the
// isolation and the limits of a cold run of that program. The server compiles the program and imports the library
// modules that it names, but never runs any of it. Then it forks a child and waits. The child takes one run's
// arguments and streams from the helper's socket, closes the socket, and becomes the program. When it has ended, the
// server reports its status to the helper and forks the next. So the server sees no input and no output, and every
// run starts from the same memory.
//
// The helper watches from outside. If a run passes a limit, takes long, is killed, touches its folders, leaves a
// process behind or harms the server, the helper kills them all and exits. The engine then runs the program cold.
//
// The engine also runs cold whatever fails warm, and now and then compares the two ways. That leaves one duty to
// the search: what a warm run printed may be used to look for a failure, but must be made again cold before it is
// reported or saved.
package warm

import (
	"context"
	"sync/atomic"
)

type (
	scopeKey  struct{}
	serverKey struct{}
)

// Scope covers the runs of one context that allows warm runs.
type Scope struct{ used atomic.Bool }

// Allow returns a context in which the engine may run programs warm.
func Allow(ctx context.Context) (context.Context, *Scope) {
	scope := &Scope{}
	return context.WithValue(ctx, scopeKey{}, scope), scope
}

// Forbid returns a context in which all runs are cold.
func Forbid(ctx context.Context) context.Context {
	return context.WithValue(ctx, scopeKey{}, (*Scope)(nil))
}

// ScopeOf returns nil unless the context allows warm runs.
func ScopeOf(ctx context.Context) *Scope {
	scope, _ := ctx.Value(scopeKey{}).(*Scope)
	return scope
}

// MarkUsed records that the caller was given the output of a warm run.
func (s *Scope) MarkUsed() { s.used.Store(true) }

// Used reports whether any output came from a warm run. A nil scope has none.
func (s *Scope) Used() bool { return s != nil && s.used.Load() }

// WithServer returns a context in which the sandbox forks a run from the server that the command starts. The run's
// own arguments are passed to the server. After any error the caller must run the program cold.
func WithServer(ctx context.Context, command []string) context.Context {
	return context.WithValue(ctx, serverKey{}, command)
}

// ServerOf returns the command that was given to [WithServer], or nil.
func ServerOf(ctx context.Context) []string {
	command, _ := ctx.Value(serverKey{}).([]string)
	return command
}
