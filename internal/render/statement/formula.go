package statement

import "strings"

// formula renders TeX maths as MathML. If it has a command that is not known here, TeX draws it.
func (d *document) formula(source string, display bool) string {
	var unknown string
	m := mathParser{document: d, scanner: scanner{source}, display: display, firstUnknown: &unknown}
	var inner string
	tag := "math"
	if display {
		tag = `math display="block"`
	}
	ahead := m.scanner
	if _, stop := ahead.until(`\\`); display && stop != "" {
		inner = m.grid("gather", source)
	} else {
		inner = m.row()
	}
	switch unknown {
	case "":
		return element(tag, inner)
	case omittedCommand:
		return notice("formula")
	case tooDeep:
		d.warn(source, tooDeep)
		return notice("formula")
	}
	return d.drawFormula(source, display, unknown)
}

// drawFormula has TeX draw a formula, because of the command or environment unknown.
func (d *document) drawFormula(source string, display bool, unknown string) string {
	tex, class := "$"+source+"$", "formula"
	if display {
		// The picture is as wide as the formula only with the environments that work within a line.
		inner := strings.NewReplacer("{align}", "{aligned}", "{gather}", "{gathered}", "{equation}", "{gathered}")
		tex, class = `$\displaystyle `+inner.Replace(source)+"$", "formula display"
	}
	markup, err := d.draw(picture{source: tex, preamble: d.preamble}, class)
	if err == nil {
		return markup
	}
	place := source[max(strings.Index(source, unknown), 0):]
	d.warn(place+"$", `the formula is not shown, since %.40s is not known: define it with \newcommand (%v)`,
		unknown, err)
	return notice("formula")
}
