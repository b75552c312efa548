package suggest_test

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

func TestSuggestsSlipsAndNotStrangers(t *testing.T) {
	options := []string{"id", "time", "title", "memory", "fire", "generate", "generator"}
	for word, want := range map[string]string{
		"memroy": "memory", "MEMORY": "memory", "mem": "memory", "fier": "fire", "titel": "title",
		"time_limit": "time", "generater": "generate", "generators": "generator",
		"": "", "x": "", "author": "", "output": "",
	} {
		if got, ok := suggest.Closest(word, options); got != want || ok != (want != "") {
			t.Errorf("Closest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}
