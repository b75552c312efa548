package problems

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

var (
	statementName = regexp.MustCompile(`^problem(?:\.([\w-]+))?\.(md|tex|txt|pdf)$`)
	plainTitle    = regexp.MustCompile(`(?m)^%%\s*plainproblemname:(.*)`)
	latexTitle    = regexp.MustCompile(`(?m)^\s*\\problemname\{([^\\\n]*)\}`)
)

// readStatement reads the best text statement and the best PDF. One that cannot be read is only a warning.
func (l *icpcLoader) readStatement() error {
	hasText := false
	for _, file := range l.findStatements() {
		err := file.CheckFile()
		switch isPDF := path.Ext(file.Name) == ".pdf"; {
		case err != nil:
		case isPDF && l.p.StatementPDF == nil:
			l.p.StatementPDF = rawData{file.Path}
		case !isPDF && !hasText:
			err = l.readStatementText(file)
			if err == nil {
				hasText = true
				l.p.findFigures(file.Dir())
			}
		}
		if err != nil {
			l.Warn("a statement is left out: %v", err)
		}
	}
	return nil
}

// findStatements lists the statement files, best first: English before other languages, then by file type.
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
		rank := slices.Index([]string{"md", "tex", "txt", "pdf"}, parts[2])
		if language, _, _ := strings.Cut(parts[1], "-"); language != "" && language != "en" {
			rank += 10
		}
		return rank
	}
	slices.SortStableFunc(files, func(a, b filetree.Entry) int { return rank(a) - rank(b) })
	return files
}

func (l *icpcLoader) readStatementText(file filetree.Entry) error {
	text, err := filetree.ReadText(file.Path)
	if err != nil {
		return err
	}
	l.p.Statement = string(l.Spec.Constants.Expand([]byte(text)))
	if path.Ext(file.Name) != ".tex" {
		return nil
	}
	l.p.StatementFormat = LaTeX
	for _, pattern := range []*regexp.Regexp{plainTitle, latexTitle} {
		if found := pattern.FindStringSubmatch(text); found != nil {
			l.Title = cmp.Or(l.Title, strings.TrimSpace(found[1]))
		}
	}
	return nil
}
