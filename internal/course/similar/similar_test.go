package similar

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

func file(name, text string) problems.File { return problems.File{Name: name, Data: []byte(text)} }

// classOf has a student for each file, whose id is its index.
func classOf(files ...problems.File) *marks.Class {
	class := &marks.Class{Problems: []marks.Problem{{ID: "p"}}}
	for i, f := range files {
		source := func() ([]problems.File, error) { return []problems.File{f}, nil }
		class.Students = append(class.Students, marks.Student{
			ID: strconv.Itoa(i), Work: []marks.Work{{Problem: "p", Status: marks.Graded, Source: source}},
		})
	}
	return class
}

func find(t testing.TB, files []problems.File, starter ...problems.File) []Pair {
	t.Helper()
	pairs, err := Find(t.Context(), classOf(files...), starter)
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

// invent writes a C function of so many lines, unlike any of another seed.
func invent(seed, lines int) string {
	r := rand.New(rand.NewPCG(uint64(seed), 1))
	pick := func(words string) string { all := strings.Fields(words); return all[r.IntN(len(all))] }
	value := func() string {
		return pick("a b c n v[a] v[b] f(n) 0 1 2") + pick("+ - * / % & |") + pick("a b c n v[c] 1 7")
	}
	text := "int f(int a, int b, int c, int n) {\n"
	for range lines - 2 {
		if r.IntN(3) == 0 {
			text += fmt.Sprintf("  %s (%s %s n)", pick("if while"), value(), pick("< > == !="))
		}
		text += fmt.Sprintf("  %s %s %s;\n", pick("a b c v[n]"), pick("= += -="), value())
	}
	return text + "}\n"
}

func inventClass(size int, shared string) []problems.File {
	files := make([]problems.File, size)
	for i := range files {
		files[i] = file("a.c", shared+invent(i, 30))
	}
	return files
}

// disguise reverses the top-level blocks, renames every name, swaps the comments and changes the layout.
func disguise(original problems.File) problems.File {
	var blocks []string
	for block := range strings.SplitSeq(string(original.Data), "\n\n") {
		if len(blocks) > 0 && (strings.HasPrefix(block, " ") || strings.HasPrefix(block, "\t")) {
			blocks[len(blocks)-1] += "\n" + block
		} else {
			blocks = append(blocks, block)
		}
	}
	slices.Reverse(blocks)
	source, language := strings.Join(blocks, "\n"), lexer.ForFile(original.Name)
	text, at := "", 0
	for token := range language.Tokens(source) {
		word := source[token.Start:token.End]
		switch {
		case token.Kind == lexer.Comment:
			word = ""
		case token.Kind == lexer.Name && word != "std":
			word = fmt.Sprintf("my_%x", word)
		case word == "{" && language.ID != "python3":
			word = "\n{ /* all my own work */\n"
		}
		text, at = text+source[at:token.Start]+" "+word, token.End
	}
	return file("copy"+filepath.Ext(original.Name), strings.ReplaceAll(text, "\n", "\r\n"))
}

func TestDisguisedCopiesStandOutAmongIndependentSolutions(t *testing.T) {
	var files []problems.File
	for _, pattern := range []string{"*/accepted/*.*", "*/time_limit_exceeded/*.*", "*/wrong_answer/*.*", "flood/main.go"} {
		paths, _ := filepath.Glob("../../../solutions/" + pattern)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file(path, string(data)))
		}
	}
	if len(files) < 20 {
		t.Fatalf("only %d solutions", len(files))
	}
	for _, pair := range find(t, files) {
		a, _ := strconv.Atoi(pair.First)
		b, _ := strconv.Atoi(pair.Second)
		t.Errorf("%s and %s share %.2f", files[a].Name, files[b].Name, pair.Share)
	}
	for i, original := range files {
		pairs := find(t, append(slices.Clone(files), disguise(original)))
		if len(pairs) == 0 || pairs[0].First != strconv.Itoa(i) || pairs[0].Second != strconv.Itoa(len(files)) || pairs[0].Share < 0.8 {
			t.Errorf("a copy of %s gave %+v", original.Name, pairs)
		}
	}
}

func TestStarterCodeIsDiscounted(t *testing.T) {
	starter := invent(-1, 100)
	files := inventClass(3, starter)
	if pairs := find(t, files); len(pairs) != 3 {
		t.Fatalf("with no starter code named, got %+v", pairs)
	}
	files = append(files, file("a.c", starter), file("a.c", starter))
	if pairs := find(t, files, file("starter.c", starter)); len(pairs) != 0 {
		t.Errorf("got %+v", pairs)
	}
}

