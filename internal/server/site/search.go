package site

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// ContainsFolded ignores letter case, and accents and punctuation too unless part has nothing else.
func ContainsFolded(text, part string) bool {
	if folded := sheet.Fold(part); folded != "" {
		return strings.Contains(sheet.Fold(text), folded)
	}
	return strings.Contains(text, part)
}
