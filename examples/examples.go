// Package examples holds one small assignment of each kind, from which "judge new --kind" starts.
package examples

import "embed"

// Assignments has a folder for each kind. In it are a problems.yaml of one problem, the folder "problem" with
// the files that the problem names, and the folder "solutions".
//
//go:embed stdio pytest junit calls files make memcheck
var Assignments embed.FS
