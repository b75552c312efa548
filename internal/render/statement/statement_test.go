package statement_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/problems"
)

func render(format problems.StatementFormat, source string) string {
	return joined(rendered(format, source), statement.Under("/f/"))
}

// joined returns all the parts of a statement as one.
func joined(r *statement.Rendered, address func(statement.Figure) string) (whole string) {
	for _, part := range r.Parts(address) {
		whole += string(part.HTML)
	}
	return whole
}

func rendered(format problems.StatementFormat, source string) *statement.Rendered {
	figures := map[string]problems.Data{"a.png": file("a"), "sub/b c.svg": file("b")}
	problem := &problems.Problem{
		ID: "sum", Title: "Sum", Statement: source, StatementFormat: format, Figures: figures,
		Limits: problems.Limits{Time: 1500 * time.Millisecond},
	}
	return statement.Render(context.Background(), nil, problem, "")
}

type file string

func (f file) Open() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(string(f))), nil }

func notice(what string) string { return `<span class="missing">[` + what + " not shown]</span>" }

const (
	barsOfS = `<math><mi mathvariant="normal">|</mi><mi>S</mi><mi mathvariant="normal">|</mi></math>`
	head    = "<table><thead><tr><th>a</th><th>b</th></tr></thead>"
)

const x = "<math><mi>x</mi></math>"

var markdownCases = map[string]string{
	"<pre>*.* &lt;\n# <b>a</b> <img src=x onerror=y()\n</pre>": "<pre>*.* &lt;# <strong>a</strong> " + notice("image") + "</pre>",
	"|a|$|S|$|\n|-|-|": "<table><thead><tr><th>a</th><th>" + barsOfS + "</th></tr></thead></table>",
	"|a|b|\n|-|-|\n|$|S|$|`c|d`|\n|$\\|S\\|$|e|\n|5$|6$|": head + "<tbody><tr><td>" + barsOfS + "</td><td><code>c|d</code></td></tr>" +
		"<tr><td>" + barsOfS + "</td><td>e</td></tr><tr><td>5$</td><td>6$</td></tr></tbody></table>",
	"给定$x$个数，**注意：**不要**“换行”**了": "<p>给定" + x + "个数，<strong>注意：</strong>不要<strong>“换行”</strong>了</p>",
	"$ x $ for 5 $ or 6 $": "<p>" + x + " for 5 $ or 6 $</p>",
	`<center><img src="a.png" width="200" onerror="b()"></center>`:             `<div class="center"><img src="/f/a.png" alt="" width="200"></div>`,
	"<details open><summary>a</summary>\n\n*b*\n\n</details>":                  `<details open=""><summary>a</summary><p><em>b</em></p></details>`,
	`<a href="javascript:a()" id="b">c</a> <font color="red;d">e</font></div>`: "<a>c</a> <font>e</font>",
	"vector<int> <a> <b> and a<b and c>d":                                      "<p>vector&lt;int&gt; &lt;a&gt; &lt;b&gt; and a&lt;b and c&gt;d</p>",
	"`<!-- a -->` `{{nextsample}}`\n```\n<!-- b\n```":                          "<p><code>&lt;!-- a --&gt;</code> <code>{{nextsample}}</code></p><pre><code>&lt;!-- b</code></pre>",
	`$\newcommand{\n}{x}$ $\n$`:                                                "<p><math></math> " + x + "</p>",
	"a[^1]\n\n[^1]: $x$": `<p>a<sup id="sum-fnref:1"><a href="#sum-fn:1" class="footnote-ref" role="doc-noteref">1</a></sup></p>` +
		`<div class="footnotes" role="doc-endnotes"><hr><ol><li id="sum-fn:1"><p>` + x +
		`&#160;<a href="#sum-fnref:1" class="footnote-backref" role="doc-backlink">&#x21a9;&#xfe0e;</a></p></li></ol></div>`,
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
	"*a<sup>*</sup>":                   "<p><em>a<sup></sup></em></p>",
	"<script>\n*a*</script>":           "<p>" + notice("content") + "</p>",
	"<!-- a\n\nb --> c\n\nd<!-- e -->": "<p>c</p><p>d</p>",
	"[a](javascript:x) <data:b> [c](java&#115;cript:x) [d](//e)": "<p>a data:b c d</p>",
	"[*a*](https://e.test/?a&b) [b](a.png)":                      `<p><a href="https://e.test/?a&amp;b" rel="noreferrer"><em>a</em></a> <a href="/f/a.png" rel="noreferrer">b</a></p>`,
	`![a "$x$"](./a.png) ![](sub/b%20c.svg)`:                     `<p><img src="/f/a.png" alt="a &#34;x&#34;"> <img src="/f/sub/b%20c.svg" alt=""></p>`,
	"![far](https://e.test/a.png) ![](gone.png)":                 `<p><span class="missing">[image “far” not shown]</span> <span class="missing">[image not shown]</span></p>`,
	"|a|\n|-:|\n|$x$|": `<table><thead><tr><th align="right">a</th></tr></thead><tbody><tr><td align="right">` + x + "</td></tr></tbody></table>",
}

