package statement

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Program is a program of the host that some statements need.
type Program struct {
	Name string
	// Purpose is what cannot be shown without it, and Package is the Debian packages that have it.
	Purpose, Package string
	// Path is empty if the program is not installed.
	Path string
}

var (
	pdflatex    = Program{Name: "pdflatex", Purpose: "TikZ", Package: "texlive-latex-base texlive-pictures"}
	pdftocairo  = Program{Name: "pdftocairo", Purpose: "PDF and EPS figures, and TikZ", Package: "poppler-utils"}
	ghostscript = Program{Name: "gs", Purpose: "EPS figures", Package: "ghostscript"}
)

// Programs lists the host's programs that [Render] uses, and where they are.
func Programs() []Program {
	all := []Program{pdflatex, pdftocairo, ghostscript}
	for i := range all {
		all[i].Path, _ = exec.LookPath(all[i].Name)
	}
	return all
}

// converter runs the host's programs for one call of [Render].
type converter struct {
	ctx    context.Context
	engine *judge.Engine
	// spent is the time of the runs that failed. Only those come again at each load, since results are cached.
	spent time.Duration
}

const maxFailingTime = time.Minute

// run runs a program with the conversion's Args.
func (c *converter) run(program Program, conversion judge.Conversion) ([]byte, error) {
	if c.engine == nil {
		return nil, errors.New("no program may run here")
	}
	file, err := exec.LookPath(program.Name)
	if err != nil {
		return nil, fmt.Errorf("%s is not installed: install %s", program.Name, program.Package)
	}
	if c.spent > maxFailingTime {
		return nil, errors.New("other figures have failed for over a minute: mend those")
	}
	conversion.Args = append([]string{file}, conversion.Args...)
	start := time.Now()
	output, err := c.engine.Convert(c.ctx, conversion)
	if err != nil {
		c.spent += time.Since(start)
		return nil, shortError(err)
	}
	return output, nil
}

// toImage turns a page of a PDF or EPS figure into SVG. It returns other figures as they are.
func (c *converter) toImage(figure Figure, page int) (Figure, error) {
	data := figure.Data
	var err error
	switch figure.MediaType {
	case mediaTypes[".eps"]:
		data, err = c.run(ghostscript, judge.Conversion{
			Args:  []string{"-q", "-dSAFER", "-dEPSCrop", "-sDEVICE=pdfwrite", "-o", "out.pdf", "in.eps"},
			Files: []problems.File{{Name: "in.eps", Data: data}}, Output: "out.pdf",
		})
	case mediaTypes[".pdf"]:
	default:
		return figure, nil
	}
	if err == nil {
		data, err = c.pdfToSVG(data, strconv.Itoa(page))
	}
	if page > 1 {
		figure.Name += "." + strconv.Itoa(page)
	}
	return Figure{Name: figure.Name + ".svg", MediaType: svgType, Data: data}, err
}

func (c *converter) pdfToSVG(pdf []byte, page string) ([]byte, error) {
	return c.run(pdftocairo, judge.Conversion{
		Args:  []string{"-svg", "-f", page, "-l", page, "in.pdf", "out.svg"},
		Files: []problems.File{{Name: "in.pdf", Data: pdf}}, Output: "out.svg",
	})
}

// shortError reduces the error of a conversion to the line of the program's output that has the cause.
func shortError(err error) error {
	first, output, _ := strings.Cut(err.Error(), "\n")
	if _, texError, found := strings.Cut("\n"+output, "\n! "); found {
		cause, context, _ := strings.Cut(texError, "\n")
		if context, _, _ = strings.Cut(context, "\n"); strings.HasPrefix(cause, "Undefined control") {
			cause = strings.TrimSuffix(cause, ".") + " " + context[max(strings.LastIndexByte(context, '\\'), 0):]
		}
		return fmt.Errorf("TeX says: %.200s", strings.TrimSpace(cause))
	}
	if output = strings.TrimSpace(output); output != "" { // warnings come before the error
		return fmt.Errorf("%s: %.200s", first, output[strings.LastIndexByte(output, '\n')+1:])
	}
	return errors.New(first)
}
