package backup

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// pathEdit is a new path for a value of contest.yaml or course.yaml.
type pathEdit struct {
	// list and index name an entry of a list. For a key of the whole file, list is "".
	list  string
	index int
	// key is in the entry or the file. An entry that is no mapping is itself the value.
	key string
	// path leaves the old value if it is empty.
	path string
}

// editPaths edits a YAML file, and keeps its comments.
func editPaths(file string, edits []pathEdit) error {
	edits = slices.DeleteFunc(edits, func(e pathEdit) bool { return e.path == "" })
	if len(edits) == 0 {
		return nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var document yaml.Node
	err = yaml.Unmarshal(textenc.CleanBytes(textenc.DecodeFile(file, data)), &document)
	for _, edit := range edits {
		if err != nil || len(document.Content) == 0 || !edit.applyTo(document.Content[0]) {
			return fmt.Errorf("cannot set the paths in the copy of %s; write its %q without merge keys, and try again",
				filepath.Base(file), cmp.Or(edit.list, edit.key))
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(&document); err != nil {
		return err
	}
	if err := os.Remove(file); err != nil { // It may be a link.
		return err
	}
	return atomicfile.File{Path: file, Mode: 0o600}.WriteBytes(text.Bytes())
}

// applyTo reports whether the file has the place for the path.
func (e pathEdit) applyTo(file *yaml.Node) bool {
	value := e.valueIn(file)
	if value != nil {
		value.SetString(e.path)
		value.Alias = nil
	}
	return value != nil
}

// valueIn returns the node to change, or nil. It adds a key that the whole file lacks.
func (e pathEdit) valueIn(file *yaml.Node) *yaml.Node {
	if e.list == "" {
		if valueOf(file, e.key) == nil {
			file.Content = append(file.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: e.key}, new(yaml.Node))
		}
		return valueOf(file, e.key)
	}
	list := valueOf(file, e.list)
	if list == nil || e.index >= len(list.Content) {
		return nil
	}
	if entry := list.Content[e.index]; entry.Kind == yaml.MappingNode {
		return valueOf(entry, e.key)
	}
	return list.Content[e.index]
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
