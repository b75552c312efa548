package polygon

import (
	"slices"
	"strings"
)

// Languages gives the language id for the start of a source's type. The first match counts.
var Languages = []struct{ prefix, ID string }{
	{"c.", "c"}, {"cpp.", "cpp"}, {"csharp.", "csharp"}, {"go", "go"}, {"haskell", "haskell"},
	{"javascript", "javascript"}, {"java", "java"}, {"kotlin", "kotlin"}, {"rust", "rust"},
	{"python.2", "python2"}, {"python.pypy2", "python2"}, {"python.", "python3"},
}

// Language returns the language id for a source's type, or "" if the file's name must decide.
func Language(sourceType string) string {
	for _, language := range Languages {
		if strings.HasPrefix(sourceType, language.prefix) {
			return language.ID
		}
	}
	return ""
}

// Serves reports whether the resource is attached to an asset, such as "solution", in a language.
func (r Resource) Serves(asset, language string) bool {
	return slices.Contains(r.Assets, Named{asset}) &&
		slices.ContainsFunc(strings.Split(r.ForTypes, ";"), func(mask string) bool {
			mask = strings.TrimSpace(mask)
			start, _, isMask := strings.Cut(mask, "*")
			return Language(mask) == language || isMask && Language(start+".") == language || mask == "*"
		})
}
