package statement_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/problems"
)

func render(format problems.StatementFormat, source string) string {
	return string(rendered(format, source).HTML(statement.Under("/f/")))
}

func rendered(format problems.StatementFormat, source string) *statement.Rendered {
	figures := map[string]problems.Data{"a.png": file("a"), "sub/b c.svg": file("b")}
	problem := &problems.Problem{Title: "Sum", Statement: source, StatementFormat: format, Figures: figures}
	return statement.Render(context.Background(), nil, problem, "")
}

type file string

func (f file) Open() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(string(f))), nil }

const x = "<math><mi>x</mi></math>"

var markdownCases = map[string]string{
	"# Sum\n### In\n#### Deep":         "<h2>In</h2><h3>Deep</h3>",
	"# Story":                          "<h2>Story</h2>",
	`$x$ \(x\) $$$x$$$`:                "<p>" + x + " " + x + " " + x + "</p>",
	`$$x$$ \[x\]`:                      `<p><math display="block"><mi>x</mi></math> <math display="block"><mi>x</mi></math></p>`,
	"$$\nx\n- y\n$$\nz":                `<math display="block"><mi>x</mi><mo>−</mo><mi>y</mi></math><p>z</p>`,
	"> $x\n> y$":                       "<blockquote><p><math><mi>x</mi><mi>y</mi></math></p></blockquote>",
	"$a*b*c$":                          "<p><math><mi>a</mi><mo>∗</mo><mi>b</mi><mo>∗</mo><mi>c</mi></math></p>",
	"costs $5 and $6, or $7-$8":        "<p>costs $5 and $6, or $7-$8</p>",
	"$5 for $x$":                       "<p>$5 for " + x + "</p>",
	"`$x$` \\$x$ a\\[i\\]":             "<p><code>$x$</code> $x$ a[i]</p>",
	"$5 `a$b`":                         "<p>$5 <code>a$b</code></p>",
	"a<sub>1</sub><BR/>b<sup>2":        "<p>a<sub>1</sub><br>b&lt;sup&gt;2</p>",
	"*a<sup>*</sup>":                   "<p><em>a&lt;sup&gt;</em>&lt;/sup&gt;</p>",
	"<script>\n*a*</script>":           "<p>&lt;script&gt;<em>a</em>&lt;/script&gt;</p>",
	"<!-- a\n\nb --> c\n\nd<!-- e -->": " c<p>d</p>",
	"[a](javascript:x) <data:b> [c](java&#115;cript:x) [d](//e)": "<p>a data:b c d</p>",
	"[*a*](https://e.test/?a&b) [b](a.png)":                      `<p><a href="https://e.test/?a&amp;b" rel="noreferrer"><em>a</em></a> <a href="/f/a.png" rel="noreferrer">b</a></p>`,
	`![a "$x$"](./a.png) ![](sub/b%20c.svg)`:                     `<p><img src="/f/a.png" alt="a &#34;x&#34;"> <img src="/f/sub/b%20c.svg" alt=""></p>`,
	"![far](https://e.test/a.png) ![](gone.png)":                 `<p><span class="missing">[image far not shown]</span> <span class="missing">[image not shown]</span></p>`,
	"|a|\n|-:|\n|$x$|": `<table><thead><tr><th align="right">a</th></tr></thead><tbody><tr><td align="right">` + x + "</td></tr></tbody></table>",
}

var latexCases = map[string]string{
	"\\problemname{Sum}\na% no\n  b 5\\% % no\n\nc":                                        "<p>ab 5% </p><p>c</p>",
	`\section*{In $x$}a\begin{Output}b\end{Output}`:                                        "<h2>In " + x + "</h2><p>a</p><h2>Output</h2><p>b</p>",
	`\begin{problem}{Sum}{in}{out}{1 s}{1 MB}a\InputFile b\end{problem}`:                   "<p>a</p><h2>Input</h2><p>b</p>",
	"``a''---b--c~<d> \\texttt{--'}":                                                       "<p>“a”—b–c\u00a0&lt;d&gt; <code>--&#39;</code></p>",
	`\'el\` + "`" + `eve \c{c}a \"\i{} \o l \~{} AT\&T`:                                    "<p>élève ça ï øl ~ AT&amp;T</p>",
	"\\emph{a\n\nb} {\\bf c} d":                                                            "<p><em>a</em></p><p><em>b</em> <strong>c</strong> d</p>",
	`\verb|%}$| \verb*+a b+ \verb*c*`:                                                      "<p><code>%}$</code> <code>a b</code> <code>c</code></p>",
	"\\begin{verbatim}\n [a] % {\n\\end{verbatim}":                                         "<pre><code> [a] % {</code></pre>",
	`$x$$x$ \(x\) $$$x$$$ $$x$$`:                                                           "<p>" + x + x + " " + x + " " + x + ` <math display="block"><mi>x</mi></math></p>`,
	`\foo{a}{b} \bar \begin{baz}c\end{baz}`:                                                `<p>a b \bar </p><p>c</p>`,
	`a\\[2mm]b\\[1, 2]`:                                                                    "<p>a<br>b<br>[1, 2]</p>",
	`a\footnote{b}\iffalse c\fi\begin{comment}d\end{comment}`:                              "<p>a <small>(b)</small></p>",
	`\ifplastex a\else b\fi`:                                                               "<p>a</p>",
	`\newcommand{\n}{x}\def\two#1{#1#1}\two{a} $\n$`:                                       "<p>aa <math><mrow><mi>x</mi></mrow></math></p>",
	`\href{http://e.test/a%20b}{c} \url{javascript:d}`:                                     `<p><a href="http://e.test/a%20b" rel="noreferrer">c</a> javascript:d</p>`,
	`\includegraphics[width=.5\textwidth]{a}\includegraphics{b.pdf}`:                       `<p><img src="/f/a.png" alt="" class="w5"><span class="missing">[image not shown]</span></p>`,
	`\illustration{0.3}{a.png}{By me}`:                                                     `<figure class="illustration w3"><p><img src="/f/a.png" alt=""></p><figcaption><p>By me</p></figcaption></figure>`,
	`\ref{f}\begin{figure}[h]\caption{a}\label{f}\end{figure}`:                             `<p>1</p><figure><div class="caption"><p>Figure 1: a</p></div></figure>`,
	`\begin{itemize}\item a\begin{enumerate}\item b\end{enumerate}\item[c] d\end{itemize}`: `<ul><li><p>a</p><ol><li><p>b</p></li></ol></li><li class="labelled"><p><strong>c</strong>  d</p></li></ul>`,
	`\begin{tabular}{|p{1cm}|r|}\hline a&b\\\multicolumn{2}{c}{c}\\\hline\end{tabular}`:    `<table><tbody><tr><td><p>a</p></td><td align="right"><p>b</p></td></tr><tr><td align="center" colspan="2"><p>c</p></td></tr></tbody></table>`,
}

