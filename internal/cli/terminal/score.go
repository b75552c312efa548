package terminal

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// outOf shows a score, with its maximum if it has one.
func outOf(score, maximum float64) string {
	if maximum == 0 {
		return points(score)
	}
	// Rounding must not pass a lower score off as the full one.
	if !outcome.IsFullScore(score, maximum) && points(score) == points(maximum) {
		return strconv.FormatFloat(score, 'f', -1, 64) + "/" + points(maximum)
	}
	return points(score) + "/" + points(maximum)
}

func points(n float64) string { return strconv.FormatFloat(math.Round(n*1e4)/1e4, 'f', -1, 64) }

func hasScore(r judge.Report) bool { return r.Verdict != problems.CE && r.Verdict != problems.JE }

// scores shows a report's score, and a line for each group.
func (s Style) scores(r judge.Report) string {
	return "  score " + s.paint(bold, outOf(r.Score, r.MaxScore)) + "\n" + s.groupScores(r.Groups)
}

func (s Style) groupScores(groups []judge.GroupResult) string {
	var b strings.Builder
	var nameWidth, scoreWidth int
	for _, g := range groups {
		nameWidth = max(nameWidth, widthOf(escape.Line(g.Name)))
		scoreWidth = max(scoreWidth, len(outOf(g.Score, g.MaxScore)))
	}
	for _, g := range groups {
		name := escape.Line(g.Name)
		fmt.Fprintf(&b, "    %s%s  %s  %*s", name, strings.Repeat(" ", nameWidth-widthOf(name)),
			s.paint(verdictColour(g.Verdict), fmt.Sprintf("%-3s", escapeVerdict(g.Verdict))),
			scoreWidth, outOf(g.Score, g.MaxScore))
		if g.BlockedBy != "" {
			b.WriteString(s.paint(faint, "  requires "+escape.Line(g.BlockedBy)+", which failed"))
		}
		b.WriteString("\n")
	}
	return b.String()
}

// groups lists what each of a problem's groups is worth.
func (s Style) groups(groups []problems.Group) string {
	header := []string{"group", "points", "requires"}
	if slices.ContainsFunc(groups, func(g problems.Group) bool { return len(g.Constraints) > 0 }) {
		header = append(header, "constraints")
	}
	var body [][]string
	for _, g := range groups[1:] {
		worth := "-"
		if g.MaxScore > 0 {
			worth = points(g.MaxScore)
		}
		row := []string{
			escape.Line(g.Name), worth, escape.Line(strings.Join(g.Requires, ", ")),
			escape.Line(strings.Join(g.Constraints, "; ")),
		}
		body = append(body, row[:len(header)])
	}
	return renderTable(header, body, nil)
}
