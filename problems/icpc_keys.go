package problems

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// icpcKeys reads a mapping key by key. Packages carry keys of other tools and
// times, so a struct, which refuses them all, would not do.
type icpcKeys struct {
	entries []strictyaml.Entry
	// asked are the keys that have been looked for.
	asked []string
	err   error
}

func keysOf(node strictyaml.Node) *icpcKeys {
	entries, err := node.Entries()
	return &icpcKeys{entries: entries, err: err}
}

// readKeys takes an absent file for an empty one.
func (l *icpcLoader) readKeys(file filetree.Path) *icpcKeys {
	if !file.Present() {
		return &icpcKeys{}
	}
	var root strictyaml.Node
	text, err := readICPCText(file)
	if err == nil {
		err = strictyaml.Unmarshal(file.String(), l.spec.constants.expand([]byte(text)), &root)
	}
	if err != nil {
		return &icpcKeys{err: err}
	}
	return keysOf(root)
}

// node returns the value of a key, unless it is absent or null.
func (k *icpcKeys) node(key string) (value strictyaml.Node, given bool) {
	k.asked = append(k.asked, key)
	i := slices.IndexFunc(k.entries, func(e strictyaml.Entry) bool { return e.Key.Text() == key })
	if i < 0 {
		return value, false
	}
	value = k.entries[i].Value
	return value, !value.IsBlank() && value.Text() != "null" && value.Text() != "~"
}

// takeKey decodes the value of a key, if it has one. The first error is kept for finish.
func takeKey[T any](k *icpcKeys, key string, into *T) (given bool) {
	node, given := k.node(key)
	if given {
		var value T // afresh, as what into holds may be shared with a parent folder
		k.fail(strictyaml.Decode(node, &value))
		*into = value
	}
	return given
}

func (k *icpcKeys) fail(err error) {
	if k.err == nil {
		k.err = err
	}
}

// finish warns of the keys that were neither asked for nor are harmless. One
// that looks like a slip for a key that counts is an error.
func (l *icpcLoader) finish(k *icpcKeys, harmless ...string) error {
	for _, entry := range k.entries {
		key := entry.Key.Text()
		if slices.Contains(k.asked, key) || slices.Contains(harmless, key) {
			continue
		}
		if meant, near := suggest.Closest(key, slices.Concat(harmless, k.asked)); near && slices.Contains(k.asked, meant) {
			k.fail(entry.Key.Pos().Errorf("unknown key %.40q (did you mean %q?): verdicts may depend on it, so correct or remove it", key, meant))
		}
		l.warn("%s: the unknown key %.40q is ignored", entry.Key.Pos(), key)
	}
	return k.err
}

// icpcWords are written as a list, or as text with spaces between them.
type icpcWords []string

func (w *icpcWords) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		*w = strings.Fields(node.Text())
		return nil
	}
	return strictyaml.Decode(node, (*[]string)(w))
}

// icpcArgs are the arguments of all validators, or else of some by name.
type icpcArgs struct {
	all    icpcWords
	byName map[string]icpcWords
	pos    strictyaml.Position
}

func (a *icpcArgs) UnmarshalNode(node strictyaml.Node) error {
	if a.pos = node.Pos(); !node.IsMapping() {
		return strictyaml.Decode(node, &a.all)
	}
	err := strictyaml.Decode(node, &a.byName)
	if name, isLegacy := a.byName["name"]; isLegacy {
		a.byName = map[string]icpcWords{strings.Join(name, " "): a.byName["flags"]}
	}
	return err
}

func (a icpcArgs) of(program Program) []string {
	name := program.Name[strings.LastIndex(program.Name, "/")+1:]
	for _, key := range []string{name, name[:max(strings.LastIndex(name, "."), 0)]} {
		if args, named := a.byName[key]; named {
			return args
		}
	}
	return a.all
}
