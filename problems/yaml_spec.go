package problems

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/suggest"
	"github.com/onlinejudge/onlinejudge/internal/units"
)

// The types in this file mirror problems.yaml, as does docs/problems.schema.json.

const (
	formatVersion    = 1
	defaultTolerance = 1e-6
)

type catalogueSpec struct {
	Version  int                          `yaml:"version"`
	Problems strictyaml.At[[]problemSpec] `yaml:"problems,required"`
}

type problemSpec struct {
	ID        strictyaml.At[string]                    `yaml:"id,required"`
	Title     strictyaml.At[string]                    `yaml:"title"`
	Statement strictyaml.At[string]                    `yaml:"statement"`
	Limits    limitsSpec                               `yaml:"limits"`
	Checker   checkerSpec                              `yaml:"checker"`
	Reference programSpec                              `yaml:"reference"`
	Generator programSpec                              `yaml:"generator"`
	Solutions strictyaml.At[string]                    `yaml:"solutions"`
	Tests     strictyaml.At[[]strictyaml.At[testSpec]] `yaml:"tests"`
}

type limitsSpec struct {
	Time   units.Duration `yaml:"time"`
	Memory units.Size     `yaml:"memory"`
	Output units.Size     `yaml:"output"`
}

type checkerSpec struct {
	Kind       strictyaml.At[string]  `yaml:"kind"`
	IgnoreCase bool                   `yaml:"ignore_case"`
	Absolute   strictyaml.At[float64] `yaml:"absolute"`
	Relative   strictyaml.At[float64] `yaml:"relative"`
}

type programSpec struct {
	Path     strictyaml.At[string] `yaml:"path,required"`
	Language string                `yaml:"language"`
}

type testSpec struct {
	Name      strictyaml.At[string]   `yaml:"name"`
	Sample    *bool                   `yaml:"sample"`
	Input     inlineSpec              `yaml:"input"`
	Answer    inlineSpec              `yaml:"answer"`
	Dir       strictyaml.At[string]   `yaml:"dir"`
	Generate  strictyaml.At[[]string] `yaml:"generate"`
	Generator programSpec             `yaml:"generator"`
}

// inlineSpec is test data written in the file. Its data is nil when the key is absent.
type inlineSpec struct {
	data Data
}

// UnmarshalNode checks the version first, since a newer file has keys that are unknown here.
func (c *catalogueSpec) UnmarshalNode(node strictyaml.Node) error {
	entries, _ := node.Entries() // decoding below reports a file that is no mapping
	for _, entry := range entries {
		if entry.Key.Text() == "version" {
			if err := checkVersion(entry.Value); err != nil {
				return entry.Value.Pos().Wrap(err)
			}
		}
	}
	type fields catalogueSpec
	return strictyaml.Decode(node, (*fields)(c))
}

func checkVersion(node strictyaml.Node) error {
	version := formatVersion
	switch err := strictyaml.Decode(node, &version); {
	case err != nil:
		return err
	case version > formatVersion:
		return fmt.Errorf("version %d is newer than this judge, which reads version %d: upgrade judge", version, formatVersion)
	case version < formatVersion:
		return fmt.Errorf("there is no version %d: write version: %d", version, formatVersion)
	}
	return nil
}

// UnmarshalNode accepts a kind alone, or a mapping.
func (c *checkerSpec) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &c.Kind)
	}
	type fields checkerSpec
	return strictyaml.Decode(node, (*fields)(c))
}

// UnmarshalNode accepts a path alone, or a mapping.
func (p *programSpec) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &p.Path)
	}
	type fields programSpec
	return strictyaml.Decode(node, (*fields)(p))
}

// UnmarshalNode keeps the text as it was written.
func (i *inlineSpec) UnmarshalNode(node strictyaml.Node) error {
	text, err := node.Verbatim()
	i.data = textData(text)
	return err
}

var checkerKinds = []string{string(Tokens), string(Lines), string(Exact), string(Floats)}

func (c checkerSpec) checker() (Checker, error) {
	hasTolerance := c.Absolute.IsSet() || c.Relative.IsSet()
	checker := Checker{Kind: CheckerKind(c.Kind.Value), IgnoreCase: c.IgnoreCase, Absolute: c.Absolute.Value, Relative: c.Relative.Value}
	switch {
	case !c.Kind.IsSet() && hasTolerance:
		checker.Kind = Floats
	case !c.Kind.IsSet():
		checker.Kind = Tokens
	case !slices.Contains(checkerKinds, c.Kind.Value):
		return Checker{}, c.Kind.Pos.Errorf("unknown checker %.40q%s: the checkers are %s",
			c.Kind.Value, suggest.Hint(c.Kind.Value, checkerKinds), listed(checkerKinds))
	case checker.Kind == Floats && !hasTolerance:
		checker.Absolute, checker.Relative = defaultTolerance, defaultTolerance
	case checker.Kind != Floats && hasTolerance:
		return Checker{}, c.Kind.Pos.Errorf("the %s checker takes no tolerance: use kind: floats, or remove the tolerance", checker.Kind)
	}
	for _, tolerance := range []strictyaml.At[float64]{c.Absolute, c.Relative} {
		if tolerance.Value < 0 {
			return Checker{}, tolerance.Pos.Errorf("a tolerance cannot be negative: write a number such as 1e-6")
		}
	}
	return checker, nil
}
