package problems

import (
	"errors"
	"html"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// These patterns find the images that a statement names. They also match comments, without capturing a name, so
// that an image named only in a comment is left out.
var (
	markdownFigure = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?ms)<!--.*?-->|` +
			`(?:\]\(|^ *\[[^\]\n^][^\]\n]*\]:)\s*(?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))|` +
			`(?i:<(?:img|a)\b[^<>]*?\s(?:src|href)\s*=\s*)(?:"([^"]+)"|'([^']+)'|([^\s>]+))`)
	})
	latexFigure = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)\\(?:include(?:graphics|svg)\*?\s*(?:\[[^\]]*\])?|` +
			`illustration\s*(?:\[[^\]]*\])?\s*\{[^}]*\})(?:\s|%[^\n]*)*\{((?:[^{}]|\{[^{}]*\})+)\}` +
			`|\\iffalse\b.*?\\(?:else|fi)\b|` + skippedTeX)
	})
)

// findFigures returns the images that the text names, by their path from b.dir.
func (b *statementBuilder) findFigures(format StatementFormat) map[string]Data {
	pattern := markdownFigure
	if format == LaTeX {
		pattern = latexFigure
	}
	text := b.text.String()
	figures := map[string]Data{}
	needsAll := format == LaTeX && strings.Contains(text, `\graphicspath`)
	for _, found := range pattern().FindAllStringSubmatch(text, -1) {
		switch written := strings.TrimSpace(strings.Join(found[1:], "")); {
		case written == "":
		case format == LaTeX && strings.ContainsAny(written, `#\`): // a macro makes the name
			needsAll = true
		case format == LaTeX:
			b.addFigure(figures, filekind.TeXFigureNames(written))
		default:
			name := html.UnescapeString(written)
			if decoded, err := url.PathUnescape(name); err == nil {
				name = decoded
			}
			b.addFigure(figures, []string{path.Clean(name)})
		}
	}
	if needsAll {
		// A folder that cannot be walked leaves figures missing, and those are reported when they are shown.
		_ = filetree.Walker{SkipDirs: []string{"data", "tests"}, Visit: func(file filetree.Entry) error {
			b.addFigure(figures, []string{file.Name})
			return nil
		}}.Walk(b.dir)
	}
	if len(figures) == 0 {
		return nil
	}
	return figures
}

// addFigure adds the first of names that is an image. If none is, it notes the cause under the first.
func (b *statementBuilder) addFigure(figures map[string]Data, names []string) {
	if !fs.ValidPath(names[0]) {
		b.leaveOut(names[0], errors.New("it is outside the statement's folder: put a copy there"))
		return
	}
	i := slices.IndexFunc(names, func(name string) bool {
		return filekind.IsFigure(name) && isRegular(b.dir.Join(name))
	})
	if i >= 0 {
		figures[names[i]] = rawData{b.dir.Join(names[i])}
	} else if len(b.source.unread) < maxInputs { // CheckFile lists the folder
		if err := b.dir.Join(names[0]).CheckFile(); err != nil {
			b.leaveOut(names[0], err)
		}
	}
}

// isRegular reports whether file is a regular file. It calls Exists first, since CheckFile would list the folder
// to suggest a name for a missing file.
func isRegular(file filetree.Path) bool { return file.Exists() && file.CheckFile() == nil }
