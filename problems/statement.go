package problems

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Statement is a problem's statement in one language.
type Statement struct {
	// Language is a tag such as "fr" or "pt-BR"; empty when it is not known.
	Language string
	// Title is the problem's name in that language.
	Title string
	// Text has the files that it inputs in their places. It is empty for a statement that is only a PDF.
	Text   string
	Format StatementFormat
	// PDF and Figures are as StatementPDF and Figures in [Problem].
	PDF     Data
	Figures map[string]Data

	source statementSource
}

// statementSource is what a loader knows of a statement beside its text.
type statementSource struct {
	// title is the name in the statement's language, if the problem gives one.
	title string
	// spans say which file each line of the text is from, in the order of the text.
	spans []sourceSpan
	// unread says why a file is left out, by its name as the text has it.
	unread map[string]string
}

// sourceSpan says that the text goes on, from textLine, with a file from fileLine. Lines count from 1.
type sourceSpan struct {
	textLine, fileLine int
	file               string
}

// Position returns the file and line, as "file:line", that a line of s.Text is from. Lines count from 1.
func (s Statement) Position(line int) string {
	for _, span := range slices.Backward(s.source.spans) {
		if span.textLine <= line {
			return fmt.Sprintf("%s:%d", span.file, span.fileLine+line-span.textLine)
		}
	}
	return fmt.Sprintf("statement:%d", line)
}

// Unread returns why a figure or an input that s.Text names was not loaded, or "" if that is not known.
func (s Statement) Unread(name string) string { return s.source.unread[name] }

// Statements returns the statement in each language: the default one, which may be empty, then p.Translations.
func (p *Problem) Statements() []Statement {
	return append([]Statement{{
		Language: p.StatementLanguage, Title: cmp.Or(p.statementSource.title, p.Title), Text: p.Statement,
		Format: p.StatementFormat, PDF: p.StatementPDF, Figures: p.Figures, source: p.statementSource,
	}}, p.Translations...)
}

// StatementIn returns the statement in a language, else in another variant of it ("pt" for "pt-BR"), else the
// default one. The language "" asks for the default.
func (p *Problem) StatementIn(language string) Statement {
	all := p.Statements()
	for _, part := range []func(string) string{strings.ToLower, baseLanguage} {
		i := slices.IndexFunc(all, func(s Statement) bool { return part(s.Language) == part(language) })
		if i >= 0 && language != "" {
			return all[i]
		}
	}
	return all[0]
}

func baseLanguage(tag string) string {
	base, _, _ := strings.Cut(strings.ToLower(tag), "-")
	return base
}

// setStatements stores the statements, of which the first is the default. One with no Title gets p.Title.
func (p *Problem) setStatements(all []Statement) {
	if len(all) == 0 {
		return
	}
	first := all[0]
	p.Statement = first.Text
	p.StatementFormat = first.Format
	p.StatementLanguage = first.Language
	p.StatementPDF = first.PDF
	p.Figures = first.Figures
	p.statementSource = first.source
	if first.Title != p.Title {
		p.statementSource.title = first.Title
	}
	for _, other := range all[1:] {
		other.Title = cmp.Or(other.Title, p.Title)
		p.Translations = append(p.Translations, other)
	}
}
