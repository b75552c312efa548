// Package onlinejudge holds the problems that are built into the judge.
package onlinejudge

import "embed"

// Builtin holds problems.yaml and every file that it names, at the same paths.
//
//go:embed problems.yaml problems/fire problems/flood problems/fugitive solutions
var Builtin embed.FS
