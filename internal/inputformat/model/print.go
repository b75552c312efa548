package model

import (
	"bytes"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
)

// Printer builds an input.
type Printer struct {
	Out     []byte
	MidLine bool
}

func (p *Printer) separate() {
	if p.MidLine {
		p.Out = append(p.Out, ' ')
	}
	p.MidLine = true
}

// EndLine prints a newline.
func (p *Printer) EndLine() {
	p.Out = append(p.Out, '\n')
	p.MidLine = false
}

// Integer prints a number on the current line.
func (p *Printer) Integer(n int64) {
	p.separate()
	p.Out = strconv.AppendInt(p.Out, n, 10)
}

// Row prints cells on the present line.
func (p *Printer) Row(d *Domain, cells ...int64) {
	if d.Chars != nil {
		p.separate()
		for _, cell := range cells {
			p.Out = append(p.Out, d.Symbols[cell][0])
		}
		return
	}
	for _, cell := range cells {
		p.separate()
		p.Out = d.appendCell(p.Out, cell)
	}
}

// Table prints the cells of a list, a string or a grid.
func (p *Printer) Table(f *Field, cells []int64, rows, cols int) {
	for i := range rows {
		p.Row(&f.Domain, cells[i*cols:(i+1)*cols]...)
		if f.Rows != nil {
			p.EndLine()
		}
	}
}

// appendCell spells a cell in the shortest way allowed.
func (d *Domain) appendCell(out []byte, cell int64) []byte {
	switch {
	case d.Symbols != nil:
		return append(out, d.Symbols[cell]...)
	case d.MaxPlaces == 0:
		return strconv.AppendInt(out, cell, 10)
	case cell < 0:
		out = append(out, '-')
	}
	size := intmath.Distance(cell, 0)
	unit := uint64(d.Unit)
	out = strconv.AppendUint(out, size/unit, 10)
	point := len(out)
	// Adding the unit pads the fraction with zeros, behind a 1 that becomes the point.
	out = strconv.AppendUint(out, size%unit+unit, 10)
	out[point] = '.'
	for len(out) > point+1+d.MinPlaces && out[len(out)-1] == '0' {
		out = out[:len(out)-1]
	}
	return bytes.TrimSuffix(out, []byte{'.'})
}

// FormatCell returns a cell as a message shows it, with quotes around a symbol.
func (d *Domain) FormatCell(cell int64) string {
	if d.Symbols != nil {
		return strconv.Quote(d.Symbols[cell])
	}
	return string(d.appendCell(nil, cell))
}
