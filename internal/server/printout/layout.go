// Package printout lays text out as pages, and passes them to the organiser's print command.
package printout

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// At 10 characters and 6 lines to the inch, a page of this size fits both A4 and Letter.
	pageColumns = 76
	pageLines   = 58
	// The header and the line numbers take these from each page.
	headerLines   = 3
	marginColumns = 5

	bodyLines  = pageLines - headerLines
	tabColumns = 4
)

// hideSignatures escapes the marks of PDF and PostScript, which some filters look for beyond the first byte.
var hideSignatures = strings.NewReplacer("%PDF-", `\x25PDF-`, "%!PS", `\x25!PS`)

// Body turns files into numbered lines that fit the page and hold no control character. If there are several
// files, each gets a heading. It refuses a binary file.
func Body(files []problems.File) (string, error) {
	var body strings.Builder
	for _, file := range files {
		source, err := textenc.DecodeSource(file.Data, "")
		if err != nil {
			return "", err
		}
		if bytes.ContainsRune(source.Text, 0) {
			return "", fmt.Errorf("%.60q is not a text file; print only source code or plain text", file.Name)
		}
		if len(files) > 1 {
			body.WriteString(fit("== "+file.Name, pageColumns) + "\n")
		}
		text := strings.TrimRight(string(textenc.CleanBytes(source.Text)), " \t\n")
		number := 0
		for line := range strings.Lines(text) {
			number++
			margin := fmt.Sprintf("%*d ", marginColumns-1, number)
			line = hideSignatures.Replace(escape.Prose(strings.TrimSuffix(line, "\n")))
			for _, part := range wrap(line, pageColumns-marginColumns) {
				body.WriteString(margin + part + "\n")
				margin = strings.Repeat(" ", marginColumns)
			}
		}
	}
	return body.String(), nil
}

// wrap expands a line's tabs, and breaks it into at least one part of at most limit columns.
func wrap(line string, limit int) (parts []string) {
	var part strings.Builder
	used := 0
	for _, r := range line {
		text := string(r)
		needs := columnsOf(r)
		if r == '\t' {
			needs = tabColumns - used%tabColumns
			text = strings.Repeat(" ", needs)
		}
		if used+needs > limit {
			parts = append(parts, part.String())
			part.Reset()
			used = 0
		}
		part.WriteString(text)
		used += needs
	}
	return append(parts, part.String())
}

func columnsOf(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// fit makes text one harmless line, and cuts it to at most limit columns.
func fit(text string, limit int) string {
	return wrap(hideSignatures.Replace(escape.Name(text)), limit)[0]
}

// Pages counts the pages of a [Body].
func Pages(body string) int { return (strings.Count(body, "\n") + bodyLines - 1) / bodyLines }

// Job is a printout that is ready for the printer.
type Job struct {
	ID int
	// Attempt counts from 1.
	Attempt                     int
	TeamID, TeamName, TeamLabel string
	// Name is that of the file.
	Name string
	// Body is a result of [Body].
	Body string
}

// Text is the job's pages, with form feeds between them. Each begins with a header that says whose it is, so the
// team never chooses the first bytes, by which a printer tells the format.
func (j Job) Text() string {
	var pages []string
	count := Pages(j.Body)
	for lines := range slices.Chunk(slices.Collect(strings.Lines(j.Body)), bodyLines) {
		place := fmt.Sprintf("Printout %d, page %d of %d", j.ID, len(pages)+1, count)
		if j.Attempt > 1 {
			place += ", reprint"
		}
		header := fit("Team "+j.TeamLabel+": "+j.TeamName, pageColumns) + "\n" +
			fit(place+": "+j.Name, pageColumns) + "\n" +
			strings.Repeat("-", pageColumns) + "\n"
		pages = append(pages, header+strings.Join(lines, ""))
	}
	return strings.Join(pages, "\f")
}
