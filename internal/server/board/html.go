package board

import (
	_ "embed" // for CSS
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/render/style"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// CSS styles [Board.Table], which must be in an element with the id "board".
//
//go:embed board.css
var CSS string

//go:embed page.html
var pageHTML string

var pageTemplate = template.Must(template.New("").Parse(pageHTML))

// Table renders the board, and highlights the picked cell unless that is the zero CellID. It uses no template,
// which would take a tenth of a second on 1,000 teams, and omits optional end tags to keep the page small.
func (b Board) Table(picked CellID) template.HTML {
	var t table
	t.Grow(len(b.Rows) * (128 + 48*len(b.Problems)))
	t.add(`<div class="board" tabindex="0" role="region" aria-label="Standings"><table>`)
	t.heading(b)
	t.add("<tbody>\n")
	for _, row := range b.Rows {
		t.add(`<tr data-team="`, text(row.Team.ID), `"><td class="rank">`, row.RankText(),
			`<th class="team" scope="row">`, text(row.Team.Name))
		t.details(row.Team)
		t.add(`<td class="total">`)
		if b.Scored {
			t.add(Points(row.Score))
		} else {
			t.add(strconv.Itoa(row.Solved), `<td class="time">`, strconv.Itoa(row.Minutes))
		}
		for i, cell := range row.Cells {
			t.cell(cell, b.Scored, picked == CellID{row.Team.ID, b.Problems[i].ID})
		}
		t.add("\n")
	}
	t.add(`</table></div>`)
	t.legend(b)
	return template.HTML(t.String())
}

type table struct{ strings.Builder }

func (t *table) add(parts ...string) {
	for _, part := range parts {
		t.WriteString(part)
	}
}

func (t *table) heading(b Board) {
	t.add(`<thead><tr><th class="rank">Rank<th class="team">Team`)
	if b.Scored {
		t.add(`<th class="total">Score`)
	} else {
		t.add(`<th class="total">Solved<th class="time">Time`)
	}
	for _, problem := range b.Problems {
		t.add(`<th title="`, text(problem.Name), `">`, string(problem.Color.Swatch()), text(problem.Label))
		if b.Scored && problem.MaxScore > 0 {
			t.add("<small>of ", Points(problem.MaxScore), "</small>")
		}
	}
}

func (t *table) legend(b Board) {
	entry := func(class, meaning string) { t.add(`<span class="`, class, `">`, meaning, `</span> `) }
	t.add(`<p class="legend">`)
	if b.Scored {
		entry("first", "★ first to full marks")
		entry("solved", "✓ full marks")
		entry("partial", "part of the points")
		entry("failed", "✗ no points")
	} else {
		entry("first", "★ first to solve")
		entry("solved", "✓ solved")
		entry("failed", "✗ tried")
	}
	entry("pending", "? judged + pending")
	if slices.ContainsFunc(b.Rows, func(row Row) bool { return row.Team.Guest }) {
		entry("guest", "– guest, not ranked")
	}
	t.add(`</p>`)
}

func (t *table) details(team Team) {
	details := slices.DeleteFunc([]string{team.Label, team.Organization, team.Groups},
		func(detail string) bool { return detail == "" })
	if len(details) > 0 {
		t.add("<small>", text(strings.Join(details, " · ")), "</small>")
	}
}

func (t *table) cell(c Cell, scored, picked bool) {
	t.add("<td")
	if picked {
		t.add(` id="picked"`)
	}
	class, sign := c.classAndSign()
	if class == "" {
		t.add(">")
		return
	}
	t.add(` class="`, class, `">`, sign)
	if c.Score > 0 {
		t.add(Points(c.Score))
	} else if c.Solved && !scored {
		t.add(strconv.Itoa(c.Minute))
	}
	t.add("<small>", strconv.Itoa(c.Judged))
	switch {
	case c.Pending > 0:
		t.add(" + ", strconv.Itoa(c.Pending))
	case c.Judged == 1:
		t.add(" try")
	default:
		t.add(" tries")
	}
	t.add("</small>")
}

func (c Cell) classAndSign() (class, sign string) {
	switch {
	case c.First:
		return "first", "★ "
	case c.Solved:
		return "solved", "✓ "
	case c.Pending > 0:
		return "pending", "? "
	case c.Score > 0:
		return "partial", ""
	case c.Judged > 0:
		return "failed", "✗"
	}
	return "", ""
}

// Points writes a score with at most two decimals.
func Points(score float64) string {
	return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64)
}

func text(s string) string { return template.HTMLEscapeString(escape.Name(s)) }

// WritePage writes a page that needs no server and no other file. note stands below the title.
func (b Board) WritePage(w io.Writer, title, note string) error {
	return pageTemplate.Execute(w, struct {
		Title, Note string
		Style       template.CSS
		Table       template.HTML
	}{escape.Name(title), escape.Name(note), template.CSS(style.CSS + CSS), b.Table(CellID{})})
}
