package lexer

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"
)

// Each token is written as its kind's letter and its text.
var examples = []struct{ file, source, want string }{
	{"a.c", "#include <a.h> // x\r\nint n=0x1e+1;", "D#include <a.h>|C// x|Tint|Nn|O=|10x1e|O+|11|O;"},
	{"a.c", "# define N 1e-9 /* a /* b */ L'\\''", "D# define|NN|11e-9|C/* a /* b */|SL'\\''"},
	{"a.c", "\"open\nx <<= .5", "S\"open|Nx|O<<=|1.5"},
	{"A.CPP", `1'000 R"(a"\)" a->b`, `11'000|SR"(a"\)"|Na|O->|Nb`},
	{"a.cs", `@"\" $"{x}"`, `S@"\"|S$"{x}"`},
	{"a.go", "s := `a\\\n`; 이름++", "Ns|O:=|S`a\\\n`|O;|N이름|O++"},
	{"A.java", "String s = \"\"\"\n\"a\"\n\"\"\";", "TString|Ns|O=|S\"\"\"\n\"a\"\n\"\"\"|O;"},
	{"a.js", `a.split(/["/]+/g) / b++ / 2`, `Na|O.|Nsplit|O(|S/["/]+/g|O)|O/|Nb|O++|O/|12`},
	{"a.kt", "/* a /* b */ c */ val x", "C/* a /* b */ c */|Kval|Nx"},
	{"a.py", "if x // 2: rb'#' # no\n'''a\n'b'''", "Kif|Nx|O//|12|O:|Srb'#'|C# no|S'''a\n'b'''"},
	{"a.rs", `&'a 'b' b'.' 0..n t.0 r#"""#`, `O&|N'a|S'b'|Sb'.'|10|O..|Nn|Nt|O.|10|Sr#"""#`},
	{"notes.txt", `if "a" # 1`, `Nif|O"|Na|O"|O#|11`},
}

func TestTokensOfEachLanguage(t *testing.T) {
	for _, e := range examples {
		var got []string
		for token := range ForFile(e.file).Tokens(e.source) {
			got = append(got, string("NKT1SCDO"[token.Kind])+e.source[token.Start:token.End])
		}
		if got := strings.Join(got, "|"); got != e.want {
			t.Errorf("%s: %q\n got %q\nwant %q", e.file, e.source, got, e.want)
		}
	}
}

func FuzzTokensCoverTheSource(f *testing.F) {
	for _, e := range examples {
		f.Add(e.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, extension := range strings.Fields(".c .cpp .cs .go .java .js .kt .py .rs .txt") {
			at := 0
			skipTo := func(end int) {
				if gap := source[at:end]; strings.Trim(gap, " \t\n\v\f\r") != "" {
					t.Fatalf("%s: %q is in no token", extension, gap)
				}
			}
			for token := range ForFile(extension).Tokens(source) {
				skipTo(token.Start)
				text := source[token.Start:token.End]
				if text == "" || utf8.ValidString(source) && !utf8.ValidString(text) {
					t.Fatalf("%s: the token %q at %d is empty or splits a character", extension, text, token.Start)
				}
				at = token.End
			}
			skipTo(len(source))
		}
	})
}

func BenchmarkTokens(b *testing.B) {
	data, err := os.ReadFile("../../../solutions/flood/main.go")
	if err != nil {
		b.Fatal(err)
	}
	source, end := string(data), 0
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		for token := range ForFile("main.go").Tokens(source) {
			end = token.End
		}
	}
	if end == 0 {
		b.Fatal("no tokens")
	}
}
