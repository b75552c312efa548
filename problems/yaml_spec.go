package problems

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// The types in this file mirror problems.yaml, as does docs/problems.schema.json.

const formatVersion = 1

type catalogueSpec struct {
	Version  int                          `yaml:"version"`
	Problems strictyaml.At[[]problemSpec] `yaml:"problems,required"`
}

type problemSpec struct {
	ID         strictyaml.At[string]                    `yaml:"id,required"`
	Title      strictyaml.At[string]                    `yaml:"title"`
	Statement  strictyaml.At[string]                    `yaml:"statement"`
	Limits     limitsSpec                               `yaml:"limits"`
	Checker    strictyaml.At[checkerSpec]               `yaml:"checker"`
	Interactor toolSpec                                 `yaml:"interactor"`
	Validators []strictyaml.At[toolSpec]                `yaml:"validators"`
	Format     strictyaml.Node                          `yaml:"format"`
	Include    includeSpec                              `yaml:"include"`
	Groups     []groupSpec                              `yaml:"groups"`
	Reference  programSpec                              `yaml:"reference"`
	Generator  programSpec                              `yaml:"generator"`
	Solutions  strictyaml.At[string]                    `yaml:"solutions"`
	Tests      strictyaml.At[[]strictyaml.At[testSpec]] `yaml:"tests"`
}

type limitsSpec struct {
	Time   strictyaml.At[units.Duration] `yaml:"time"`
	Memory strictyaml.At[units.Size]     `yaml:"memory"`
	Output strictyaml.At[units.Size]     `yaml:"output"`
}

type checkerSpec struct {
	Kind          strictyaml.At[string]         `yaml:"kind"`
	IgnoreCase    bool                          `yaml:"ignore_case"`
	IgnorePrompts bool                          `yaml:"ignore_prompts"`
	Absolute      strictyaml.At[float64]        `yaml:"absolute"`
	Relative      strictyaml.At[float64]        `yaml:"relative"`
	Program       programSpec                   `yaml:"program"`
	Protocol      strictyaml.At[string]         `yaml:"protocol"`
	Args          strictyaml.At[[]string]       `yaml:"args"`
	Time          strictyaml.At[units.Duration] `yaml:"time"`
}

type toolSpec struct {
	Program  programSpec                   `yaml:"program,required"`
	Protocol strictyaml.At[string]         `yaml:"protocol"`
	Args     strictyaml.At[[]string]       `yaml:"args"`
	Time     strictyaml.At[units.Duration] `yaml:"time"`
}

// includeSpec lists paths by language id.
type includeSpec map[string]strictyaml.At[[]strictyaml.At[string]]

type groupSpec struct {
	Name     strictyaml.At[string]   `yaml:"name,required"`
	Points   strictyaml.At[float64]  `yaml:"points,required"`
	Score    strictyaml.At[string]   `yaml:"score"`
	Requires []strictyaml.At[string] `yaml:"requires"`
}

type programSpec struct {
	Path     strictyaml.At[string] `yaml:"path,required"`
	Language string                `yaml:"language"`
	Entry    string                `yaml:"entry"`
}

type testSpec struct {
	Name      strictyaml.At[string]   `yaml:"name"`
	Sample    *bool                   `yaml:"sample"`
	Group     strictyaml.At[string]   `yaml:"group"`
	Input     inlineSpec              `yaml:"input"`
	Answer    inlineSpec              `yaml:"answer"`
	Dir       strictyaml.At[string]   `yaml:"dir"`
	Generate  strictyaml.At[[]string] `yaml:"generate"`
	Generator programSpec             `yaml:"generator"`
	Random    *randomSpec             `yaml:"random"`
}

type randomSpec struct {
	Seed uint64                 `yaml:"seed,required"`
	Size strictyaml.At[float64] `yaml:"size,required"`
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

// UnmarshalNode accepts a path alone, or a mapping.
func (t *toolSpec) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &t.Program)
	}
	type fields toolSpec
	return strictyaml.Decode(node, (*fields)(t))
}

// UnmarshalNode keeps the text as it was written.
func (i *inlineSpec) UnmarshalNode(node strictyaml.Node) error {
	text, err := node.Verbatim()
	i.data = textData(text)
	return err
}
