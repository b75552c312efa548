package upload

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ForDisplay returns a copy of the files in UTF-8, decoded as they are for the compiler.
func ForDisplay(files []problems.File) []problems.File {
	shown := slices.Clone(files)
	for i, file := range files {
		source, _ := textenc.DecodeSource(file.Data, "") // only a named encoding can be unknown
		shown[i].Data = source.Text
	}
	return shown
}
