package icpc

import (
	"cmp"
	"regexp"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Constants maps "name" and "name.variant" to their text.
type Constants map[string]string

var constantUse = regexp.MustCompile(`\{\{([\w.]+)\}\}|\\constant\{([\w.]+)\}`)

// UnmarshalNode accepts, for each constant, a value or a mapping of variants.
func (c *Constants) UnmarshalNode(node strictyaml.Node) error {
	*c = Constants{}
	entries, err := node.Entries()
	for _, entry := range entries {
		variants := map[string]string{"value": entry.Value.Text()}
		if !entry.Value.IsScalar() {
			err = cmp.Or(err, strictyaml.Decode(entry.Value, &variants))
		}
		for variant, text := range variants {
			(*c)[entry.Key.Text()+"."+variant] = text
		}
		(*c)[entry.Key.Text()] = variants["value"]
	}
	return err
}

// Expand replaces each use of a constant in text. It leaves unknown names as they are.
func (c Constants) Expand(text []byte) []byte {
	if len(c) == 0 {
		return text
	}
	return constantUse.ReplaceAllFunc(text, func(use []byte) []byte {
		names := constantUse.FindSubmatch(use)
		if value, known := c[string(names[1])+string(names[2])]; known {
			return []byte(value)
		}
		return use
	})
}
