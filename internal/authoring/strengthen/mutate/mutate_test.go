package mutate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// sample is a source, with lines that some mutant has and text that none has.
type sample struct {
	name, text string
	want       map[string]Kind
	never      []string
}

var samples = []sample{
	{
		name: "main.go",
		text: `package main

type pair struct{ row, col int }

var seen [100]bool

func unused(n int) int { return n + 7 }

func main() {
	var rows, cols int
	var total int64
	name := "a < b" // c < d
	if rows > 99 {
		panic(name)
	}
	for r := 0; r < rows && !seen[r]; r++ {
		at := pair{r, cols}
		total += int64(at.row * cols)
		seen[r] = true
	}
	println(total, max(rows, 1))
}
`,
		want: map[string]Kind{
			"for r := 0; r <= rows && !seen[r]; r++ {":    Edge,
			"for r := 1; r < rows && !seen[r]; r++ {":     OffByOne,
			"for r := 0; r < rows - 1 && !seen[r]; r++ {": OffByOne,
			"for r := 0; r < rows || !seen[r]; r++ {":     Operator,
			"for r := 0; r < cols && !seen[r]; r++ {":     Variable,
			"for r := 0; r < rows; r++ {":                 Condition,
			"for r := 0; !seen[r]; r++ {":                 Condition,
			"total += int64(at.col * cols)":               Variable,
			"total += int64(int(int32(at.row * cols)))":   Narrower,
			"println(total, min(rows, 1))":                Operator,
			"var seen [50]bool":                           Smaller,
			"":                                            Statement,
		},
		never: []string{"n - 7", "a <= b", "c <= d", "rows >= 99", "[101]", "var total int32", "r < total"},
	},
	{
		name: "a.c",
		text: `#include <stdio.h>
int a[1000];
int main(void) {
    int n, m;
    long long sum = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < n; i++)
        if (a[i] > m || i == 0) sum += a[i] * 1LL;
    return 0;
}
`,
		want: map[string]Kind{
			"for (int i = 0; i <= n; i++)":              Edge,
			"for (int i = 0; i < n - 1; i++)":           OffByOne,
			"for (int i = 0; i < m; i++)":               Variable,
			"if (a[i] > m) sum += a[i] * 1LL;":          Condition,
			"if (1) sum += a[i] * 1LL;":                 Condition,
			"if (a[i] > m || i == 0) ;":                 Statement,
			"if (a[i] > m || i == 0) sum = a[i] * 1LL;": Operator,
			"if (a[i] > m || i == 0) sum += a[i] * 1;":  Narrower,
			"int sum = 0;":                              Narrower,
			"int a[500];":                               Smaller,
		},
		never: []string{"#include", "scanf", "return", "a[1001]", "int m, m"},
	},
	{
		name: "a.cpp",
		text: `#define REP(i, n) for (int i = 0; i < (n); i++)
#define UNUSED(i) (i + 7)
typedef long long ll;
int twice(int k) { return k * 2; }
void add(map<int, vector<ll>>& to, Item* item, int x, int y) {
    assert(x < 5);
    std::vector<int> local;
    REP(i, x) to[i].push_back(std::min(x, y) << 1);
    std::cout << x << "\n";
}
int main() { add(); }
`,
		want: map[string]Kind{
			"#define REP(i, n) for (int i = 0; i <= (n); i++)": Edge,
			"typedef int ll;": Narrower,
			"REP(i, x) to[i].push_back(std::max(x, y) << 1);": Operator,
			"REP(i, x) to[i].push_back(std::min(x, y) >> 1);": Operator,
			"REP(i, x) to[i].push_back(std::min(y, y) << 1);": Variable,
		},
		never: []string{"UNUSED", "twice", "assert", "map<=", "vector<=", ">>|", "Item+", "cout >>", "x >>"},
	},
	{
		name: "Main.java",
		text: `import java.util.*;
class Main {
    static long area(int rows, int cols) {
        List<Integer> list = new ArrayList<>();
        int[] marks = new int[64];
        while (rows >= 0 && cols != 1) {
            list.add(rows--);
        }
        return rows * cols;
    }
}
`,
		want: map[string]Kind{
			"while (rows > 0 && cols != 1) {":       Edge,
			"while (rows >= 0 && cols != 2) {":      OffByOne,
			"while (cols != 1) {":                   Condition,
			"return rows + cols;":                   Operator,
			"return rows * rows;":                   Variable,
			";":                                     Statement,
			"static int area(int rows, int cols) {": Narrower,
			"int[] marks = new int[63];":            Smaller,
		},
		never: []string{"import", "List<=", "Integer>=", "int cols, int cols"},
	},
	{
		name: "a.py",
		text: `"""1 < 2"""
def count(rows, cols):
    total = 0
    for i in range(1, rows):
        if i < cols and not i % 2: total += i
        elif i > 500:
            break
    return total
`,
		want: map[string]Kind{
			"if i <= cols and not i % 2: total += i": Edge,
			"for i in range(1, rows - 1):":           OffByOne,
			"for i in range(1, cols):":               Variable,
			"if i < cols and i % 2: total += i":      Operator,
			"if not i % 2: total += i":               Condition,
			"if i < cols: total += i":                Condition,
			"elif True:":                             Condition,
			"if i < cols and not i % 2: pass":        Statement,
			"continue":                               Operator,
			"elif i > 50:":                           Smaller,
		},
		never: []string{`"""`, "def "},
	},
	{
		name:  "a.js",
		text:  "let n = 3;\nif (n < 9 && n > 2) n -= 1;\nn = n === 2;\n",
		want:  map[string]Kind{"if (n <= 9 && n > 2) n -= 1;": Edge, "if (n < 9 && n > 2) ;": Statement, "n = n !== 2;": Operator},
		never: []string{"let ;"},
	},
	{
		name:  "a.rs",
		text:  "fn main() {\n    let v: Vec<i64> = all(|k| k);\n    if v.len() < 3 {\n        stop();\n    }\n}\n",
		want:  map[string]Kind{"if v.len() <= 3 {": Edge, "if true {": Condition, ";": Statement, "let v: Vec<i32> = all(|k| k);": Narrower},
		never: []string{"Vec<=", "k& k"},
	},
}

