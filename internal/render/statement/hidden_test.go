package statement_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/problems"
)

// In each of these, "shown" must be published, and neither "secret" nor the figure.
var (
	hiddenLaTeX = []string{
		`\iffalse secret \ifx\a\b secret\else secret\fi \includegraphics{a} secret\else shown\fi`,
		`\begin{itemize}\item shown \iffalse\item secret\fi\end{itemize}`,
		`\begin{tabular}{ll}shown\iffalse & secret\\ secret\fi\end{tabular}`,
		`\newif\ifsol\soltrue\newcommand{\s}[1]{\ifsol #1\fi}\s{shown}\solfalse\s{secret}`,
		`\iftrue shown\else secret\fi\if0 secret\fi\ifdefined\jury secret\fi\ifx\jury\undefined\else secret\fi`,
		`\def\v{2}\ifnum\v=2 shown\else secret\fi`,
		`\let\hide\iffalse\hide secret\fi shown`,
		`shown \ifjury secret\else secret\fi`,
		`shown \iffalse secret`,
		`shown $x\iffalse secret\fi$ $\foo{secret}$`,
		`shown \todo[inline] {secret}{\includegraphics{a}} \ifthenelse{a}{secret}{secret}`,
		`\newcommand{\note}[1]{}\note{secret}shown\phantom{secret}`,
		`\excludecomment{s}\begin{s}secret\end{s}\begin{solution}secret\end{solution}shown`,
		`\newenvironment{s}{\comment}{\endcomment}\begin{s}secret\end{s}shown`,
		`shown\begin{comment}secret`,
		"shown \\verb|a\n% secret\n\\url{b\n% secret\n\\begin{verbatim}\n% secret",
		`\documentclass{article}\begin{document}shown\end{document}secret`,
		`shown\endinput secret`,
		`\begin {comment}secret\end {comment}\unless\iftrue secret\else shown\fi`,
		`shown\begin{tikzpicture}\node{secret};\end{tikzpicture}\tikz\node{secret};`,
	}
	hiddenMarkdown = []string{
		"shown <!-- secret\n\n![](a.png)\n\nsecret -->",
		"shown\n\n<!-- secret\n\n```\nsecret",
		"<!--\n```\n-->\nshown <!-- secret -->",
		"|a|b|\n|-|-|\n|shown <!-- secret | secret -->|c|",
		"[//]: # (secret)\n\nshown\n\n[^unused]: secret",
		"<div hidden>\n\nsecret <div>![](a.png)</div> secret\n\n</div>shown",
		`<span style="display: none">secret</span>shown`,
		"<script>\n\nsecret\n\n</script>shown<style>secret</style>",
	}
)

func TestSwitchedOffTextIsNotPublished(t *testing.T) {
	for format, sources := range map[problems.StatementFormat][]string{problems.LaTeX: hiddenLaTeX, problems.Markdown: hiddenMarkdown} {
		for _, source := range sources {
			r := rendered(format, source)
			page := joined(r, statement.DataURI)
			if strings.Contains(page, "secret") || !strings.Contains(strings.ReplaceAll(page, "not shown", ""), "shown") || len(r.Figures) > 0 {
				t.Errorf("%s\ngave %s, and %d figures", source, page, len(r.Figures))
			}
		}
	}
}

func TestWarningsNameTheLine(t *testing.T) {
	for format, lines := range map[problems.StatementFormat][][2]string{
		problems.LaTeX: {
			{`% \foo`, ""}, {`\iffalse`, ""}, {`\foo\fi \newcommand{\foobar}{\baz}`, ""},
			{`\foo`, `the command \foo is not known`}, {`\foobar`, `the command \baz is not known`},
			{`$1\qux$`, `since \qux is not known`}, {`\includegraphics{gone}`, `the image "gone" is not shown`},
			{`\input{part}`, `the file "part" is not shown`}, {`\constant{n}`, `the constant "n"`},
			{`\tikz{}`, "the picture is not shown"}, {`\ifjury\fi`, "the condition is not known"},
			{`\ref{a}`, `the label "a"`}, {`\begin{odd}\end{odd}`, "the environment odd"}, {`$x$`, ""}, {`$x`, "has no end"},
		},
		problems.Markdown: {
			{`<!-- $\foo$`, ""}, {"-->", ""}, {`$\foo$`, `since \foo is not known`}, {"![](http://e.test/a.png)", "another site"},
			{`<iframe src="a"></iframe>`, "<iframe> is not allowed"}, {"![](a.png)", "holds no image"}, {"[a](b.txt)", `the link to "b.txt"`},
			{"", ""}, {"|a|", ""}, {"|-|", ""}, {"|b|c|", "has 2 cells"},
		},
	} {
		var source strings.Builder
		for _, line := range lines {
			source.WriteString(line[0] + "\n")
		}
		warnings := rendered(format, source.String()).Warnings
		for i, line := range lines {
			place := (problems.Statement{}).Position(i+1) + ": "
			at := slices.IndexFunc(warnings, func(w string) bool { return strings.HasPrefix(w, place) })
			if (at < 0) != (line[1] == "") || at >= 0 && !strings.Contains(warnings[at], line[1]) {
				t.Errorf("%s wants %q, in\n%s", place, line[1], strings.Join(warnings, "\n"))
			}
		}
	}
}

func TestAStatementIsSplitWhereItPlacesSamples(t *testing.T) {
	want := []statement.Part{
		{HTML: "<p>a</p>", Then: statement.NextSample},
		{HTML: "<blockquote><p>b</p></blockquote>", Then: statement.RemainingSamples},
		{HTML: "<p>c</p>", Then: statement.RemainingSamples},
	}
	for format, source := range map[problems.StatementFormat]string{
		problems.LaTeX:    `a\nextsample\begin{quote}\remainingsamples{}b\end{quote}c`,
		problems.Markdown: "a\n\n{{nextsample}}\n\n> {{remainingsamples}}b\n\nc",
	} {
		got := rendered(format, source).Parts(statement.DataURI)
		if !slices.EqualFunc(got, want, func(a, b statement.Part) bool {
			return strings.ReplaceAll(string(a.HTML), "\n", "") == string(b.HTML) && a.Then == b.Then
		}) {
			t.Errorf("%s gave %v", source, got)
		}
	}
}

func TestAReferenceToAnotherProblemShowsItsLabel(t *testing.T) {
	latex := func(text string) *problems.Problem {
		return &problems.Problem{Statement: text, StatementFormat: problems.LaTeX}
	}
	other := statement.Neighbour{Label: "E", Problem: latex(`\problemname{}\label{problem:e}\caption{}\label{figure}`)}
	r := statement.Render(t.Context(), nil, latex(`\ref{problem:e} \ref{figure}`), "", other)
	if got := joined(r, statement.DataURI); got != "<p>E "+notice("reference")+"</p>" || len(r.Warnings) != 1 {
		t.Errorf("got %s, and %q", got, r.Warnings)
	}
}
