package yamlspec

import (
	"regexp"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

var languageTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$`)
})

// Translated is one text, or a mapping from languages to texts, in the order written.
type Translated []Translation

// Translation is a text in a language, which is "" if none is named.
type Translation struct {
	Language string
	Text     strictyaml.At[string]
}

// UnmarshalNode accepts a text alone, or a mapping.
func (t *Translated) UnmarshalNode(node strictyaml.Node) error {
	if !node.IsMapping() {
		*t = Translated{{}}
		return strictyaml.Decode(node, &(*t)[0].Text)
	}
	entries, err := node.Entries()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		translation := Translation{Language: entry.Key.Text()}
		if !languageTag().MatchString(translation.Language) {
			return entry.Key.Pos().Errorf("%.40q is not a language: use a tag such as en, fr or pt-BR, "+
				"or put the text in quotes", translation.Language)
		}
		if err := strictyaml.Decode(entry.Value, &translation.Text); err != nil {
			return err
		}
		*t = append(*t, translation)
	}
	return nil
}
