// Package escape makes untrusted text safe to show on a terminal.
//
// Backslashes are left alone, so escaping twice is the same as escaping once.
package escape

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text keeps newlines, tabs and visible characters. Anything that could control
// a terminal, reorder text or hide in it is written as \x1b, \u202e or \U000e0041.
func Text(s string) string { return rewrite(s, true, visible) }

// Line is [Text] for a value that must stay on one line: it escapes newlines and tabs too.
func Line(s string) string { return rewrite(s, false, visible) }

// Name is [Line] for a name on a page, which may need other spaces, the joiners
// of Persian and Indic scripts, and the selectors of emoji.
func Name(s string) string { return rewrite(s, false, safeOnPage) }

// Prose is [Name] for text of several lines.
func Prose(s string) string { return rewrite(s, true, safeOnPage) }

// safeOnPage is [visible] with the invisible characters that names and prose need.
func safeOnPage(r rune) bool {
	return visible(r) || unicode.In(r, unicode.Zs, unicode.Join_Control, unicode.Variation_Selector)
}

// rewrite escapes invalid bytes and each character that keeps rejects. keepLayout spares newlines and tabs.
func rewrite(s string, keepLayout bool, keeps func(rune) bool) string {
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		invalid := r == utf8.RuneError && size == 1
		layout := keepLayout && (r == '\n' || r == '\t')
		if invalid || !layout && !keeps(r) {
			b.WriteString(s[copied:i])
			b.WriteString(escapeSequence(r, s[i:i+size]))
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	return b.String() + s[copied:]
}

// visible is false for spaces other than the ASCII one, which look the same as it.
func visible(r rune) bool {
	const blankBraille = '\u2800'
	if r < utf8.RuneSelf {
		return ' ' <= r && r <= '~'
	}
	return unicode.IsPrint(r) && r != blankBraille &&
		!unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// escapeSequence returns the escape for r, whose bytes in the text are raw.
func escapeSequence(r rune, raw string) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case len(raw) == 1:
		return fmt.Sprintf(`\x%02x`, raw[0])
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	default:
		return fmt.Sprintf(`\U%08x`, r)
	}
}