var mathCases = map[string]string{
	`a_i^23`:                        "<msubsup><mi>a</mi><mi>i</mi><mn>2</mn></msubsup><mn>3</mn>",
	`10\,000.5`:                     `<mn>10</mn><mspace width="0.167em"></mspace><mn>000.5</mn>`,
	`\alpha<-1`:                     `<mi>α</mi><mo>&lt;</mo><mo form="prefix">−</mo><mn>1</mn>`,
	`\frac1{n}`:                     "<mfrac><mn>1</mn><mrow><mi>n</mi></mrow></mfrac>",
	`\sqrt[3]x\sqrt2`:               "<mroot><mi>x</mi><mrow><mn>3</mn></mrow></mroot><msqrt><mn>2</mn></msqrt>",
	`\sum\limits_i`:                 "<munder><mo>∑</mo><mi>i</mi></munder>",
	`n\log n`:                       `<mi>n</mi><mspace width="0.167em"></mspace><mi>log</mi><mspace width="0.167em"></mspace><mi>n</mi>`,
	`\left\lfloor x\right.`:         `<mrow><mo form="prefix">⌊</mo><mi>x</mi></mrow>`,
	`n\choose k`:                    `<mrow><mo form="prefix">(</mo><mfrac linethickness="0"><mrow><mi>n</mi></mrow><mrow><mi>k</mi></mrow></mfrac><mo form="postfix">)</mo></mrow>`,
	`\text{ if }\texttt{a\_}`:       "<mtext>\u00a0if\u00a0</mtext><mtext><code>a_</code></mtext>",
	`\mathbf a\mathbb{Z}`:           `<mrow><mi mathvariant="normal" class="bf">a</mi></mrow><mrow><mi mathvariant="normal">ℤ</mi></mrow>`,
	`f'\not=`:                       `<mrow><mi>f</mi><mi mathvariant="normal">′</mi></mrow><mo>≠</mo>`,
	`\hat x`:                        `<mover accent="true"><mi>x</mi><mo stretchy="false">^</mo></mover>`,
	`5%`:                            `<mn>5</mn><mi mathvariant="normal">%</mi>`,
	`\foo{<}x`:                      `<mtext class="source">\foo{&lt;}</mtext><mi>x</mi>`,
	`\begin{foo}a\end{foo}`:         `<mtext class="source">\begin{foo}a\end{foo}</mtext>`,
	`\begin{cases}1&a\\\end{cases}`: `<mrow><mo form="prefix">{</mo><mtable class="cases"><mtr><mtd><mrow><mn>1</mn></mrow></mtd><mtd><mrow><mi>a</mi></mrow></mtd></mtr></mtable></mrow>`,
}

func wantPage(t *testing.T, format problems.StatementFormat, source, want string) {
	t.Helper()
	if got := strings.ReplaceAll(render(format, source), "\n", ""); got != want {
		t.Errorf("%s\n got %s\nwant %s", source, got, want)
	}
}

func TestMarkdown(t *testing.T) {
	for source, want := range markdownCases {
		wantPage(t, problems.Markdown, source, want)
	}
}

func TestLaTeX(t *testing.T) {
	for source, want := range latexCases {
		wantPage(t, problems.LaTeX, source, want)
	}
}

func TestMaths(t *testing.T) {
	for source, want := range mathCases {
		wantPage(t, problems.Markdown, "$"+source+"$", "<p><math>"+want+"</math></p>")
	}
}

func TestTextOutlivesTheLimits(t *testing.T) {
	for _, source := range []string{
		strings.Repeat(`\emph{`, 1000),
		strings.Repeat(`\begin{itemize}\item`, 1000) + " ",
		"$" + strings.Repeat(`\sqrt`, 1000) + " ",
		"$" + strings.Repeat(`x^{\left(\text{$`, 1000),
		`\def\a{\a\a` + strings.Repeat("b", 2000) + `}\a `,
		`\def\a#1{\a{#1#1}}\a{bbbb} `,
	} {
		page := render(problems.LaTeX, source+"needle")
		if checkPage(t, page); !strings.Contains(page, "needle") || len(page) > 2<<20 {
			t.Errorf("%.40s gave %d bytes: %.200s", source, len(page), page)
		}
	}
}

func TestCSSStylesOnlyStatements(t *testing.T) {
	for rule := range strings.SplitSeq(statement.CSS, "}\n\n") {
		selectors, _, _ := strings.Cut(rule, "{")
		for selector := range strings.SplitSeq(selectors, ",\n") {
			if !strings.HasPrefix(selector, ".statement ") {
				t.Errorf("%q reaches outside a statement", selector)
			}
		}
	}
}
