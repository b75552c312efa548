package upload

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ForDisplay returns a copy of the files in UTF-8, decoded as they are for the compiler.
func ForDisplay(files []problems.File) []problems.File {
	saved := make([][]byte, len(files))
	for i, file := range files {
		saved[i] = file.Data
	}
	sources, _ := textenc.DecodeSources(saved, "") // only a named encoding can be unknown
	shown := slices.Clone(files)
	for i, source := range sources {
		shown[i].Data = source.Text
	}
	return shown
}
