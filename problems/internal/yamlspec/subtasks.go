package yamlspec

import (
	"errors"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// OneOrMore is a value that is written alone or as a list.
type OneOrMore[T any] []T

// UnmarshalNode accepts one value, or a list.
func (o *OneOrMore[T]) UnmarshalNode(node strictyaml.Node) error {
	switch {
	case node.IsBlank():
		return nil
	case node.IsList():
		return strictyaml.Decode(node, (*[]T)(o))
	}
	*o = make([]T, 1)
	return strictyaml.Decode(node, &(*o)[0])
}

// TestGroups is a test's "group": its first group, and any others that it also counts in.
type TestGroups struct {
	strictyaml.At[string]
	Others []strictyaml.At[string]
}

// UnmarshalNode accepts one name, or a list.
func (g *TestGroups) UnmarshalNode(node strictyaml.Node) error {
	var names OneOrMore[strictyaml.At[string]]
	if err := names.UnmarshalNode(node); err != nil || len(names) == 0 {
		return err
	}
	g.At = names[0]
	g.Others = names[1:]
	return nil
}

// Solution is one entry under "solutions": a folder of folders named for verdicts, or one program with what it
// must score.
type Solution struct {
	Path   strictyaml.At[string]             `yaml:"path,required"`
	Score  strictyaml.At[OneOrMore[float64]] `yaml:"score"`
	Passes OneOrMore[strictyaml.At[string]]  `yaml:"passes"`
	Fails  OneOrMore[strictyaml.At[string]]  `yaml:"fails"`
}

// IsFolder reports whether the entry is a path alone.
func (s Solution) IsFolder() bool { return !s.Score.IsSet() && len(s.Passes)+len(s.Fails) == 0 }

// UnmarshalNode accepts a path alone, or a mapping.
func (s *Solution) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &s.Path)
	}
	type fields Solution
	err := strictyaml.Decode(node, (*fields)(s))
	if err == nil && s.IsFolder() {
		return errors.New(`nothing is expected of this solution: give it "score", "passes" or "fails"`)
	}
	return err
}
