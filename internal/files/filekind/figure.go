package filekind

import (
	"path"
	"slices"
	"strings"
)

// figureExtensions are in the order in which a name without one is tried.
var figureExtensions = []string{".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".pdf", ".eps"}

// IsFigure reports whether name is that of an image that a statement can show.
func IsFigure(name string) bool {
	return slices.Contains(figureExtensions, strings.ToLower(path.Ext(name)))
}

// TeXFigureNames returns the files that the argument of \includegraphics may stand for, in the order to try them.
// The first is the name itself, cleaned.
func TeXFigureNames(written string) []string {
	name := path.Clean(strings.NewReplacer("{", "", "}", "", `"`, "").Replace(strings.TrimSpace(written)))
	names := []string{name}
	if !IsFigure(name) {
		for _, extension := range figureExtensions {
			names = append(names, name+extension, name+strings.ToUpper(extension))
		}
	}
	return names
}
