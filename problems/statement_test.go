package problems_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestInputsAreExpandedAndKeepTheirPlaces(t *testing.T) {
	enterICPC(t, files{
		"statement/problem.en.tex": "a\n\\input{parts/b}\nc % \\input{d}\n\\verbatiminput{../data/sample/1.in}\ne\n",
		"statement/parts/b.tex":    "\ufeffb\r\n\\include{f.tikz}\r\n\\endinput\r\nold",
		"statement/f.tikz":         `\includegraphics{g}`, "statement/g.png": "g", "statement/d.tex": "d",
		"data/sample/1.in": "1\n", "data/sample/1.ans": "1\n",
	})
	zipFolder(t, "p.zip", "")
	for _, path := range []string{"p", "p.zip"} {
		p, err := problems.Load(path)
		must(t, err)
		equal(t, p.Statement, "a\nb\n\\includegraphics{g}\nc % \\input{d}\n\\begin{verbatim}\n1\n\\end{verbatim}\ne\n")
		equal(t, figuresOf(t, p), files{"g.png": "g"})
		for line, want := range map[int]string{1: "problem.en.tex:1", 2: "parts/b.tex:1", 3: "f.tikz:1", 4: "problem.en.tex:3", 8: "problem.en.tex:5"} {
			equal(t, p.StatementIn("").Position(line), path+"/statement/"+want)
		}
	}
}

func TestInputsThatAreRefusedSayWhy(t *testing.T) {
	enterICPC(t, files{
		"statement/problem.en.tex": `\input{../data/secret/9.ans}\verbatiminput{../data/secret/9.in}\input{link}` +
			`\lstinputlisting{link.tex}\input{../../out}\input{loop}\input{gone}\input{wide}`,
		"data/secret/9.in": "secret", "data/secret/9.ans": "secret",
		"statement/link.tex": "-> ../data/secret/9.ans", "statement/loop.tex": `\input loop`,
		"statement/wide.tex": strings.Repeat(`\input{leaf}`, 300), "statement/leaf.tex": "",
	})
	must(t, os.WriteFile("out.tex", []byte("secret"), 0o644))
	p, err := problems.Load("p")
	must(t, err)
	if strings.Contains(strings.ReplaceAll(p.Statement, "data/secret", ""), "secret") {
		t.Errorf("the statement is %s", p.Statement)
	}
	for name, want := range map[string]string{
		"../data/secret/9.ans": "hidden test", "../data/secret/9.in": "hidden test", "link": "hidden test", "link.tex": "hidden test",
		"../../out": "outside the package", "loop": "inputs itself", "gone": "does not exist", "leaf": "200 inputs",
	} {
		if got := p.StatementIn("").Unread(name); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAnInputKeepsToItsPlace(t *testing.T) {
	for source, want := range map[string]string{
		`\else\input{word}`:                      "\\else word\n",
		`\input{whole}b`:                         "a\nb",
		`\verb+\input{word}+`:                    `\verb+\input{word}+`,
		`\url{a%20b}\input{word}`:                "\\url{a%20b}word\n",
		`\input{guarded}`:                        `\input{guarded}`,
		`\lstinputlisting[lastline=1]{word.tex}`: `\lstinputlisting[lastline=1]{word.tex}`,
	} {
		t.Run(source, func(t *testing.T) {
			enterICPC(t, files{
				"statement/problem.en.tex": source, "statement/word.tex": "word", "statement/whole.tex": `a\end{document}old`,
				"statement/guarded.tex": `\iftrue\endinput\fi`,
			})
			p, err := problems.Load("p")
			must(t, err)
			equal(t, strings.TrimSpace(p.Statement), strings.TrimSpace(want))
		})
	}
}

// chosen describes the statement that each of the languages gets.
func chosen(p *problems.Problem, languages ...string) (all []string) {
	for _, language := range languages {
		s := p.StatementIn(language)
		all = append(all, s.Language+" "+s.Title+" "+strings.TrimSpace(s.Text))
	}
	return all
}

func TestAnICPCPackageKeepsEveryLanguage(t *testing.T) {
	enterICPC(t, files{
		"problem.yaml":            "problem_format_version: 2025-09\nname: {en: Sum, de: Summe}",
		"statement/problem.de.md": "Addiere", "statement/problem.en.tex": "Add", "statement/problem.de.pdf": "de",
		"statement/problem.pt-BR.tex": `\problemname{Soma}`,
	})
	p, err := problems.Load("p")
	must(t, err)
	equal(t, chosen(p, "", "DE", "pt", "fi"), []string{"en Sum Add", "de Summe Addiere", `pt-BR Soma \problemname{Soma}`, "en Sum Add"})
	equal(t, read(t, p.StatementIn("de").PDF), "de")
}

func TestAPolygonPackageKeepsEveryLanguage(t *testing.T) {
	tree := polygonFiles()
	maps.Copy(tree, files{
		"problem.xml":                         strings.Replace(tree["problem.xml"], "<names>", `<names><name language="french" value="Somme"/>`, 1),
		"statement-sections/french/input.tex": "Deux",
	})
	tree.enter(t)
	p, err := problems.Load(".")
	must(t, err)
	equal(t, p.StatementLanguage, "en")
	equal(t, chosen(p, "fr"), []string{"fr Somme \\section*{Entrée}\n\nDeux"})
}

func TestACatalogueGivesStatementsByLanguage(t *testing.T) {
	files{
		"problems.yaml": "problems: [{id: a, title: {en: Sum, fr: Somme}, statement: {fr: a.md, en: b.tex, de: a.md}, tests: [{input: a, answer: b}]}]",
		"bad.yaml":      "problems: [{id: a, statement: {French: a.md}, tests: [{input: a, answer: b}]}]",
		"a.md":          "Ajoutez", "b.tex": `\input{c}`, "c.tex": "Add",
	}.enter(t)
	p, err := problems.Load(".")
	must(t, err)
	equal(t, chosen(p, "", "en", "de"), []string{"fr Somme Ajoutez", "en Sum Add", "de Somme Ajoutez"})
	equal(t, p.StatementIn("en").Format, problems.LaTeX)
	if _, err := problems.LoadCatalogue("bad.yaml"); err == nil || !strings.Contains(err.Error(), `"French" is not a language`) {
		t.Errorf("got %v", err)
	}
}
