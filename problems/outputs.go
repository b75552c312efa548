package problems

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Outputs is the Language of a [Program] whose files are the outputs for the tests of an output-only problem.
const Outputs = "output"

// AsOutputs returns the program in the language [Outputs], if it states no language and its files look like
// outputs: one ends in .out or .ans, or all end in .txt. A jury's solution of an output-only problem may be either.
func (p Program) AsOutputs() Program {
	isOutput := func(file File) bool { return filetree.HasExtension(file.Name, ".out", ".ans") }
	isOther := func(file File) bool { return !filetree.HasExtension(file.Name, ".txt") }
	if p.Language == "" && (slices.ContainsFunc(p.Files, isOutput) || !slices.ContainsFunc(p.Files, isOther)) {
		p.Language = Outputs
	}
	return p
}
