package strictyaml

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// Has reports whether the value is a mapping with that key.
func (n Node) Has(key string) bool {
	_, found := n.Get(key)
	return found
}

// Get returns the value of a key, if n is a mapping that has it.
func (n Node) Get(key string) (value Node, found bool) {
	entries, _ := n.Entries() // any other value has no keys
	for _, entry := range entries {
		if entry.Key.Text() == key {
			return entry.Value, true
		}
	}
	return Node{}, false
}

// DecodeForeign decodes a mapping of another tool's file into a struct. It skips null values and unknown keys, and
// requires no key. It returns a warning for each unknown key that looks like a misspelling.
//
// aliases maps a key to the field that it fills if the field's own key is absent. A key mapped to "" is skipped.
func DecodeForeign[T any](node Node, into *T, aliases map[string]string) (warnings []string, err error) {
	const shortestSuspect = 5 // shorter keys, such as ip and id, are alike by chance
	entries, err := node.Entries()
	if err != nil {
		return nil, err
	}
	keys, fields := taggedFields(reflect.TypeFor[T]())
	for _, entry := range entries {
		key := entry.Key.Text()
		if alias, renamed := aliases[key]; renamed {
			if own, _ := node.Get(alias); alias == "" || !own.isNull() {
				continue
			}
			key = alias
		}
		i := slices.Index(keys, key)
		if i < 0 {
			if meant, near := suggest.Closest(key, keys); near && len(key) >= shortestSuspect && !node.Has(meant) {
				warnings = append(warnings, fmt.Sprintf("%s: the unknown key %.40q is ignored (did you mean %q?)",
					entry.Key.Pos(), key, meant))
			}
		} else if !entry.Value.isNull() {
			if err := decode(entry.Value, reflect.ValueOf(into).Elem().Field(fields[i].index)); err != nil {
				return nil, err
			}
		}
	}
	return warnings, nil
}
