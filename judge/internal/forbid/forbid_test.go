package forbid

import (
	"strings"
	"testing"
)

func TestFindsNamesInCodeAndNowhereElse(t *testing.T) {
	for _, c := range []struct {
		name, file, source string
		line               int
	}{
		{"sorted", "a.py", "x = 1\r\nprint(sorted(x))", 2},
		{"sorted()", "a.py", "sorted(x)", 1},
		{"sorted", "a.py", "# sorted\n'''sorted'''\nis_sorted = 'sorted {sorted}'", 0},
		{"sorted", "a.py", "print(f'''a\n{sorted(x)}''')", 2},
		{"sorted", "a.py", `print(Rf"\d{x[1:] + sorted(y)}")`, 1},
		{"sorted", "a.py", `print(f"{d["a"]} {x:{sorted(y)[0]}}")`, 1},
		{"sorted", "a.py", `print(f"sorted {{sorted}} {x:#x} {'sorted'} sorted")`, 0},
		{"sorted", "a.py2", "# sorted", 0},
		{"sort", "a.js", "`a ${x ? `b` : y.sort()}`", 1},
		{"sort", "a.js", "`sort ${x ? `sort` : {a: 1}.a} sort \\${sort}`; /sort/", 0},
		{"sorted", "a.kt", `println("${a.sorted()}")`, 1},
		{"Sort", "a.cs", `Write($"{a.Sort()}");`, 1},
		{"sort", "a.hs", "-- sort\n{- sort -}\nf x' = sort x'", 3},
		{"sum", "a.py", "sum = 0\nfor x in xs: sum += x\nprint(sum)", 0},
		{"max", "a.go", "max := 0\nreturn max", 0},
		{"max", "a.cpp", "int i = 0, max = 0;\nreturn std::max(i, max);", 2},
		{"sum", "a.py", "f = sum\nif sum == f: pass", 1},
		{"reverse", "a.py", "xs.sort(reverse=True)", 1},
		{"sqrt", "a.py", "from math import sqrt as r\nsqrt = r(2)", 1},
		{"for", "a.c", "int format;\nfor (;;);", 2},
		{"goto", "a.c", "#define G goto", 1},
		{"while True", "a.py", "while x: pass\nwhile  True: pass", 2},
		{"**", "a.py", "a * b\na ** b", 2},
		{".sort", "a.py", "def sort(x): pass\nsort(x)", 0},
		{"list.sort", "a.py", "sort(x)\nx.sort()", 2},
		{"math.sqrt", "a.py", "import math\ndef sqrt(x): return math.pow(x, .5)", 0},
		{"math.sqrt", "a.py", "from math import (\n sqrt as s)", 2},
		{"math.sqrt", "a.py", "from math import *\nsqrt(2)", 2},
		{"math.sqrt", "a.py", "import os, math as m\nm.sqrt(2)", 2},
		{"std::sort", "a.cpp", "using namespace std;\nsort(a, b);", 2},
		{"std::sort", "a.cpp", "using std::cout;\nvoid sort();", 0},
		{"Arrays.sort", "A.java", "java.util.Arrays\n.sort(a);", 1},
		{"Arrays.sort", "A.java", "import java.util.*;\nimport java.util.Arrays;\nvoid sort() {}", 0},
		{"java.util.ArrayList", "A.java", "import java.util.*;\nArrayList<A> a;", 2},
		{"numpy", "a.py", "import numpy as np", 1},
		{"numpy", "a.py", "np = __import__('numpy')", 1},
		{"container/heap", "a.go", "import (\n\"fmt\"\nh \"container/heap\"\n)", 3},
		{"sort.Ints", "a.go", "import s \"sort\"\nfunc f() { s.Ints(a) }", 2},
		{"sort", "a.go", "import \"fmt\"\nvar s = \"sort\"", 0},
		{"fs", "a.js", "const f = require('node:fs')", 1},
		{"string.h", "a.c", "#include <stdio.h>\n# include <string.h>", 2},
		{"<math.h>", "a.cpp", "#include <cmath>", 1},
		{"algorithm", "a.cpp", "// #include <algorithm>\n#include<algorithm>", 2},
	} {
		line := 0
		if uses := Find([]string{c.name}, c.file, c.source); len(uses) > 0 {
			line = uses[0].Line
		}
		if line != c.line {
			t.Errorf("%s in %s %q: line %d, want %d", c.name, c.file, c.source, line, c.line)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("a.b", "f'{a.b:{c}}' import (")
	f.Add("x", strings.Repeat("`${", 100)+"\\")
	f.Add("x", "f'\\")
	f.Fuzz(func(t *testing.T, name, source string) {
		for _, file := range []string{"a.py", "a.js", "a.cs", "a.kt", "a.cpp", "a.rs", "a.hs"} {
			for _, use := range Find([]string{name}, file, source) {
				if use.Line < 1 || use.Line > 1+strings.Count(source, "\n") {
					t.Fatalf("%s: line %d", file, use.Line)
				}
			}
		}
	})
}
