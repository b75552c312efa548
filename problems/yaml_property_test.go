package problems_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// randomText returns text that looks like YAML, and a YAML spelling of it.
func randomText(random *rand.Rand) (text, spelled string) {
	if random.IntN(3) == 0 {
		word := pick(random, "010", "1.50", "1e3", "0x1F", "no", "null", "~", "2001-01-01", "1:30", "-0", ".inf", "1_000", "a  b")
		return word + "\n", word
	}
	text = "x"
	for range random.IntN(12) {
		text += pick(random, " ", "\t", "\n", "#", ": ", "- ", "*", "'", `"`, `\`, "---", "007", "é", "한")
	}
	text += "y\n"
	block := "|" + strings.ReplaceAll("\n"+strings.TrimSuffix(text, "\n"), "\n", "\n      ")
	return text, pick(random, block, strconv.Quote(text))
}

func TestInlineTextSurvivesAnyWayOfSavingTheFile(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		file, want := "problems:\n- id: a\n  tests:", []string{}
		for i := range 1 + random.IntN(4) {
			input, inputYAML := randomText(random)
			answer, answerYAML := randomText(random)
			file += "\n  - input: " + inputYAML + "\n    answer: " + answerYAML
			want = append(want, fmt.Sprintf("test-%d|%s|%s", i+1, input, answer))
		}
		file = strings.ReplaceAll(file+pick(random, "", "\n"), "\n", pick(random, "\n", "\r\n", "\r"))
		saved, err := pick(random, encoding.Nop, unicode.UTF8BOM,
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		).NewEncoder().String(file)
		must(t, err)
		catalogue, err := loadText(saved)
		if err != nil {
			t.Fatalf("%q: %v", saved, err)
		}
		equal(t, describeTests(t, catalogue.Problems[0]), want)
	}
}

func FuzzCatalogueIsValidOrRefusedWithAPlace(f *testing.F) {
	f.Add(fullCatalogue)
	f.Add("problems: [&a {id: a, tests: [dir: t]}, {<<: *a, id: b, checker: floats, solutions: .}]")
	f.Add("problems:\n- id: a\n  reference: ref.py\n  generator: t\n  tests:\n  - generate: [1]\n  - input: |\n      1\n")
	f.Fuzz(func(t *testing.T, text string) {
		catalogue, err := loadText(text)
		if err != nil {
			if _, placed := errors.AsType[*strictyaml.Error](err); !placed || strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		for _, p := range catalogue.Problems {
			if p.ID == "" || len(describeTests(t, p)) == 0 || p.Limits.Time <= 0 || p.Limits.Memory <= 0 {
				t.Fatalf("invalid problem %+v", p)
			}
			names := map[string]bool{"": true}
			for _, test := range p.Tests {
				if names[test.Name] || (test.Input == nil) == (test.Generator == nil) || test.Answer == nil && p.Reference == nil {
					t.Fatalf("invalid test %+v", test)
				}
				names[test.Name] = true
			}
		}
	})
}
