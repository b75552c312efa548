package problems_test

import (
	"maps"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func figuresOf(t *testing.T, p *problems.Problem) files {
	t.Helper()
	figures := files{}
	for name, data := range p.Figures {
		figures[name] = read(t, data)
	}
	return figures
}

func TestOnlyMentionedImagesBesideTheStatementAreFigures(t *testing.T) {
	files{
		"problems.yaml": "problems: [{id: a, statement: s/a.md, tests: [{input: a, answer: b}]}]",
		"s/a.md": "![](./a.png \"title\") ![](sub/b%20c.JPG) ![](<d e.gif>) ![][f]\n\n[f]: f(1).svg\n\n<!-- ![](hidden.png) -->" +
			"![](gone.png) ![](../up.png) ![](link.png) ![](1.ans) ![](folder.png) unused.png",
		"s/a.png": "\ufeffa\r\n", "s/sub/b c.JPG": "b", "s/d e.gif": "d", "s/f(1).svg": "f",
		"s/hidden.png": "", "up.png": "", "s/link.png": "-> ../up.png", "s/1.ans": "", "s/folder.png/a": "", "s/unused.png": "",
	}.enter(t)
	p, err := problems.Load(".")
	must(t, err)
	equal(t, figuresOf(t, p), files{"a.png": "\ufeffa\r\n", "sub/b c.JPG": "b", "d e.gif": "d", "f(1).svg": "f"})
}

func TestAnICPCPackageHasFigures(t *testing.T) {
	enterICPC(t, files{
		"statement/problem.en.tex": `5\% \illustration{.3}{a}{} \includegraphics[width=1cm]{b c.jpg} \includegraphics{out} % \includegraphics{old}` +
			"\n" + `\iffalse \includegraphics{old} \fi \includegraphics{vector}`,
		"statement/a.png": "a", "statement/a.svg": "", "statement/b c.jpg": "b", "statement/old.png": "",
		"statement/out.png": "-> ../../outside.h", "statement/vector.pdf": "",
	})
	zipFolder(t, "p.zip", "")
	for _, path := range []string{"p", "p.zip"} {
		p, err := problems.Load(path)
		must(t, err)
		equal(t, figuresOf(t, p), files{"a.png": "a", "b c.jpg": "b", "vector.pdf": ""})
	}
}

func TestAPolygonPackageHasFigures(t *testing.T) {
	tree := polygonFiles()
	maps.Copy(tree, files{"statement-sections/english/notes.tex": `\includegraphics{a.png}`, "statement-sections/english/a.png": "a"})
	tree.enter(t)
	p, err := problems.Load(".")
	must(t, err)
	equal(t, figuresOf(t, p), files{"a.png": "a"})
}
