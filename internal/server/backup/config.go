package backup

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// movedPaths are new values for contest.yaml. One that is empty leaves the old value.
type movedPaths struct {
	catalogue string
	// problems are by their index in the list.
	problems map[int]string
}

// writeTo edits a contest.yaml, and keeps its comments.
func (m movedPaths) writeTo(path string) error {
	maps.DeleteFunc(m.problems, func(_ int, moved string) bool { return moved == "" })
	if m.catalogue == "" && len(m.problems) == 0 {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var document yaml.Node
	err = yaml.Unmarshal(textenc.CleanBytes(textenc.DecodeFile(path, data)), &document)
	if err != nil || len(document.Content) == 0 || !m.applyTo(document.Content[0]) {
		return errors.New(`cannot set the paths in the copy of contest.yaml; ` +
			`write its "problems" without merge keys, and try again`)
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(&document); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil { // It may be a link.
		return err
	}
	return atomicfile.File{Path: path, Mode: 0o600}.WriteBytes(text.Bytes())
}

// applyTo reports whether the contest has the places for the paths.
func (m movedPaths) applyTo(contest *yaml.Node) bool {
	list := valueOf(contest, "problems")
	for i, moved := range m.problems {
		if list == nil || i >= len(list.Content) {
			return false
		}
		entry := list.Content[i]
		if entry.Kind == yaml.MappingNode {
			entry = valueOf(entry, "problem")
		}
		if entry == nil {
			return false
		}
		setText(entry, moved)
	}
	if m.catalogue == "" {
		return true
	}
	catalogue := valueOf(contest, "catalogue")
	if catalogue == nil {
		catalogue = new(yaml.Node)
		contest.Content = append(contest.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "catalogue"}, catalogue)
	}
	setText(catalogue, m.catalogue)
	return true
}

// valueOf returns nil if the mapping lacks the key.
func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if len(pair) == 2 && pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

func setText(node *yaml.Node, text string) {
	node.SetString(text)
	node.Alias = nil
}
