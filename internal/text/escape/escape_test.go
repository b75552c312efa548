package escape

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestTextEscapesWhatCannotBeSeen(t *testing.T) {
	for in, want := range map[string]string{
		"a\tb\n":              "a\tb\n",
		"한글 é 😀 \ufffd C:\\x": "한글 é 😀 \ufffd C:\\x",
		"\x1b[2J":             `\x1b[2J`,
		"a\r\n":               `a\r` + "\n",
		"\x00\x7f":            `\x00\x7f`,
		"\u009b":              `\u009b`,
		"a\u202eb\u2066":      `a\u202eb\u2066`,
		"\u200b\ufeff\u00ad":  `\u200b\ufeff\u00ad`,
		"\u3164\ufe0f\u2800":  `\u3164\ufe0f\u2800`,
		"1\u00a02\u2028":      `1\u00a02\u2028`,
		"\U000e0041":          `\U000e0041`,
		"\xff\xed\x95":        `\xff\xed\x95`,
	} {
		if got := Text(in); got != want {
			t.Errorf("Text(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestLineStaysOnOneLine(t *testing.T) {
	if got, want := Line("a\tb\nc"), `a\tb\nc`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzLine(f *testing.F) {
	f.Add("a\x1b[0m\xff\u202e\n한")
	f.Fuzz(func(t *testing.T, s string) {
		got := Line(s)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Errorf("Line(%q) = %q is not printable", s, got)
		}
		if again := Line(got); again != got {
			t.Errorf("escaping %q again gave %q", got, again)
		}
	})
}

func TestANameKeepsWhatItsScriptNeeds(t *testing.T) {
	const name = "❤\ufe0f می\u200cروم 山田\u3000太郎"
	if got := Name(name + "\u202e\n"); got != name+`\u202e\n` {
		t.Errorf("got %q", got)
	}
	if got := Prose(name + "\n\x1b"); got != name+"\n"+`\x1b` {
		t.Errorf("got %q", got)
	}
}
