package statement

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxTeXRuns bounds the pictures, environments and formulas that TeX draws for one statement.
const maxTeXRuns = 60

// picture is TeX that only TeX can draw.
type picture struct {
	source string
	// preamble has the statement's definitions and settings that come before the picture.
	preamble []string
	line     int
}

// drawing is the result of a picture.
type drawing struct {
	figure Figure
	err    error
}

// texPackages are what the classes of BAPCtools and problemtools give every statement.
const texPackages = `\documentclass[11pt]{article}
\IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb,graphicx}
\IfFileExists{xcolor.sty}{\usepackage[svgnames,dvipsnames]{xcolor}}{\usepackage{color}}
\setlength{\textwidth}{16cm}
\newif\ifplastex\plastextrue
\providecommand{\t}{}\renewcommand{\t}{\texttt}
`

const tikzPackages = `\usepackage{tikz}
\usetikzlibrary{arrows,arrows.meta,backgrounds,calc,patterns,positioning,scopes,shapes}
`

// texPackagesByUse are loaded only for a picture that has the text, since each takes time and may be missing.
var texPackagesByUse = [][2]string{
	{"tikz", tikzPackages}, {"pgf", tikzPackages}, {"axis}", `\usepackage{pgfplots}\pgfplotsset{compat=1.17}`},
	{`\pgfplots`, `\usepackage{pgfplots}`}, {`\usepgfplots`, `\usepackage{pgfplots}`},
	{`\Tree`, `\usepackage{tikz-qtree}`}, {"{tikzcd}", `\usepackage{tikz-cd}`},
	{"{circuitikz}", `\usepackage{circuitikz}`}, {"{forest}", `\usepackage{forest}`},
	{`\State`, `\usepackage{algpseudocode}`}, {`\STATE`, `\usepackage{algorithmic}`},
}

// texPage makes a page of the size of the box \judgebox, with a margin for the ends of lines.
const texPage = `
\pdfpagewidth=\dimexpr\wd\judgebox+4pt\relax \pdfpageheight=\dimexpr\ht\judgebox+\dp\judgebox+4pt\relax
\hoffset=\dimexpr2pt-1in\relax \voffset=\hoffset
\shipout\box\judgebox
\end{document}
`

// document returns the picture as a whole document of one page.
func (p picture) document() string {
	var b strings.Builder
	b.WriteString(texPackages)
	preamble := strings.Join(p.preamble, "\n")
	for _, use := range texPackagesByUse {
		if strings.Contains(p.source, use[0]) || strings.Contains(preamble, use[0]) {
			b.WriteString(use[1] + "\n")
		}
	}
	b.WriteString(preamble + "\n" + `\newbox\judgebox\begin{document}\setbox\judgebox=\hbox{`)
	b.WriteString(p.source + "}" + texPage)
	return b.String()
}

// draw has TeX draw a picture, and returns its <img>.
func (d *document) draw(p picture, class string) (string, error) {
	key := strconv.Itoa(len(p.preamble)) + " " + p.source
	result, done := d.drawings[key]
	if !done && len(d.drawings) >= maxTeXRuns {
		return "", fmt.Errorf("TeX draws up to %d pictures for a statement: join some, or save them as images",
			maxTeXRuns)
	}
	if !done {
		result.figure, result.err = d.typeset(p.document())
		d.drawings[key] = result
	}
	if result.err != nil {
		return "", result.err
	}
	address, err := d.address(result.figure)
	return `<img` + attribute("src", address) + ` alt=""` + attribute("class", class) + `>`, err
}

// picture renders the picture with the index that the expander wrote.
func (d *document) picture(index string) string {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(d.pictures) {
		return ""
	}
	p := d.pictures[i]
	markup, err := d.draw(p, "drawn")
	if err != nil {
		d.addWarning(warning{p.line, "the picture is not shown: " + err.Error()})
		return notice("picture")
	}
	return markup
}

// typeset runs TeX on a document, with the figures that it names, and returns the first page as SVG.
func (d *document) typeset(tex string) (Figure, error) {
	files := []problems.File{{Name: "picture.tex", Data: []byte(tex)}}
	for _, name := range slices.Sorted(maps.Keys(d.source.Figures)) {
		if !strings.Contains(tex, `\includegraphics`) || name == "picture.pdf" ||
			!strings.Contains(tex, strings.TrimSuffix(path.Base(name), path.Ext(name))) {
			continue
		}
		if figure, err := d.readFigure(name); err == nil {
			files = append(files, problems.File{Name: name, Data: figure.Data})
		}
	}
	pdf, err := d.converter.run(pdflatex, judge.Conversion{
		Args: []string{"-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "picture.tex"},
		// TeX may name only files of its own and of the working folder, and makes no fonts.
		Env:  []string{"openin_any=p", "openout_any=p", "MKTEXTFM=0", "MKTEXPK=0", "MKTEXMF=0", "max_print_line=1000"},
		Read: texFolders(), Files: files, Output: "picture.pdf",
	})
	if err != nil {
		return Figure{}, err
	}
	svg, err := d.converter.pdfToSVG(pdf, "1")
	return Figure{Name: fmt.Sprintf("tex-%.8x.svg", sha256.Sum256(svg)), MediaType: svgType, Data: svg}, err
}

// texFolders returns what TeX reads outside the system's folders.
func texFolders() []string {
	patterns := []string{"/var/lib/texmf", "/etc/texmf", "/var/lib/texlive", "/etc/texlive", "/usr/local/share/texmf"}
	program, _ := exec.LookPath(pdflatex.Name)
	if program, err := filepath.EvalSymlinks(program); err == nil {
		// TeX Live's own installer puts the programs in ROOT/bin/PLATFORM.
		root := filepath.Join(program, "../../..")
		patterns = append(patterns, root+"/texmf-*", root+"/texmf.cnf", filepath.Dir(program)+"/pdf*tex")
	}
	return system.Existing(patterns)
}
