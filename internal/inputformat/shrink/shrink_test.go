package shrink

import (
	"bytes"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
)

func TestACutLowersTheCountBeforeIt(t *testing.T) {
	f, err := parse.File("f.yaml", []byte("format: [line: {n: 1..9}, line: {s: {chars: a-z, length: n}}]"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := Input(f, []byte("7\nabcxyde\n"), func(candidate []byte) (bool, error) {
		return bytes.Contains(candidate, []byte("xy")), nil
	})
	if err != nil || string(got) != "2\nxy\n" {
		t.Errorf("got %q and %v", got, err)
	}
}