func TestWhatMuchOfTheClassSharesIsDiscounted(t *testing.T) {
	inShared := func(s Span) bool { return s.From < 98 && s.To > s.From+1 }
	for _, size := range []int{6, 30, 600} {
		files := inventClass(size, invent(-1, 100))
		pairs := find(t, append(files, disguise(files[2])))
		if len(pairs) != 1 || pairs[0].First != "2" || slices.ContainsFunc(pairs[0].FirstLines, inShared) {
			t.Errorf("class of %d: got %+v", size, pairs)
		}
	}
}

func TestEveryoneInARingIsReported(t *testing.T) {
	for _, c := range []struct{ others, ownLines int }{{0, 0}, {5, 0}, {300, 0}, {10, 6}, {300, 6}} {
		files := inventClass(c.others, "")
		for i := range 10 {
			text := invent(-1, 40)
			if c.ownLines > 0 {
				text += invent(-2-i, c.ownLines)
			}
			files = append(files, file("a.c", text))
		}
		named := map[string]bool{}
		for _, pair := range find(t, files) {
			named[pair.First], named[pair.Second] = true, true
		}
		for i := range files {
			if named[strconv.Itoa(i)] != (i >= c.others) {
				t.Errorf("%+v: student %d reported: %t", c, i, i < c.others)
			}
		}
	}
}

func TestALargeRingLeavesRoomForOtherPairs(t *testing.T) {
	files := slices.Repeat([]problems.File{file("a.c", invent(1, 30))}, 300)
	pairs := find(t, append(files, file("a.c", invent(2, 30)+invent(3, 10)), file("a.c", invent(2, 30)+invent(4, 10))))
	if len(pairs) != maxCopyPairs+1 || pairs[0].Copies != 300 || pairs[maxCopyPairs].First != "300" {
		t.Errorf("got %+v", pairs)
	}
}

func TestPairsAreCappedBestFirstAndRepeatable(t *testing.T) {
	var files []problems.File
	for i := range 2 * (MaxPairs + 20) {
		files = append(files, file("a.c", invent(i/2, 30)+invent(-i, 3+i%9)))
	}
	pairs := find(t, files)
	if len(pairs) != MaxPairs || !reflect.DeepEqual(pairs, find(t, files)) {
		t.Fatalf("got %d pairs, or others the second time", len(pairs))
	}
	for i, pair := range pairs[1:] {
		if pair.Share > pairs[i].Share {
			t.Fatalf("%v comes after %v", pair.Share, pairs[i].Share)
		}
	}
}

func TestMatchingLinesAreNamed(t *testing.T) {
	copied := invent(1, 40)
	pairs := find(t, []problems.File{file("a.c", copied+invent(2, 20)), file("b.c", invent(3, 20)+"\n"+copied)})
	near := func(spans []Span, name string, from, to int) bool {
		return slices.ContainsFunc(spans, func(s Span) bool { return s.File == name && max(s.From-from, from-s.From, s.To-to, to-s.To) <= 2 })
	}
	if len(pairs) != 1 || !near(pairs[0].FirstLines, "a.c", 1, 40) || !near(pairs[0].SecondLines, "b.c", 22, 61) {
		t.Errorf("got %+v", pairs)
	}
}

func TestShortProgramsAndOtherLanguagesAreLeftOut(t *testing.T) {
	short := file("a.c", `int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); return 0; }`)
	if pairs := find(t, []problems.File{short, short, file("a.c", invent(1, 40)), file("A.java", invent(1, 40)), file("a.c", "")}); len(pairs) != 0 {
		t.Errorf("got %+v", pairs)
	}
}

func TestOnlyGradedWorkMustBeReadable(t *testing.T) {
	class := classOf(inventClass(2, "")...)
	work := &class.Students[1].Work[0]
	work.Source = func() ([]problems.File, error) { return nil, os.ErrNotExist }
	if _, err := Find(t.Context(), class, nil); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("graded: got %v", err)
	}
	work.Status = marks.NeedsAttention
	if _, err := Find(t.Context(), class, nil); err != nil {
		t.Errorf("needs attention: got %v", err)
	}
}

func TestCancellingStopsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, classOf(inventClass(2, "")...), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, size := range []int{300, 3000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			files := make([]problems.File, size)
			for i := range files {
				files[i] = file("a.c", invent(-1, 15)+invent(-2-i/8, 15)+invent(i, 50))
			}
			for b.Loop() {
				find(b, files)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/student")
		})
	}
}
