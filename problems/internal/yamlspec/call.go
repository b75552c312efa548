package yamlspec

import (
	"errors"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Python is a call or a value, as it was written. Text is "" when the key is absent.
type Python struct {
	Text string
	Pos  strictyaml.Position
}

// UnmarshalNode takes only text, since YAML's own lists and mappings cannot tell 1 from '1' as Python does.
func (p *Python) UnmarshalNode(node strictyaml.Node) error {
	p.Pos = node.Pos()
	if !node.IsScalar() {
		return p.Pos.Errorf(`YAML would read this Python code as its own list or mapping: put it in quotes, as in "[1, 2]"`)
	}
	text, err := node.Verbatim()
	if p.Text = strings.TrimSpace(text); err == nil && p.Text == "" {
		return p.Pos.Errorf(`this Python code is empty: write "None" for no value, or "''" for an empty string`)
	}
	return err
}

// checkCallKeys is [Test.CheckKeys] for a test that has "call" or "returns".
func (t Test) checkCallKeys() error {
	switch {
	case t.Call.Text == "":
		return errors.New(`this test has "returns" but no "call": add one, as in call: "f(1, 2)"`)
	case t.Answer.Text != nil:
		return errors.New(`a "call" is checked by the value that it returns: write "returns" in place of "answer"`)
	case t.Input.Text != nil || t.Dir.IsSet() || t.Generate.IsSet() || t.Generator.Path.IsSet() || t.Random != nil ||
		t.Args.IsSet():
		return errors.New(`a "call" holds its own arguments: remove "input", "args", "dir", "generate" and "random"`)
	}
	return nil
}
