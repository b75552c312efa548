package problems

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// polygonSections are the files of a statement, with their headings.
var polygonSections = []struct{ file, heading string }{
	{"legend", ""}, {"input", "Input"}, {"output", "Output"},
	{"interaction", "Interaction"}, {"scoring", "Scoring"}, {"notes", "Notes"},
}

// readStatement sets the title and the statement, in English if there is one. A file that cannot be read is only a
// warning.
func (l *polygonLoader) readStatement() {
	language, title := "english", ""
	for i, name := range l.spec.Names {
		if i == 0 || name.Language == "english" {
			language, title = name.Language, name.Value
		}
	}
	l.p.Title = cmp.Or(filetree.Printable(strings.Join(strings.Fields(title), " ")), l.p.ID)
	var parts []string
	for _, section := range polygonSections {
		text := l.statementText(path.Join("statement-sections", language, section.file+".tex"))
		if text != "" && section.heading != "" {
			parts = append(parts, `\section*{`+section.heading+"}")
		}
		parts = append(parts, text)
	}
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
	folder := path.Join("statement-sections", language)
	for _, statement := range l.spec.Statements {
		switch {
		case statement.Language != language:
		case statement.Type == "application/x-tex" && text == "":
			text = l.statementText(statement.Path)
			folder = path.Dir(strings.ReplaceAll(statement.Path, `\`, "/"))
		case statement.Type == "application/pdf":
			if file, found := l.statementFile(statement.Path); found {
				l.p.StatementPDF = rawData{file}
			}
		}
	}
	if text != "" {
		l.p.Statement = text + "\n"
		l.p.StatementFormat = LaTeX
		l.p.findFigures(l.root.Join(folder))
	}
}

func (l *polygonLoader) statementFile(written string) (file filetree.Path, found bool) {
	file, err := l.resolve(written)
	if err == nil && !file.Present() {
		return file, false
	}
	if err == nil {
		err = file.CheckFile()
	}
	if err != nil {
		l.warn("a statement is left out: %v", err)
	}
	return file, err == nil
}

func (l *polygonLoader) statementText(written string) string {
	file, found := l.statementFile(written)
	if !found {
		return ""
	}
	text, err := filetree.ReadText(file)
	if err != nil {
		l.warn("a statement is left out: %v", err)
	}
	return strings.TrimSpace(text)
}
