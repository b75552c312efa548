package statement_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	greenPDF = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n" +
		"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 20 20]/Contents 4 0 R>>endobj\n" +
		"4 0 obj<</Length 23>>stream\n0 1 0 rg 0 0 10 10 re f\nendstream endobj\ntrailer<</Root 1 0 R>>\n"
	blueEPS = "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 20 20\n0 0 1 setrgbcolor 0 0 10 10 rectfill\n"
)

func TestTheHostDrawsPicturesAndConvertsFigures(t *testing.T) {
	testenv.Need(t, "pdflatex", "pdftocairo", "gs")
	cache, answer := t.TempDir(), filepath.Join(t.TempDir(), "1.ans")
	if err := os.WriteFile(answer, []byte("42"), 0o644); err != nil {
		t.Fatal(err)
	}
	drawn := `\usetikzlibrary{matrix}\definecolor{mine}{rgb}{1,0,0}\newcommand{\side}{2}
		\begin{tikzpicture}\fill[mine] (0,0) rectangle (\side,1);\matrix[matrix of nodes]{a\\};\end{tikzpicture}
		\includegraphics{green}\includegraphics{blue.eps}`
	problem := &problems.Problem{
		StatementFormat: problems.LaTeX,
		Figures:         map[string]problems.Data{"green.pdf": file(greenPDF), "blue.eps": file(blueEPS), "bad.pdf": file("a")},
		Statement: drawn + "\n" + `$\nosuch$` + "\n" + `\includegraphics{bad}` + "\n" +
			`\begin{picture}(1,1)\input{` + answer + `}\end{picture}`,
	}
	render := func() *statement.Rendered {
		engine, err := judge.New(judge.Options{CacheDir: cache})
		if err != nil {
			t.Fatal(err)
		}
		defer engine.Close()
		return statement.Render(t.Context(), engine, problem, "")
	}
	r := render()
	var images string
	for _, figure := range r.Figures {
		images += figure.MediaType + strings.ReplaceAll(string(figure.Data), " ", "")
	}
	for _, want := range []string{"rgb(100%,0%,0%)", "rgb(0%,100%,0%)", "rgb(0%,0%,100%)"} {
		if strings.Count(images, "image/svg+xml<?xml") != 3 || !strings.Contains(images, want) {
			t.Errorf("no %s in %d figures; %q", want, len(r.Figures), r.Warnings)
		}
	}
	wanted := []string{`Undefined control sequence \nosuch`, "pdftocairo failed", "not found"}
	for i, want := range wanted {
		if len(r.Warnings) != len(wanted) || !strings.Contains(r.Warnings[i], want) {
			t.Fatalf("no %s in %q", want, r.Warnings)
		}
	}

	problem.Statement = drawn
	entries, _ := filepath.Glob(cache + "/*/*/*")
	if again := render(); len(again.Figures) != 3 {
		t.Errorf("a second engine gave %q", again.Warnings)
	}
	if after, _ := filepath.Glob(cache + "/*/*/*"); len(entries) == 0 || len(after) != len(entries) {
		t.Errorf("the cache had %d entries, then %d", len(entries), len(after))
	}

	t.Setenv("PATH", "")
	if bare := render(); len(bare.Warnings) != 3 || !strings.Contains(bare.Warnings[0], "install texlive") {
		t.Errorf("a host without the programs gave %q", bare.Warnings)
	}
}
