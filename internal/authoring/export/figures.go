package export

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/problems"
)

// figureSet puts the figures of all statements side by side, under names that the format allows.
type figureSet struct {
	plan      *plan
	names     nameSet
	byContent map[figureKey]string
}

type figureKey struct {
	name string
	hash [sha256.Size]byte
}

// add adds the figures of one statement, and returns their new names by their old ones.
func (s *figureSet) add(figures map[string]problems.Data) (map[string]string, error) {
	placed := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		data, err := readAll(figures[name])
		if err != nil {
			return nil, err
		}
		key := figureKey{name, sha256.Sum256(data)}
		if s.byContent[key] == "" {
			// A second dot would end the name for TeX, or make problem.en.pdf of a figure.
			extension := path.Ext(name)
			stem := strings.ReplaceAll(safeName(strings.TrimSuffix(name, extension)), ".", "_")
			s.byContent[key] = s.names.add(stem + strings.ToLower(extension))
			s.plan.addText(statementFolder+s.byContent[key], string(data))
		}
		placed[name] = s.byContent[key]
	}
	return placed, nil
}

func readAll(data problems.Data) ([]byte, error) {
	r, err := data.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// checkFigure reports whether Kattis can typeset a figure, and notes it if not. name is "" if it is missing.
func (p *plan) checkFigure(written, name string) bool {
	switch {
	case name == "":
		p.note("the statement's image %.80q is left out, as the problem has no such file", written)
	case !slices.Contains([]string{".png", ".jpg", ".jpeg", ".pdf"}, path.Ext(name)):
		p.note("Kattis's tools cannot typeset the image %.80q: save it as PNG, JPEG or PDF", written)
	default:
		return true
	}
	return false
}

// includeFigure returns the LaTeX for an image of a Markdown statement.
func (p *plan) includeFigure(written string, placed map[string]string) string {
	name := placed[path.Clean(written)]
	if !p.checkFigure(written, name) {
		return escapeLaTeX(fmt.Sprintf("[image: %.80s]", written))
	}
	return `\includegraphics[width=0.6\textwidth]{` + name + "}"
}

// renameFigures gives the images of a LaTeX statement their new names.
func (p *plan) renameFigures(text string, placed map[string]string) string {
	command := regexp.MustCompile(`(\\(?:includegraphics\*?\s*(?:\[[^\]]*\])?|illustration\s*(?:\[[^\]]*\])?\s*\{[^}]*\})` +
		`(?:\s|%[^\n]*)*)\{((?:[^{}]|\{[^{}]*\})+)\}|\\.|%[^\n]*`)
	// Polygon's statements give an image's own size, which LuaLaTeX refuses.
	sizeForDVI := regexp.MustCompile(`\b(?:natwidth|natheight|bb)\s*=[^,\]]*,?`)
	folders := []string{""}
	if found := regexp.MustCompile(`\\graphicspath\s*\{((?:\s*\{[^{}]*\})+)`).FindStringSubmatch(text); found != nil {
		folders = append(folders, strings.FieldsFunc(found[1], func(r rune) bool { return r == '{' || r == '}' })...)
	}
	return command.ReplaceAllStringFunc(text, func(use string) string {
		found := command.FindStringSubmatch(use)
		start, written := found[1], found[2]
		if strings.ContainsAny(written, `#\`) {
			p.note("a macro names the statement's image %.80q: check that it finds the file in %s", written, statementFolder)
			return use
		}
		name := findFigure(placed, folders, written)
		if start == "" || !p.checkFigure(written, name) && name == "" {
			return use
		}
		return sizeForDVI.ReplaceAllString(start, "") + "{" + name + "}"
	})
}

// findFigure returns the new name of the file that TeX would take, or "".
func findFigure(placed map[string]string, folders []string, written string) string {
	for _, folder := range folders {
		for _, name := range filekind.TeXFigureNames(folder + written) {
			if placed[name] != "" {
				return placed[name]
			}
		}
	}
	return ""
}
