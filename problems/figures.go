package problems

import (
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// figureExtensions are in the order in which a name without one is tried.
var figureExtensions = []string{".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp"}

// figureMentions find the images that a statement names. They also match comments, without capturing a name, so
// that an image named only in a comment is not published.
var figureMentions = map[StatementFormat]*regexp.Regexp{
	Markdown: regexp.MustCompile(`(?ms)<!--.*?-->|` +
		`(?:\]\(|^ *\[[^\]\n]+\]:)\s*(?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))`),
	LaTeX: regexp.MustCompile(`(?s)\\(?:includegraphics\*?\s*(?:\[[^\]]*\])?|` +
		`illustration\s*(?:\[[^\]]*\])?\s*\{[^}]*\})\s*\{([^}]+)\}` +
		`|\\begin\{comment\}.*?\\end\{comment\}|\\iffalse\b.*?\\(?:else|fi)\b|\\.|%[^\n]*`),
}

// findFigures sets p.Figures. dir is the statement's folder, and must be confined.
func (p *Problem) findFigures(dir filetree.Path) {
	for _, found := range figureMentions[p.StatementFormat].FindAllStringSubmatch(p.Statement, -1) {
		name := strings.TrimSpace(strings.Join(found[1:], ""))
		if decoded, err := url.PathUnescape(name); err == nil && p.StatementFormat == Markdown {
			name = decoded
		}
		name = path.Clean(name)
		if name == "." || !fs.ValidPath(name) {
			continue
		}
		endings := figureExtensions
		if slices.Contains(figureExtensions, strings.ToLower(path.Ext(name))) {
			endings = []string{""}
		} else if p.StatementFormat != LaTeX {
			continue
		}
		i := slices.IndexFunc(endings, func(ending string) bool { return isRegular(dir.Join(name + ending)) })
		if i >= 0 {
			if p.Figures == nil {
				p.Figures = map[string]Data{}
			}
			p.Figures[name+endings[i]] = rawData{dir.Join(name + endings[i])}
		}
	}
}

// isRegular reports whether file is a regular file. It calls Exists first, since CheckFile would list the folder
// to suggest a name for a missing file.
func isRegular(file filetree.Path) bool { return file.Exists() && file.CheckFile() == nil }
