package terminal

import (
	"maps"
	"testing"
)

func TestNamesThatEndAlikeTakeMoreLines(t *testing.T) {
	want := map[string]string{
		"t/one_file_no_flags":  "t/one_file\n_no_flags",
		"t/many_file_no_flags": "t/many_fil\ne_no_flags",
		"t/one_file_inverted":  "…_inverted",
	}
	got := distinctLabels([]string{"t/one_file_no_flags", "t/many_file_no_flags", "t/one_file_inverted"}, 10)
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
