package sample

import "testing"

func TestALargeTextIsCutAtALineOrACharacter(t *testing.T) {
	for text, want := range map[string]string{
		"1\n2\n": "1\n2\n", "1\n2\n3": "1\n2\n", "1234567\n": "1234567\n",
		"1234\n56789\n": "1234\n", "1\n234567890\n": "1\n234567", "1234567é": "1234567",
	} {
		if got, isCut := (Limit{Bytes: 8, Lines: 2}).cut(text); got != want || isCut != (want != text) {
			t.Errorf("%q is cut to %q (%t), want %q", text, got, isCut, want)
		}
	}
}
