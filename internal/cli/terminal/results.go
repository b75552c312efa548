package terminal

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// foldAbove is the number of tests above which consecutive passed tests share a row.
	foldAbove = 60
	// minFold is the fewest tests that share a row.
	minFold = 3
	// maxNameWidth bounds the column of test names.
	maxNameWidth = 26
)

// Results are the reports on one problem.
type Results struct {
	Problem *problems.Problem
	// Limits are those in force, which may not be the problem's.
	Limits      problems.Limits
	Submissions []judge.Report
	// Reference is nil when the reference was not judged.
	Reference *judge.Report
	// Dialogues are those of the failed tests of an interactive problem.
	Dialogues []interactive.Dialogue
}

// Results shows the programs side by side, test by test, then what went wrong
// with each. Programs that do not fit the width go on in further tables.
func (s Style) Results(r Results) string {
	var b strings.Builder
	b.WriteString(s.heading(r.Problem, r.Limits))
	columns := columnsOf(r)
	scored := r.isScored()
	for _, group := range s.columnGroups(r, columns) {
		b.WriteString("\n" + s.table(r.Problem, group, scored))
	}
	for _, report := range r.Submissions {
		b.WriteString("\n" + s.details(report.Submission, report, scored, r.Dialogues...))
	}
	if ref := r.Reference; ref != nil && (len(r.Submissions) == 0 || outcome.ReferenceFault(*ref, nil) != "") {
		b.WriteString("\n" + s.details("reference "+ref.Submission, *ref, scored, r.Dialogues...))
	}
	return b.String()
}

// isScored reports whether a score says more than the number of tests passed.
func (r Results) isScored() bool {
	hasWeights := func(report judge.Report) bool {
		return slices.ContainsFunc(report.Tests, func(test judge.TestResult) bool { return test.MaxScore != nil })
	}
	return r.Problem.Groups != nil || slices.ContainsFunc(r.Submissions, hasWeights) ||
		r.Reference != nil && hasWeights(*r.Reference)
}

// column is one program's part of a table.
type column struct {
	label   string
	verdict problems.Verdict
	tests   map[string]judge.TestResult
	score   string
}

func columnsOf(r Results) []column {
	var columns []column
	add := func(label string, report judge.Report) {
		c := column{label, report.Verdict, map[string]judge.TestResult{}, "-"}
		if hasScore(report) {
			c.score = outOf(report.Score, report.MaxScore)
		}
		for _, test := range report.Tests {
			c.tests[test.Name] = test
		}
		columns = append(columns, c)
	}
	bases := map[string]int{}
	for _, report := range r.Submissions {
		bases[filepath.Base(report.Submission)]++
	}
	for _, report := range r.Submissions {
		label := filepath.Base(report.Submission)
		if bases[label] > 1 {
			label = report.Submission
		}
		add(escape.Line(label), report)
	}
	if r.Reference != nil {
		add("reference", *r.Reference)
	}
	return columns
}

// columnGroup is the columns of one table.
type columnGroup struct {
	columns []column
	// compact moves the units from the cells to the header.
	compact   bool
	nameWidth int
	// labelWidth is the most that a column may take.
	labelWidth int
}

// columnGroups splits the columns into tables that fit, each with the reference.
func (s Style) columnGroups(r Results, columns []column) []columnGroup {
	nameWidth := len("passed")
	for _, test := range r.Problem.Tests {
		nameWidth = max(nameWidth, min(widthOf(escape.Line(test.Name)), maxNameWidth))
	}
	if len(r.Problem.Tests) > foldAbove {
		nameWidth = max(nameWidth, len(foldLabel(len(r.Problem.Tests))))
	}
	room := s.width() - nameWidth - 1
	fits := func(compact bool) int {
		return room / (len(timeAndMemory(judge.TestResult{}, compact)) + len("TLE") + gutter)
	}
	compact := len(columns) > fits(false)

	submissions := columns[:len(r.Submissions)]
	reference := columns[len(r.Submissions):]
	groups := slices.Collect(slices.Chunk(submissions, max(1, fits(compact)-len(reference))))
	if len(groups) == 0 {
		groups = append(groups, nil)
	}
	var result []columnGroup
	for _, group := range groups {
		all := slices.Concat(group, reference)
		labelWidth := max(room/max(len(all), 1)-gutter, len("reference"))
		result = append(result, columnGroup{all, compact, nameWidth, labelWidth})
	}
	return result
}