var latexCases = map[string]string{
	`\def\n{1}{\def\n{2}\gdef\m{3}\n}\begin{center}\def\n{4}\end{center}\n\m`: `<p>2</p><div class="center"></div><p>13</p>`,
	`\begin{enumerate}[start=0]\item a\item[x]\item\end{enumerate}\begin{enumerate}[resume]\item\setcounter{enumi}{7}\item\end{enumerate}`: `<ol>` +
		`<li value="0"><p>a</p></li><li class="labelled"><p><strong>x</strong> </p></li><li value="1"></li></ol>` +
		`<ol><li value="2"></li><li value="8"></li></ol>`,
	`\begin{enumerate}[I]\item\item\label{i}\end{enumerate}\label{j}\ref{i}\ref{j}`: `<ol type="I"><li></li><li></li></ol><p>II` +
		notice("reference") + "</p>",
	`\begin{quote}[1,2]\end{quote}\exmp{5\%}{a\_b}`:                                                      "<blockquote><p>[1,2]</p></blockquote><pre>5%</pre><pre>a_b</pre>",
	`\newcommand{\r}[2][z]{#1&#2\\}\begin{tabular}{*{2}{c}}\r{a}\r[b]{c}\end{tabular}`:                   `<table><tbody><tr><td align="center"><p>z</p></td><td align="center"><p>a</p></td></tr><tr><td align="center"><p>b</p></td><td align="center"><p>c</p></td></tr></tbody></table>`,
	`\begin{tabular}{ll}\multirow{2}{*}{a}&\cellcolor{red!50}b\\\cline{2-2}&c\\\cline{1-2}\end{tabular}`: `<table><tbody><tr><td rowspan="2"><p>a</p></td><td bgcolor="#ff8080"><p>b</p></td></tr><tr><td><p>c</p></td></tr></tbody></table>`,
	`\newenvironment{l}[1]{#1\begin{quote}}{\end{quote}}\begin{l}{a}b\end{l}`:                            "<p>a</p><blockquote><p>b</p></blockquote>",
	`\let\old\emph\renewcommand{\emph}[1]{\old{#1!}}\emph{a}`:                                            "<p><em>a!</em></p>",
	"\\newcommand{\\w}[1]%\n{\\url{http://e.test/#1}}\\w{a}":                                             `<p><a href="http://e.test/a" rel="noreferrer">http://e.test/a</a></p>`,
	`\definecolor{c}{RGB}{0,0,255}\textcolor{c}{a}{\bfseries\small b}\textsc{c}`:                         `<p><font color="#0000ff">a</font><strong><small>b</small></strong><span class="sc">c</span></p>`,
	`\epigraph{a}{b}`: `<blockquote class="epigraph"><p>a</p><p>— b</p></blockquote>`,
	`\def \htmlPixelsInCm {45}\parindent=0pt\vskip 1em plus 2pt\char92\timelimit{} \problemyamlname`: `<p>\1.5 Sum</p>`,
	`\graphicspath{{sub/}}\includegraphics[height=4cm]{b c}`:                                         `<p><img src="/f/sub/b%20c.svg" alt="" height="160"></p>`,
	`\begin{enumerate}[(a)]\item\label{i}b\end{enumerate}`:                                           `<ol type="a"><li><p>b</p></li></ol>`,
	"\\problemname{Sum}\na% no\n  b 5\\% % no\n\nc":                                                  "<p>ab 5% </p><p>c</p>",
	`\section*{In $x$}a\begin{Output}b\end{Output}`:                                                  "<h2>In " + x + "</h2><p>a</p><h2>Output</h2><p>b</p>",
	`\begin{problem}{Sum}{in}{out}{1 s}{1 MB}a\InputFile b\end{problem}`:                             "<p>a</p><h2>Input</h2><p>b</p>",
	"``a''---b--c~<d> \\texttt{--'}":                                                                 "<p>“a”—b–c\u00a0&lt;d&gt; <code>--&#39;</code></p>",
	`\'el\` + "`" + `eve \c{c}a \"\i{} \o l \~{} AT\&T`:                                              "<p>élève ça ï øl ~ AT&amp;T</p>",
	"\\emph{a\n\nb} {\\bf c} d":                                                                      "<p><em>a</em></p><p><em>b</em> <strong>c</strong> d</p>",
	`\verb|a  b| \textbackslash n a\textvisiblespace b`:                                              `<p><code class="spaced">a  b</code> \n a␣b</p>`,
	`\verb|%}$| \verb*+a b+ \verb*c*`:                                                                "<p><code>%}$</code> <code>a b</code> <code>c</code></p>",
	"\\begin{verbatim}\n [a] % {\n\\end{verbatim}":                                                   "<pre><code> [a] % {</code></pre>",
	`$x$$x$ \(x\) $$$x$$$ $$x$$`:                                                                     "<p>" + x + x + " " + x + " " + x + ` <math display="block"><mi>x</mi></math></p>`,
	`\foo{a}{b} \bar \begin{baz}c\end{baz}`:                                                          "<p>" + notice("text") + " " + notice("text") + " </p><p>" + notice("text") + "</p>",
	`a\\[2mm]b\\[1, 2]`:                                                                              "<p>a<br>b<br>[1, 2]</p>",
	`a\footnote{b}\iffalse c\fi\begin{comment}d\end{comment}`:                                        "<p>a <small>(b)</small></p>",
	`\ifplastex a\else b\fi`:                                                                         "<p>a</p>",
	`\newcommand{\n}{x}\def\two#1{#1#1}\two{a} $\n$`:                                                 "<p>aa " + x + "</p>",
	`\href{http://e.test/a%20b}{c} \url{javascript:d}`:                                               `<p><a href="http://e.test/a%20b" rel="noreferrer">c</a> javascript:d</p>`,
	`\includegraphics[width=.5\textwidth]{a}\includegraphics{b.pdf}`:                                 `<p><img src="/f/a.png" alt="" width="50%"><span class="missing">[image not shown]</span></p>`,
	`\illustration{0.3}{a.png}{By me}`:                                                               `<figure class="illustration w3"><p><img src="/f/a.png" alt=""></p><figcaption><p>By me</p></figcaption></figure>`,
	`\ref{f}\begin{figure}[h]\caption{a}\label{f}\end{figure}`:                                       `<p>1</p><figure><div class="caption"><p>Figure 1: a</p></div></figure>`,
	`\begin{itemize}\item a\begin{enumerate}\item b\end{enumerate}\item[c] d\end{itemize}`:           `<ul><li><p>a</p><ol><li><p>b</p></li></ol></li><li class="labelled"><p><strong>c</strong>  d</p></li></ul>`,
	`\begin{tabular}{|p{1cm}|r|}\hline a&b\\\multicolumn{2}{c}{c}\\\hline\end{tabular}`:              `<table><tbody><tr><td><p>a</p></td><td align="right"><p>b</p></td></tr><tr><td align="center" colspan="2"><p>c</p></td></tr></tbody></table>`,
}

