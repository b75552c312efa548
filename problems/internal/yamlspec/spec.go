// Package yamlspec decodes problems.yaml. Its types mirror the file, as does docs/problems.schema.json.
package yamlspec

import (
	"errors"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

const formatVersion = 1

// Catalogue is the whole file.
type Catalogue struct {
	Version  int                      `yaml:"version"`
	Problems strictyaml.At[[]Problem] `yaml:"problems,required"`
}

// Problem is one entry under "problems".
type Problem struct {
	ID         strictyaml.At[string]                `yaml:"id,required"`
	Title      Translated                           `yaml:"title"`
	Statement  Translated                           `yaml:"statement"`
	Limits     Limits                               `yaml:"limits"`
	Checker    strictyaml.At[Checker]               `yaml:"checker"`
	Interactor Tool                                 `yaml:"interactor"`
	IO         strictyaml.At[IO]                    `yaml:"io"`
	Validators []strictyaml.At[Tool]                `yaml:"validators"`
	Format     strictyaml.Node                      `yaml:"format"`
	Include    Include                              `yaml:"include"`
	Flags      map[string]strictyaml.At[[]string]   `yaml:"flags"`
	Build      *Build                               `yaml:"build"`
	Forbid     []strictyaml.At[string]              `yaml:"forbid"`
	Groups     []Group                              `yaml:"groups"`
	Reference  Program                              `yaml:"reference"`
	Generator  Program                              `yaml:"generator"`
	Solutions  OneOrMore[Solution]                  `yaml:"solutions"`
	Tests      strictyaml.At[[]strictyaml.At[Test]] `yaml:"tests"`

	Interactions OneOrMore[strictyaml.At[string]] `yaml:"interactions"`
	Attachments  OneOrMore[strictyaml.At[string]] `yaml:"attachments"`

	Python          string                      `yaml:"python"`
	TimeMultipliers map[string]units.Multiplier `yaml:"time_multipliers"`
}

// Limits is a problem's "limits".
type Limits struct {
	Time   strictyaml.At[units.Duration] `yaml:"time"`
	Memory strictyaml.At[units.Size]     `yaml:"memory"`
	Output strictyaml.At[units.Size]     `yaml:"output"`
}

// Checker is a problem's "checker": a built-in comparison, or a program.
type Checker struct {
	Kind          strictyaml.At[string]         `yaml:"kind"`
	IgnoreCase    bool                          `yaml:"ignore_case"`
	IgnorePrompts bool                          `yaml:"ignore_prompts"`
	Absolute      strictyaml.At[float64]        `yaml:"absolute"`
	Relative      strictyaml.At[float64]        `yaml:"relative"`
	Program       Program                       `yaml:"program"`
	Protocol      strictyaml.At[string]         `yaml:"protocol"`
	Args          strictyaml.At[[]string]       `yaml:"args"`
	Time          strictyaml.At[units.Duration] `yaml:"time"`
	// word is set if the checker is written as one word, which is then in Kind, and may be a path.
	word bool
}

// Tool is an interactor or a validator.
type Tool struct {
	Program  Program                       `yaml:"program,required"`
	Protocol strictyaml.At[string]         `yaml:"protocol"`
	Args     strictyaml.At[[]string]       `yaml:"args"`
	Time     strictyaml.At[units.Duration] `yaml:"time"`
}

// Include lists paths by language id.
type Include map[string]strictyaml.At[[]strictyaml.At[string]]

// Build is a problem's "build".
type Build struct {
	Command strictyaml.At[[]string] `yaml:"command,required"`
	Run     strictyaml.At[[]string] `yaml:"run,required"`
}

// Group is one entry under "groups".
type Group struct {
	Name     strictyaml.At[string]   `yaml:"name,required"`
	Points   strictyaml.At[float64]  `yaml:"points,required"`
	Score    strictyaml.At[string]   `yaml:"score"`
	Requires []strictyaml.At[string] `yaml:"requires"`
	Show     strictyaml.At[string]   `yaml:"show"`
	Hint     strictyaml.At[string]   `yaml:"hint"`
	Memcheck bool                    `yaml:"memcheck"`

	Constraints   OneOrMore[strictyaml.At[string]] `yaml:"constraints"`
	ValidatorArgs strictyaml.At[[]string]          `yaml:"validator_args"`
}

// Program names a source file, or a folder of sources.
type Program struct {
	Path     strictyaml.At[string] `yaml:"path,required"`
	Language string                `yaml:"language"`
	Entry    string                `yaml:"entry"`
}

// Test is one entry under "tests": one test, or a folder of them.
type Test struct {
	Name      strictyaml.At[string]   `yaml:"name"`
	Sample    *bool                   `yaml:"sample"`
	Group     TestGroups              `yaml:"group"`
	Points    strictyaml.At[float64]  `yaml:"points"`
	Show      strictyaml.At[string]   `yaml:"show"`
	Hint      strictyaml.At[string]   `yaml:"hint"`
	Input     Inline                  `yaml:"input"`
	Answer    Inline                  `yaml:"answer"`
	Dir       strictyaml.At[string]   `yaml:"dir"`
	Generate  strictyaml.At[[]string] `yaml:"generate"`
	Seeds     strictyaml.At[Seeds]    `yaml:"seeds"`
	Generator Program                 `yaml:"generator"`
	Call      Python                  `yaml:"call"`
	Returns   Python                  `yaml:"returns"`
	Checker   strictyaml.At[Checker]  `yaml:"checker"`
	Random    *Random                 `yaml:"random"`

	Pytest  strictyaml.At[string]             `yaml:"pytest"`
	JUnit   strictyaml.At[string]             `yaml:"junit"`
	GoTest  strictyaml.At[string]             `yaml:"gotest"`
	Suite   strictyaml.At[[]string]           `yaml:"suite"`
	Report  strictyaml.At[string]             `yaml:"report"`
	Cases   strictyaml.At[[]string]           `yaml:"cases"`
	Modules strictyaml.At[[]string]           `yaml:"modules"`
	Weights map[string]strictyaml.At[float64] `yaml:"weights"`

	Files        Files              `yaml:"files"`
	ExpectFiles  Files              `yaml:"expect_files"`
	ExitCode     strictyaml.At[int] `yaml:"exit_code"`
	IgnoreOutput bool               `yaml:"ignore_output"`

	Args     strictyaml.At[[]string] `yaml:"args"`
	Memcheck *bool                   `yaml:"memcheck"`
}

// Inline is test data written in the file. Text is nil when the key is absent.
type Inline struct {
	Text *string
	Pos  strictyaml.Position
}

// UnmarshalNode checks the version first, since a newer file has keys that are unknown here.
func (c *Catalogue) UnmarshalNode(node strictyaml.Node) error {
	entries, _ := node.Entries() // decoding below reports a file that is no mapping
	for _, entry := range entries {
		if entry.Key.Text() == "version" {
			if err := checkVersion(entry.Value); err != nil {
				return entry.Value.Pos().Wrap(err)
			}
		}
	}
	type fields Catalogue
	return strictyaml.Decode(node, (*fields)(c))
}

// IsWord reports whether the checker is a kind or a path alone.
func (c Checker) IsWord() bool { return c.word }

func checkVersion(node strictyaml.Node) error {
	version := formatVersion
	switch err := strictyaml.Decode(node, &version); {
	case err != nil:
		return err
	case version > formatVersion:
		return fmt.Errorf("version %d is newer than this judge, which reads version %d: upgrade judge",
			version, formatVersion)
	case version < formatVersion:
		return fmt.Errorf("there is no version %d: write version: %d", version, formatVersion)
	}
	return nil
}

// UnmarshalNode accepts a kind alone, or a mapping.
func (c *Checker) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		c.word = true
		return strictyaml.Decode(node, &c.Kind)
	}
	type fields Checker
	return strictyaml.Decode(node, (*fields)(c))
}

