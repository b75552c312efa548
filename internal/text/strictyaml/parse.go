package strictyaml

import (
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// document is the cleaned text of a file.
type document struct {
	name string
	text string
	// starts holds the offset of each line, and then the length of text.
	starts []int
}

func newDocument(name, text string) *document {
	doc := &document{name: name, text: text, starts: []int{0}}
	for line := range strings.Lines(text) {
		doc.starts = append(doc.starts, doc.starts[len(doc.starts)-1]+len(line))
	}
	return doc
}

func (d *document) lineCount() int { return len(d.starts) - 1 }

func (d *document) line(number int) string {
	if number < 1 || number > d.lineCount() {
		return ""
	}
	return d.text[d.starts[number-1]:d.starts[number]]
}

func (d *document) position(raw *yaml.Node) Position {
	return Position{d.name, raw.Line, raw.Column}
}

// parse returns the root of a document that is well formed and within the limits.
func parse(name string, data []byte) (Node, error) {
	if len(data) > MaxSize {
		return Node{}, Position{File: name}.Errorf("the file is over the limit of %s for YAML: "+
			"move bulky text into files of its own", units.FormatSize(MaxSize))
	}
	text := textenc.DecodeFile(name, data)
	doc := newDocument(name, string(textenc.CleanBytes(text)))
	if err := doc.checkCharacters(); err != nil {
		return Node{}, err
	}
	roots, err := firstRoots(doc.text)
	switch {
	case err != nil:
		return Node{}, doc.syntaxError(err)
	case len(roots) == 0:
		return Node{doc: doc, raw: yaml.Node{Kind: yaml.ScalarNode, Line: 1, Column: 1}}, nil
	case len(roots) > 1:
		return Node{}, doc.position(roots[1]).Errorf("a second document starts here: " +
			"remove the --- line and join the two, or use two files")
	}
	root := roots[0].Content[0]
	v := validator{doc: doc}
	return Node{doc: doc, raw: *root}, v.validate(root, 1, nil)
}

// firstRoots parses up to two documents, passing over empty ones.
func firstRoots(text string) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for len(roots) < 2 {
		root := new(yaml.Node)
		err := decoder.Decode(root)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if len(root.Content) > 0 && !(Node{raw: *root.Content[0]}).IsBlank() {
			roots = append(roots, root)
		}
	}
	return roots, nil
}

// validator walks a document with its aliases expanded, and stops at the first
// limit that is passed. That bounds the cost of decoding a document that it accepts.
type validator struct {
	doc          *document
	values, text int
}

// validate checks raw and all below it. via is the alias that led to raw, or nil.
func (v *validator) validate(raw *yaml.Node, depth int, via *yaml.Node) error {
	if raw.Kind == yaml.AliasNode {
		if via == nil {
			via = raw
		}
		raw = raw.Alias
	}
	v.values++
	v.text += len(raw.Value)
	err := v.checkLimits(depth, raw, via)
	if err == nil && via == nil {
		err = v.checkTagAndKeys(raw)
	}
	for i := 0; err == nil && i < len(raw.Content); i++ {
		err = v.validate(raw.Content[i], depth+1, via)
	}
	return err
}

func (v *validator) checkLimits(depth int, raw, via *yaml.Node) error {
	tooMuch := v.values > maxValues || v.text > maxText
	switch {
	case depth > maxDepth && via != nil:
		return v.doc.position(via).Errorf("the alias *%s holds itself or nests past the limit of %d levels: "+
			"write the value out", via.Value, maxDepth)
	case depth > maxDepth:
		return tooDeep(v.doc.position(raw))
	case tooMuch && via != nil:
		return v.doc.position(via).Errorf("aliases expand the file past the limit of %d values or %s: "+
			"use fewer aliases", maxValues, units.FormatSize(maxText))
	case tooMuch:
		return v.doc.position(raw).Errorf("the file is past the limit of %d values or %s: split it",
			maxValues, units.FormatSize(maxText))
	}
	return nil
}

func tooDeep(at Position) error {
	return at.Errorf("values nest past the limit of %d levels: flatten them", maxDepth)
}

// checkTagAndKeys refuses tags that would drop text, and keys that would hide one another.
func (v *validator) checkTagAndKeys(raw *yaml.Node) error {
	if raw.Style&yaml.TaggedStyle != 0 && raw.Tag != "!!str" {
		return v.doc.position(raw).Errorf("the tag %.40q is not supported: "+
			"remove it, or quote text that starts with !", raw.Tag)
	}
	if raw.Kind != yaml.MappingNode {
		return nil
	}
	lines := map[string]int{}
	for i := 0; i < len(raw.Content); i += 2 {
		at := v.doc.position(raw.Content[i])
		key := Node{}.child(raw.Content[i], "")
		if !key.IsScalar() {
			return at.Errorf("a key must be text: put it in quotes")
		}
		if first, seen := lines[key.Text()]; seen {
			return at.Errorf("duplicate key %.40q, first given on line %d: "+
				"remove one, or start a new list item with -", key.Text(), first)
		}
		lines[key.Text()] = at.Line
	}
	return nil
}