var mathCases = map[string]string{
	`\textcolor{red}x\mathfrak R`:   `<mrow mathcolor="#ff0000"><mi>x</mi></mrow><mrow><mi mathvariant="normal">ℜ</mi></mrow>`,
	`\num{10000}`:                   `<mrow><mn>10</mn><mspace width="0.167em"></mspace><mn>000</mn></mrow>`,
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
	nested := func(start, end string) string { return strings.Repeat(start, 1000) + strings.Repeat(end, 1000) }
	for _, source := range []string{
		nested(`\emph{`, "}"),
		nested(`\begin{itemize}\item`, `\end{itemize}`),
		"$" + nested(`\sqrt`, "") + "$",
		"$" + nested(`x^{\left(\text{$`, "$}}") + "$",
		`\def\a{\a}\a `,
		`\def\a{\a\a` + strings.Repeat("b", 2000) + `}\a `,
		`\def\a#1{\a{#1#1}}\a{bbbb} `,
	} {
		r := rendered(problems.LaTeX, source+"needle")
		page := joined(r, statement.Under("/f/"))
		if checkPage(t, page); !strings.Contains(page, "needle") || len(page) > 2<<20 || len(r.Warnings) == 0 {
			t.Errorf("%.40s gave %d bytes and %q: %.200s", source, len(page), r.Warnings, page)
		}
	}
}

func TestFiguresAreBoundedHoweverOftenTheyAreShown(t *testing.T) {
	r := statement.Render(t.Context(), nil, &problems.Problem{
		Statement: strings.Repeat("![](a.png)", 200), Figures: map[string]problems.Data{"a.png": file(strings.Repeat("GIF89a..", 1<<17))},
	}, "")
	if n := strings.Count(joined(r, statement.Under("/f/")), "<img"); n != 128 || len(r.Warnings) != 1 {
		t.Errorf("got %d images and %q", n, r.Warnings)
	}
}

func TestEndlessLinksAreRefused(t *testing.T) {
	if r := rendered(problems.Markdown, "a\n"+strings.Repeat("[a](", 50_000)); len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0], "statement:2: ") {
		t.Errorf("got %q", r.Warnings)
	}
}

func TestHeadingsAreInTheStatementsLanguage(t *testing.T) {
	r := statement.Render(t.Context(), nil, &problems.Problem{
		Statement: `\begin{Input}\end{Input}`, StatementFormat: problems.LaTeX, StatementLanguage: "fr-BE",
	}, "")
	if page := joined(r, statement.DataURI); page != "<h2>Entrée</h2>" || r.Language != "fr-BE" {
		t.Errorf("got %s in %q", page, r.Language)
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
