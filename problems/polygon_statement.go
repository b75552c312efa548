package problems

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/headings"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
)

// polygonSections are the files of a statement, with their headings.
var polygonSections = []struct{ file, heading string }{
	{"legend", ""}, {"input", "Input"}, {"output", "Output"},
	{"interaction", "Interaction"}, {"scoring", "Scoring"}, {"notes", "Notes"},
}

// readStatement sets the title and the statements. The default is English if there is one. A file that cannot be
// read is only a warning.
func (l *polygonLoader) readStatement() {
	var languages []string
	titles := map[string]string{}
	for _, name := range l.spec.Names {
		if _, seen := titles[name.Language]; !seen {
			languages = append(languages, name.Language)
		}
		titles[name.Language] = filetree.Printable(strings.Join(strings.Fields(name.Value), " "))
	}
	if slices.Contains(languages, "english") || len(languages) == 0 {
		others := slices.DeleteFunc(languages, func(language string) bool { return language == "english" })
		languages = append([]string{"english"}, others...)
	}
	l.p.Title = cmp.Or(titles[languages[0]], l.p.ID)
	var all []Statement
	for _, language := range languages {
		if s := l.statementIn(language); s.Text != "" || s.PDF != nil {
			s.Language = polygon.LanguageTag(language)
			s.Title = titles[language]
			all = append(all, s)
		}
	}
	l.p.setStatements(all)
}

// statementIn reads the statement in a language, which has Polygon's name for it.
func (l *polygonLoader) statementIn(language string) (s Statement) {
	b := l.readSections(language)
	var pdf Data
	for _, statement := range l.spec.Statements {
		switch {
		case statement.Language != language:
		case statement.Type == "application/x-tex" && b.text.Len() == 0:
			if file, text := l.statementText(statement.Path); text != "" {
				b.dir = file.Dir()
				b.add(file, text, LaTeX)
			}
		case statement.Type == "application/pdf":
			if file, found := l.statementFile(statement.Path); found {
				pdf = rawData{file}
			}
		}
	}
	if b.text.Len() > 0 {
		s = b.statement(LaTeX)
	}
	s.PDF = pdf
	return s
}

func (l *polygonLoader) readSections(language string) *statementBuilder {
	folder := path.Join("statement-sections", language)
	b := &statementBuilder{dir: l.root.Join(folder)}
	b.listable = []filetree.Path{l.root.Join("statement-sections"), l.root.Join("statements")}
	for _, section := range polygonSections {
		file, text := l.statementText(path.Join(folder, section.file+".tex"))
		if text == "" {
			continue
		}
		if b.text.Len() > 0 {
			b.write("\n", file, 1)
		}
		if section.heading != "" {
			b.write(`\section*{`+headings.In(polygon.LanguageTag(language), section.heading)+"}\n\n", file, 1)
		}
		b.add(file, text, LaTeX)
	}
	return b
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

// statementText returns a file and its text, which is empty or has one line end at its end.
func (l *polygonLoader) statementText(written string) (filetree.Path, string) {
	file, found := l.statementFile(written)
	if !found {
		return file, ""
	}
	text, err := filetree.ReadText(file)
	if err != nil {
		l.warn("a statement is left out: %v", err)
	}
	if text = strings.TrimRight(text, " \t\n"); text != "" {
		text += "\n"
	}
	return file, text
}
