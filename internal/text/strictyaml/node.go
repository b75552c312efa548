package strictyaml

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"
)

// Node is one value of a document, with any alias resolved. The zero Node is blank.
type Node struct {
	doc *document
	raw yaml.Node
	// key is the nearest key above the value, for messages.
	key string
}

// Entry is a key of a mapping and its value.
type Entry struct {
	Key, Value Node
}

// UnmarshalNode keeps the node, to be decoded later by [Decode].
func (n *Node) UnmarshalNode(node Node) error {
	*n = node
	return nil
}

func (n Node) child(raw *yaml.Node, key string) Node {
	child := Node{doc: n.doc, raw: *raw, key: key}
	if raw.Kind == yaml.AliasNode {
		child.raw = *raw.Alias
	}
	return child
}

// Pos is where the value was written.
func (n Node) Pos() Position {
	if n.doc == nil {
		return Position{}
	}
	return n.doc.position(&n.raw)
}

// IsMapping reports whether the value is a set of keys and values.
func (n Node) IsMapping() bool { return n.raw.Kind == yaml.MappingNode }

// IsList reports whether the value is a sequence.
func (n Node) IsList() bool { return n.raw.Kind == yaml.SequenceNode }

// IsScalar reports whether the value is neither a mapping nor a list.
func (n Node) IsScalar() bool { return !n.IsMapping() && !n.IsList() }

// IsBlank reports whether nothing was written, not even "".
func (n Node) IsBlank() bool { return n.IsScalar() && n.raw.Style == 0 && n.raw.Value == "" }

func (n Node) isNull() bool { return n.IsBlank() || n.raw.Tag == "!!null" }

// Text is a scalar as written, without its quotes.
func (n Node) Text() string { return n.raw.Value }

// Verbatim is [Node.Text] for text in which every character counts. It refuses
// text that YAML silently changes: lines that it joins, and a # that it
// takes for the start of a comment.
func (n Node) Verbatim() (string, error) {
	comment := strings.TrimPrefix(n.raw.LineComment, "#")
	switch {
	case !n.IsScalar():
		return "", n.mismatch("text")
	case n.IsBlank():
		return "", n.Pos().Errorf(`%s is blank: write "" for empty text, and quote text that starts with #`,
			n.subject())
	case n.raw.Style == 0 && comment != "" && comment[0] != ' ':
		return "", n.Pos().Errorf("YAML would cut %s off at the #: "+
			"quote the text, or put a space after a comment's #", n.subject())
	case n.raw.Style&yaml.FoldedStyle != 0 || n.spansLines():
		return "", n.Pos().Errorf("YAML would join the lines of %s: "+
			"write | after the colon, and indent the lines below it", n.subject())
	}
	return n.Text(), nil
}

// spansLines reports whether a plain scalar runs past the line where it starts.
func (n Node) spansLines() bool {
	line := n.doc.line(n.raw.Line)
	// Searching a whole document written on one line for each value would be quadratic.
	if n.raw.Style != 0 || len(line) > len(n.raw.Value)+1024 {
		return false
	}
	return !strings.Contains(line, n.raw.Value)
}

// Entries lists a mapping in the order written, followed by the keys that it
// merges in and does not override.
func (n Node) Entries() ([]Entry, error) {
	if n.isNull() {
		return nil, nil
	}
	if !n.IsMapping() {
		return nil, n.mismatch("a mapping of keys to values")
	}
	entries := make([]Entry, 0, len(n.raw.Content)/2)
	var merged []Node
	for i := 0; i < len(n.raw.Content); i += 2 {
		key := n.child(n.raw.Content[i], n.key)
		value := n.child(n.raw.Content[i+1], key.Text())
		switch {
		case key.raw.Tag != "!!merge":
			entries = append(entries, Entry{key, value})
		case value.IsList():
			merged = value.items()
		default:
			merged = []Node{value}
		}
	}
	return merge(entries, merged)
}

// merge appends the entries of sources whose keys are not in entries yet.
func merge(entries []Entry, sources []Node) ([]Entry, error) {
	if len(sources) == 0 {
		return entries, nil
	}
	seen := map[string]bool{}
	for _, entry := range entries {
		seen[entry.Key.Text()] = true
	}
	for _, source := range sources {
		more, err := source.Entries()
		if err != nil {
			return nil, err
		}
		for _, entry := range more {
			if !seen[entry.Key.Text()] {
				seen[entry.Key.Text()] = true
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

func (n Node) items() []Node {
	items := make([]Node, len(n.raw.Content))
	for i, raw := range n.raw.Content {
		items[i] = n.child(raw, n.key)
	}
	return items
}

// subject is what messages call the value.
func (n Node) subject() string {
	if n.key == "" {
		return "the file"
	}
	return fmt.Sprintf("%.40q", n.key)
}

// mismatch returns the error for a value that is not of the wanted kind.
func (n Node) mismatch(want string) error {
	found := fmt.Sprintf("%.40q", n.Text())
	switch {
	case n.IsMapping():
		found = "a mapping"
	case n.IsList():
		found = "a list"
	}
	remedy := ""
	if want == "text" {
		remedy = ": put the text in quotes"
	}
	return n.Pos().Errorf("expected %s in %s, but found %s%s", want, n.subject(), found, remedy)
}
