package problems

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

var (
	statementName = lazyregexp.New(`^problem(?:\.([\w-]+))?\.(md|tex|txt|pdf)$`)
	plainTitle    = lazyregexp.New(`(?m)^%%\s*plainproblemname:(.*)`)
	latexTitle    = lazyregexp.New(`(?m)^\s*\\problemname\{([^\\\n]*)\}`)
)

// readStatement reads the best text and the best PDF in each language, and sets the title. A file that cannot be
// read is only a warning.
func (l *icpcLoader) readStatement() error {
	var all []Statement
	var bestPDF Data
	for _, file := range l.findStatements() {
		language := strings.ReplaceAll(statementName.FindStringSubmatch(file.Name)[1], "_", "-")
		isPDF := path.Ext(file.Name) == ".pdf"
		s := Statement{Language: cmp.Or(language, "en")}
		i := slices.IndexFunc(all, func(other Statement) bool { return other.Language == s.Language })
		err := file.CheckFile()
		switch {
		case err != nil:
		case isPDF:
			s.PDF = rawData{file.Path}
			bestPDF = cmp.Or(bestPDF, s.PDF)
			if i >= 0 {
				all[i].PDF = cmp.Or(all[i].PDF, s.PDF)
			}
		case i < 0:
			s, err = l.readStatementText(file, s.Language)
		}
		if err != nil {
			l.Warn("a statement is left out: %v", err)
		} else if i < 0 && (!isPDF || language != "" || len(all) == 0) { // problem.pdf may be in any language
			all = append(all, s)
		}
	}
	if len(all) == 0 {
		return nil
	}
	all[0].PDF = cmp.Or(all[0].PDF, bestPDF)
	l.Title = cmp.Or(l.Title, all[0].Title)
	l.p.Title = cmp.Or(l.Title, l.p.ID)
	all[0].Title = ""
	for i, s := range all {
		all[i].Title = cmp.Or(strings.Join(strings.Fields(l.Names[s.Language]), " "), s.Title)
	}
	l.p.setStatements(all)
	return nil
}

// findStatements lists the statement files, best first: texts before PDFs, English before other languages, then by
// file type.
func (l *icpcLoader) findStatements() (files []filetree.Entry) {
	for _, folder := range []string{"statement", "problem_statement", "."} {
		entries, err := l.List(folder)
		if err != nil {
			l.Warn("a statement is left out: %v", err)
		}
		for _, entry := range entries {
			if statementName.MatchString(entry.Name) {
				files = append(files, entry)
			}
		}
	}
	rank := func(file filetree.Entry) int {
		parts := statementName.FindStringSubmatch(file.Name)
		rank := map[string]int{"md": 0, "tex": 1, "txt": 2, "pdf": 100}[parts[2]]
		if language := baseLanguage(parts[1]); language != "" && language != "en" {
			rank += 10
		}
		return rank
	}
	slices.SortStableFunc(files, func(a, b filetree.Entry) int { return rank(a) - rank(b) })
	return files
}

// readStatementText reads a statement, with the title that its text gives.
func (l *icpcLoader) readStatementText(file filetree.Entry, language string) (Statement, error) {
	text, err := filetree.ReadText(file.Path)
	if err != nil {
		return Statement{}, err
	}
	b := statementBuilder{dir: file.Dir(), expand: l.Spec.Constants.Expand}
	for _, folder := range []string{"statement", "problem_statement", "attachments", "data/sample"} {
		b.listable = append(b.listable, l.Root.Join(folder))
	}
	format := formatOf(file.Name)
	b.add(file.Path, text, format)
	s := b.statement(format)
	s.Language = language
	l.warnOfUnknownConstants(file.Path, s)
	for _, pattern := range []*lazyregexp.Regexp{plainTitle, latexTitle} {
		if found := pattern.FindStringSubmatch(text); found != nil && format == LaTeX {
			s.Title = cmp.Or(s.Title, strings.TrimSpace(found[1]))
		}
	}
	return s, nil
}

func formatOf(name string) StatementFormat {
	if filetree.HasExtension(name, ".tex") {
		return LaTeX
	}
	return Markdown
}
