// Package polygon decodes the problem.xml of a Polygon package. Its types mirror the parts that judging needs.
package polygon

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// FileName is the name of the file that describes a package.
const FileName = "problem.xml"

// Spec is the whole of problem.xml.
type Spec struct {
	XMLName   xml.Name `xml:"problem"`
	ShortName string   `xml:"short-name,attr"`
	Names     []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Statements []File `xml:"statements>statement"`
	Judging    struct {
		InputFile  string    `xml:"input-file,attr"`
		OutputFile string    `xml:"output-file,attr"`
		RunCount   int       `xml:"run-count,attr"`
		Percent    bool      `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets   []Testset `xml:"testset"`
	} `xml:"judging"`
	Resources   []Resource `xml:"files>resources>file"`
	Executables []Program  `xml:"files>executables>executable"`
	Assets      struct {
		Checker    *Program   `xml:"checker"`
		Interactor *Program   `xml:"interactor"`
		Validators []Program  `xml:"validators>validator"`
		Validator  []Program  `xml:"validator"` // the form of older packages
		Solutions  []Solution `xml:"solutions>solution"`
		Others     []struct {
			XMLName xml.Name
		} `xml:",any"`
	} `xml:"assets"`
}

// Testset is a set of tests with its limits.
type Testset struct {
	Name          string  `xml:"name,attr"`
	Millis        int32   `xml:"time-limit"`
	Bytes         int64   `xml:"memory-limit"`
	Count         *int    `xml:"test-count"`
	InputPattern  string  `xml:"input-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []Test  `xml:"tests>test"`
	Groups        []Group `xml:"groups>group"`
}

// Test is one test of a Testset. Its number is its position, from 1.
type Test struct {
	Command string `xml:"cmd,attr"`
	// FromFile is set when the command writes many tests, each to a file.
	FromFile string   `xml:"from-file,attr"`
	Sample   bool     `xml:"sample,attr"`
	Group    string   `xml:"group,attr"`
	Points   *float64 `xml:"points,attr"`
}

// Group is a subtask.
type Group struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// File refers to a file of the package.
type File struct {
	Path     string `xml:"path,attr"`
	Type     string `xml:"type,attr"`
	Language string `xml:"language,attr"`
}

// Named is an element that has only a name.
type Named struct {
	Name string `xml:"name,attr"`
}

// Resource is a file that programs are compiled or run with, such as a header or a grader.
type Resource struct {
	File
	// ForTypes holds masks such as "cpp.*", parted by semicolons.
	ForTypes string  `xml:"for-types,attr"`
	Stages   []Named `xml:"stages>stage"`
	Assets   []Named `xml:"assets>asset"`
}

// Program is a checker, an interactor, a validator or a generator.
type Program struct {
	// Name starts with "std::" for one of Polygon's own checkers.
	Name   string `xml:"name,attr"`
	Type   string `xml:"type,attr"`
	Source File   `xml:"source"`
}

// Solution is a solution with the tags that state its expected verdicts.
type Solution struct {
	Tag       string `xml:"tag,attr"`
	Source    File   `xml:"source"`
	ExtraTags []struct {
		Tag     string `xml:"tag,attr"`
		Group   string `xml:"group,attr"`
		Testset string `xml:"testset,attr"`
	} `xml:"extra-tags>extra-tag"`
}

// ReadSpec reads a problem.xml. An error names the line and column.
func ReadSpec(file filetree.Path) (spec Spec, err error) {
	text, err := filetree.ReadText(file)
	if err != nil {
		return spec, err
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	err = decoder.Decode(&spec)
	if errors.Is(err, io.EOF) {
		err = errors.New("there is no <problem>")
	}
	if err != nil {
		line, column := decoder.InputPos()
		return spec, fmt.Errorf("%s:%d:%d: %.200s: mend it, or download the package again",
			file, line, column, filetree.Printable(err.Error()))
	}
	return spec, nil
}
