package inputformat

import (
	"bytes"
	"strconv"
)

// printer builds an input.
type printer struct {
	out     []byte
	midLine bool
}

func (p *printer) separate() {
	if p.midLine {
		p.out = append(p.out, ' ')
	}
	p.midLine = true
}

func (p *printer) endLine() { p.out, p.midLine = append(p.out, '\n'), false }

func (p *printer) integer(n int64) {
	p.separate()
	p.out = strconv.AppendInt(p.out, n, 10)
}

// row prints cells on the present line.
func (p *printer) row(d *domain, cells ...int64) {
	if d.chars != nil {
		p.separate()
		for _, cell := range cells {
			p.out = append(p.out, d.symbols[cell][0])
		}
		return
	}
	for _, cell := range cells {
		p.separate()
		p.out = d.appendCell(p.out, cell)
	}
}

func (p *printer) table(f *field, cells []int64, rows, cols int) {
	for i := range rows {
		if p.row(&f.domain, cells[i*cols:(i+1)*cols]...); f.rows != nil {
			p.endLine()
		}
	}
}

// appendCell spells a cell in the shortest way allowed.
func (d *domain) appendCell(out []byte, cell int64) []byte {
	switch {
	case d.symbols != nil:
		return append(out, d.symbols[cell]...)
	case d.maxPlaces == 0:
		return strconv.AppendInt(out, cell, 10)
	case cell < 0:
		out = append(out, '-')
	}
	size, unit := distance(cell, 0), uint64(d.unit)
	out = strconv.AppendUint(out, size/unit, 10)
	point := len(out)
	// Adding the unit pads the fraction with zeros, behind a 1 that becomes the point.
	out = strconv.AppendUint(out, size%unit+unit, 10)
	out[point] = '.'
	for len(out) > point+1+d.minPlaces && out[len(out)-1] == '0' {
		out = out[:len(out)-1]
	}
	return bytes.TrimSuffix(out, []byte{'.'})
}

func (d *domain) spell(cell int64) string {
	if d.symbols != nil {
		return strconv.Quote(d.symbols[cell])
	}
	return string(d.appendCell(nil, cell))
}