// UnmarshalNode accepts a path alone, or a mapping.
func (p *Program) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &p.Path)
	}
	type fields Program
	return strictyaml.Decode(node, (*fields)(p))
}

// UnmarshalNode accepts a path alone, or a mapping.
func (t *Tool) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &t.Program)
	}
	type fields Tool
	return strictyaml.Decode(node, (*fields)(t))
}

// UnmarshalNode keeps the text as it was written.
func (i *Inline) UnmarshalNode(node strictyaml.Node) error {
	text, err := node.Verbatim()
	i.Text = &text
	i.Pos = node.Pos()
	return err
}

// CheckKeys returns an error unless the keys describe exactly one kind of test.
func (t Test) CheckKeys() error {
	inline := t.Input.Text != nil
	folder := t.Dir.IsSet()
	generated := t.Generate.IsSet()
	switch {
	case t.Seeds.IsSet() && (!generated || t.Random != nil):
		return t.Seeds.Pos.Errorf(`"seeds" is for a test with "generate": add that, or write random: {seed: 1..20}`)
	case t.hasSuiteKeys():
		return t.checkSuiteKeys()
	case t.Call.Text != "" || t.Returns.Text != "":
		return t.checkCallKeys()
	case t.Generator.Path.IsSet() && !generated:
		return errors.New(`this test has "generator" but no "generate": add generate: ` +
			`[], with any arguments in the brackets`)
	case t.Random != nil && (inline || folder || generated || t.Answer.Text != nil):
		return errors.New(`a "random" test has its own input, and the reference's answer: ` +
			`remove "input", "dir", "generate" and "answer"`)
	case !inline && !folder && !generated && t.Random == nil && !t.runsWithoutInput():
		return errors.New(`this test has no input: give it "input", "dir", "generate", "random", "args" or "files"`)
	case inline && folder || inline && generated || folder && generated:
		return errors.New(`this test has more than one of "input", "dir" and "generate": ` +
			`keep one, or start another test with -`)
	case folder && (t.Name.IsSet() || t.Answer.Text != nil):
		return errors.New(`the files in a "dir" give the names and answers: remove "name" and "answer"`)
	}
	return nil
}