func (s Style) table(p *problems.Problem, b columnGroup, scored bool) string {
	tests := p.Tests
	header := []string{"test"}
	total := []string{"total"}
	passed := []string{"passed"}
	score := []string{"score"}
	for _, c := range b.columns {
		label := s.paint(bold, shorten(c.label, b.labelWidth))
		if b.compact {
			label += "\n" + s.paint(faint, fmt.Sprintf("%9s %6s", "ms", "MiB"))
		}
		sum, _, accepted := c.summary(tests)
		sum.Verdict = c.verdict
		header = append(header, label)
		total = append(total, s.cell(sum, len(c.tests), b.compact))
		passed = append(passed, fmt.Sprintf("%d/%d", accepted, len(tests)))
		score = append(score, c.score)
	}
	var names []string
	for _, test := range tests {
		names = append(names, test.Name)
	}
	labels := distinctLabels(names, b.nameWidth)
	var body [][]string
	for _, run := range rowsOf(tests, b.columns) {
		row := []string{labels[run[0].Name]}
		if len(run) > 1 {
			row[0] = s.paint(faint, foldLabel(len(run)))
		}
		for _, c := range b.columns {
			sum, ran, _ := c.summary(run)
			row = append(row, s.cell(sum, ran, b.compact))
		}
		body = append(body, row)
	}
	footer := [][]string{total, passed}
	if scored {
		footer = append(footer, score)
	}
	return renderTable(header, body, footer)
}

func foldLabel(tests int) string { return fmt.Sprintf("(%d tests)", tests) }

// rowsOf groups the tests into rows. Each test has its own, except in a long table, where consecutive tests
// share one if every program either passed them all or ran none.
func rowsOf(tests []problems.Test, columns []column) [][]problems.Test {
	alike := func(a, b problems.Test) bool {
		return !slices.ContainsFunc(columns, func(c column) bool {
			first, ran := c.tests[a.Name]
			return ran && first.Verdict != problems.AC || first.Verdict != c.tests[b.Name].Verdict
		})
	}
	var rows [][]problems.Test
	for rest := tests; len(rest) > 0; {
		n := 1
		for len(tests) > foldAbove && n < len(rest) && alike(rest[0], rest[n]) {
			n++
		}
		if n < minFold {
			n = 1
		}
		rows = append(rows, rest[:n])
		rest = rest[n:]
	}
	return rows
}

// summary returns the last verdict among the tests with their highest time and memory, and counts the tests
// that ran and that passed.
func (c column) summary(tests []problems.Test) (sum judge.TestResult, ran, accepted int) {
	for _, test := range tests {
		result, ok := c.tests[test.Name]
		if !ok {
			continue
		}
		ran++
		if result.Verdict == problems.AC {
			accepted++
		}
		sum.Verdict = result.Verdict
		sum.CPUMillis = max(sum.CPUMillis, result.CPUMillis)
		sum.MemoryBytes = max(sum.MemoryBytes, result.MemoryBytes)
	}
	return sum, ran, accepted
}

func (s Style) cell(r judge.TestResult, ran int, compact bool) string {
	switch {
	case r.Verdict == "":
		return s.paint(faint, "-")
	case ran == 0:
		return s.paint(verdictColour(r.Verdict), string(r.Verdict))
	}
	return s.paint(verdictColour(r.Verdict), fmt.Sprintf("%-3s", r.Verdict)) + timeAndMemory(r, compact)
}

func timeAndMemory(r judge.TestResult, compact bool) string {
	millis := fmt.Sprintf("%.0f", r.CPUMillis)
	if r.CPUMillis < 9.95 {
		millis = fmt.Sprintf("%.1f", r.CPUMillis)
	}
	mebibytes := float64(r.MemoryBytes) / (1 << 20)
	if compact {
		return fmt.Sprintf(" %5s %6.1f", millis, mebibytes)
	}
	return fmt.Sprintf(" %5s ms %6.1f MiB", millis, mebibytes)
}
