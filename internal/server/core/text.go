package core

import (
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// CleanText returns what was typed into a form as trimmed, valid UTF-8. It refuses an empty text, and one of more
// than limit characters.
func CleanText(text string, limit int) (string, error) {
	text = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\uFFFD"))
	switch {
	case text == "":
		return text, refusal.New(refusal.Invalid, "the text is empty; write something")
	case utf8.RuneCountInString(text) > limit:
		return text, refusal.Newf(refusal.TooLarge, "the text may have %d characters; shorten it", limit)
	}
	return text, nil
}
