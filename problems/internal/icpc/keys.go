package icpc

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Keys reads a YAML mapping key by key. Decoding into a struct would refuse unknown keys, and real packages have
// keys of other tools and versions. Call [Package.Finish] after the last key.
type Keys struct {
	Entries []strictyaml.Entry
	// Asked are the keys that have been looked for.
	Asked []string
	// Err is the first error so far.
	Err error
}

// KeysOf returns the keys of a mapping.
func KeysOf(node strictyaml.Node) *Keys {
	entries, err := node.Entries()
	return &Keys{Entries: entries, Err: err}
}

// ReadKeys returns the keys of a YAML file, or none if the file is absent.
func (p *Package) ReadKeys(file filetree.Path) *Keys {
	if !file.Present() {
		return &Keys{}
	}
	var root strictyaml.Node
	text, err := filetree.ReadText(file)
	if err == nil {
		err = strictyaml.Unmarshal(file.String(), p.Spec.Constants.Expand([]byte(text)), &root)
	}
	if err != nil {
		return &Keys{Err: err}
	}
	return KeysOf(root)
}

// node returns the value of a key, unless it is absent or null.
func (k *Keys) node(key string) (value strictyaml.Node, given bool) {
	k.Asked = append(k.Asked, key)
	i := slices.IndexFunc(k.Entries, func(e strictyaml.Entry) bool { return e.Key.Text() == key })
	if i < 0 {
		return value, false
	}
	value = k.Entries[i].Value
	return value, !value.IsBlank() && value.Text() != "null" && value.Text() != "~"
}

// Take decodes the value of a key, and reports whether it has one. An error goes to k.Err.
func Take[T any](k *Keys, key string, into *T) (given bool) {
	node, given := k.node(key)
	if given {
		var value T // not *into, whose maps and slices may be shared with a parent folder
		k.Fail(strictyaml.Decode(node, &value))
		*into = value
	}
	return given
}

// Fail records err, unless there is an error already.
func (k *Keys) Fail(err error) {
	if k.Err == nil {
		k.Err = err
	}
}

// Finish warns of each key that was not asked for and is not listed as harmless, and returns k.Err. A key that
// looks like a misspelling of one that was asked for is an error.
func (p *Package) Finish(k *Keys, harmless ...string) error {
	for _, entry := range k.Entries {
		key := entry.Key.Text()
		if slices.Contains(k.Asked, key) || slices.Contains(harmless, key) {
			continue
		}
		meant, near := suggest.Closest(key, slices.Concat(harmless, k.Asked))
		if near && slices.Contains(k.Asked, meant) {
			k.Fail(entry.Key.Pos().Errorf("unknown key %.40q (did you mean %q?): "+
				"verdicts may depend on it, so correct or remove it", key, meant))
		}
		p.Warn("%s: the unknown key %.40q is ignored", entry.Key.Pos(), key)
	}
	return k.Err
}

// Words are written as a list, or as text with spaces between them.
type Words []string

// UnmarshalNode accepts a list or a string.
func (w *Words) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		*w = strings.Fields(node.Text())
		return nil
	}
	return strictyaml.Decode(node, (*[]string)(w))
}

// Args are the arguments of all validators, or else of some by name.
type Args struct {
	All    Words
	ByName map[string]Words
	Pos    strictyaml.Position
}

// UnmarshalNode accepts words, a mapping from validators' names to words, or the legacy {name, flags}.
func (a *Args) UnmarshalNode(node strictyaml.Node) error {
	a.Pos = node.Pos()
	if !node.IsMapping() {
		return strictyaml.Decode(node, &a.All)
	}
	err := strictyaml.Decode(node, &a.ByName)
	if name, isLegacy := a.ByName["name"]; isLegacy {
		a.ByName = map[string]Words{strings.Join(name, " "): a.ByName["flags"]}
	}
	return err
}

// For returns the arguments of the validator at programPath.
func (a Args) For(programPath string) []string {
	name := programPath[strings.LastIndex(programPath, "/")+1:]
	for _, key := range []string{name, name[:max(strings.LastIndex(name, "."), 0)]} {
		if args, named := a.ByName[key]; named {
			return args
		}
	}
	return a.All
}
