package stress

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzMutate(f *testing.F) {
	for _, odd := range []string{"\n", "7", "\n\n1\n\n", "\x00\xff\xfe", "ñandú 世界\n", "576460752303423487 -0 +1\r\n"} {
		f.Add(odd, "3\n1 2 3\n")
		f.Add(odd, odd)
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		if first == "" || second == "" {
			return // An empty test is never mutated.
		}
		tests := []text{splitText([]byte(first)), splitText([]byte(second))}
		before := slices.Concat(tests[0].bytes(), tests[1].bytes())
		for seed := range uint64(200) {
			input := mutate(rand.New(rand.NewPCG(seed, 0)), tests, false)
			if again := mutate(rand.New(rand.NewPCG(seed, 0)), tests, false); !bytes.Equal(input, again) {
				t.Fatalf("seed %d gave %q, and then %q", seed, input, again)
			}
			if utf8.ValidString(first) && utf8.ValidString(second) && !utf8.Valid(input) {
				t.Fatalf("%q is not UTF-8", input)
			}
		}
		if after := slices.Concat(tests[0].bytes(), tests[1].bytes()); !bytes.Equal(before, after) {
			t.Errorf("the tests changed from %q to %q", before, after)
		}
	})
}

func TestExchangesKeepTheLayoutAndTheValues(t *testing.T) {
	tests := []text{splitText([]byte("2\na b\nc d\n")), splitText([]byte("2\ne f\ng h\n"))}
	distinct := inputSet{}
	for seed := range uint64(200) {
		input := mutate(rand.New(rand.NewPCG(seed, 0)), tests, true)
		distinct.add(input)
		layout := strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'h' {
				return 'x'
			}
			return r
		}, string(input))
		if layout != "2\nx x\nx x\n" {
			t.Fatalf("seed %d gave %q", seed, input)
		}
	}
	if len(distinct) < 20 {
		t.Errorf("there are only %d different inputs", len(distinct))
	}
}

func TestAMutationCanResizeAListWithItsCount(t *testing.T) {
	made := inputSet{}
	for seed := range uint64(2000) {
		made.add(mutate(rand.New(rand.NewPCG(seed, 0)), []text{splitText([]byte("2\n7 7\n"))}, false))
	}
	for _, want := range []string{"1\n7\n", "3\n7 7 7\n"} {
		if !made.has([]byte(want)) {
			t.Errorf("no mutation gave %q", want)
		}
	}
}
