package problems

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// The types in this file mirror the parts of problem.xml that judging needs.

const polygonName = "problem.xml"

type polygonSpec struct {
	XMLName   xml.Name `xml:"problem"`
	ShortName string   `xml:"short-name,attr"`
	Names     []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Statements []polygonFile `xml:"statements>statement"`
	Judging    struct {
		InputFile  string           `xml:"input-file,attr"`
		OutputFile string           `xml:"output-file,attr"`
		RunCount   int              `xml:"run-count,attr"`
		Percent    bool             `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets   []polygonTestset `xml:"testset"`
	} `xml:"judging"`
	Resources   []polygonResource `xml:"files>resources>file"`
	Executables []polygonProgram  `xml:"files>executables>executable"`
	Assets      struct {
		Checker    *polygonProgram   `xml:"checker"`
		Interactor *polygonProgram   `xml:"interactor"`
		Validators []polygonProgram  `xml:"validators>validator"`
		Validator  []polygonProgram  `xml:"validator"` // the form of older packages
		Solutions  []polygonSolution `xml:"solutions>solution"`
		Others     []struct {
			XMLName xml.Name
		} `xml:",any"`
	} `xml:"assets"`
}

type polygonTestset struct {
	Name          string         `xml:"name,attr"`
	Millis        int32          `xml:"time-limit"`
	Bytes         int64          `xml:"memory-limit"`
	Count         *int           `xml:"test-count"`
	InputPattern  string         `xml:"input-path-pattern"`
	AnswerPattern string         `xml:"answer-path-pattern"`
	Tests         []polygonTest  `xml:"tests>test"`
	Groups        []polygonGroup `xml:"groups>group"`
}

type polygonTest struct {
	Command string `xml:"cmd,attr"`
	// FromFile is set when the command writes many tests, each to a file.
	FromFile string   `xml:"from-file,attr"`
	Sample   bool     `xml:"sample,attr"`
	Group    string   `xml:"group,attr"`
	Points   *float64 `xml:"points,attr"`
}

type polygonGroup struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

type polygonFile struct {
	Path     string `xml:"path,attr"`
	Type     string `xml:"type,attr"`
	Language string `xml:"language,attr"`
}

type polygonNamed struct {
	Name string `xml:"name,attr"`
}

type polygonResource struct {
	polygonFile
	// ForTypes holds masks such as "cpp.*", parted by semicolons.
	ForTypes string         `xml:"for-types,attr"`
	Stages   []polygonNamed `xml:"stages>stage"`
	Assets   []polygonNamed `xml:"assets>asset"`
}

type polygonProgram struct {
	Type   string      `xml:"type,attr"`
	Source polygonFile `xml:"source"`
}

type polygonSolution struct {
	Tag       string      `xml:"tag,attr"`
	Source    polygonFile `xml:"source"`
	ExtraTags []struct {
		Tag     string `xml:"tag,attr"`
		Group   string `xml:"group,attr"`
		Testset string `xml:"testset,attr"`
	} `xml:"extra-tags>extra-tag"`
}

func readPolygonSpec(file filetree.Path) (spec polygonSpec, err error) {
	text, err := readICPCText(file)
	if err != nil {
		return spec, err
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if err = decoder.Decode(&spec); errors.Is(err, io.EOF) {
		err = errors.New("there is no <problem>")
	}
	if err != nil {
		line, column := decoder.InputPos()
		return spec, fmt.Errorf("%s:%d:%d: %.200s: mend it, or download the package again", file, line, column, filetree.Printable(err.Error()))
	}
	return spec, nil
}