func TestEachLanguageGetsItsBugsAndNoNoise(t *testing.T) {
	for _, sample := range samples {
		file, got := Read(sample.name, sample.text), map[string]Kind{}
		for _, edit := range file.Edits {
			if _, ok := file.Apply(edit); ok {
				got[file.Describe(edit).After] = edit.Kind
			}
		}
		for line, kind := range sample.want {
			if got[line] != kind {
				t.Errorf("%s: %q is %q, want %q", sample.name, line, got[line], kind)
			}
		}
		for line := range got {
			if slices.ContainsFunc(sample.never, func(text string) bool { return strings.Contains(line, text) }) {
				t.Errorf("%s: a mutant has %q", sample.name, line)
			}
		}
	}
}

func TestAGoMutantIsRefusedExactlyWhenItDoesNotTypeCheck(t *testing.T) {
	file, refused := Read("main.go", samples[0].text), 0
	for _, edit := range file.Edits {
		text, ok := file.Apply(edit)
		files := token.NewFileSet()
		tree, err := parser.ParseFile(files, "", text, 0)
		if err == nil {
			_, err = new(types.Config).Check("main", files, []*ast.File{tree}, nil)
		}
		if ok != (err == nil) {
			t.Errorf("%+v: accepted is %v, and the error %v", file.Describe(edit), ok, err)
		}
		if !ok {
			refused++
		}
	}
	if refused == 0 {
		t.Error("none was refused")
	}
}

func TestImportsDoNotCountAgainstAGoMutant(t *testing.T) {
	file := Read("main.go", "package main\nimport \"fmt\"\nfunc main() {\n\tfmt.Print(1)\n\tfmt.Print()\n}\n")
	for _, edit := range file.Edits {
		if _, ok := file.Apply(edit); !ok {
			t.Errorf("refused %+v", file.Describe(edit))
		}
	}
	if len(file.Edits) != 4 {
		t.Errorf("got %+v", file.Edits)
	}
}

func TestAChangeIsPlacedAndShownWithoutIndentation(t *testing.T) {
	file := Read("a.c", "int f(int a) {\r\n\treturn f(a) <\r\n\t\ta;\r\n}")
	want := Change{Kind: Edge, Line: 2, Column: 14, Before: "return f(a) <", After: "return f(a) <="}
	if got := file.Describe(file.Edits[0]); got != want {
		t.Errorf("got %+v", got)
	}
}

func FuzzEveryEditChangesItsSource(f *testing.F) {
	for i, sample := range samples {
		f.Add(uint8(i), sample.text)
	}
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		file := Read(samples[int(language)%len(samples)].name, text)
		for _, edit := range file.Edits {
			if mutant, _ := file.Apply(edit); mutant == text || file.Describe(edit).Line < 1 {
				t.Errorf("%+v changes nothing", edit)
			}
		}
	})
}

func TestAFileWithoutMainIsMutatedWhole(t *testing.T) {
	for name, text := range map[string]string{
		"pick.c":  "int pick(int a, int b) { return a < b; }\n",
		"pick.go": "package main\n\nfunc pick(a, b int) bool { return a < b }\n",
	} {
		if !slices.ContainsFunc(Read(name, text).Edits, func(e Edit) bool { return e.Text == "<=" }) {
			t.Errorf("%s has no mutant with <=", name)
		}
	}
}
