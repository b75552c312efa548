// Package problems holds the model of a problem and loads it from disk.
//
// Every source format loads into the same [Problem]. A loaded Problem is valid,
// and callers treat it as immutable. Nothing here runs a program: generated
// inputs and missing answers are filled in by package judge.
package problems

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Problem is everything needed to judge a submission.
type Problem struct {
	ID    string
	Title string
	// Label is the problem's name on a scoreboard, such as A. Color is its colour as #rrggbb, and ColorName that
	// colour in words. Each is empty unless a contest's list of problems gives it.
	Label, Color, ColorName string
	// Statement is text in StatementFormat, with the files that it inputs; empty when the problem has none.
	Statement       string
	StatementFormat StatementFormat
	// StatementPDF, unless nil, yields the bytes of the statement as a PDF.
	StatementPDF Data
	// Figures are the images that the statement mentions, by their path from its folder.
	// Each yields its bytes unchanged, and may be a PDF or EPS file.
	Figures map[string]Data
	// StatementLanguage is the language of Statement, as in [Statement].
	StatementLanguage string
	// Translations are the statements in the other languages. See [Problem.StatementIn].
	Translations    []Statement
	statementSource statementSource
	// Dir is the folder on disk that holds the problem; empty for an embedded one.
	Dir string
	// Limits has no Time when the problem leaves that to Timing.
	Limits  Limits
	Timing  Timing
	Checker Checker
	// Interactor, if set, talks with the submission in place of the input, and gives the verdict.
	Interactor *Tool
	// Passes is the most times that a submission is run on one test of a multi-pass problem, and 0 in any other.
	// The checker or the interactor writes the input of each pass after the first.
	Passes int
	// OutputOnly says that a submission is the tests' outputs, and not a program.
	OutputOnly bool
	// IO names the files that hold the input and the output, if the standard streams do not.
	IO IO
	// Validators must each accept every input.
	Validators []Tool
	// Format, if set, describes the input, and must accept every one.
	Format Format
	// Include holds files that are added to each submission; see [Program].
	Include map[string][]File
	// Flags and Build say how submissions, solutions and the reference are compiled; see [Program].
	Flags map[string][]string
	Build *Build
	// Languages choose the Python, and give some languages more time.
	Languages LanguageRules
	// Forbid lists names that a submission's code may not have. One that does gets CE.
	Forbid []string
	// Groups are nil unless the problem is scored by them; see [Group].
	Groups []Group
	// Reference computes missing answers. It is nil when the problem has none.
	Reference *Program
	Tests     []Test
	// Examples are samples for contestants to read, beside the tests that are marked as samples.
	Examples []Example
	// Attachments are files for contestants to download, by a relative name. Each yields its bytes unchanged.
	Attachments map[string]Data
	// Suites are the sets of unit tests that Tests name.
	Suites []Suite
	// Solutions are programs whose verdict is known in advance.
	Solutions []Solution
	Credits   Credits
	// UngeneratedTests is how many secret tests, at least, a package's generators describe beyond those that it has.
	UngeneratedTests int
	// Warnings name what was ignored or found lacking while loading.
	Warnings []string
}

// Credits say whose a problem is, as its ICPC package does. Each may be empty, and none changes a verdict.
type Credits struct {
	UUID, Author, Source, SourceURL, License, RightsOwner, Keywords string
}

// StatementFormat is the markup of a statement.
type StatementFormat string

// The formats of a statement.
const (
	// Markdown includes plain text.
	Markdown StatementFormat = ""
	// LaTeX is the body of a document, without a preamble.
	LaTeX StatementFormat = "latex"
)

// Blank returns a problem with the default limits and checker, and nothing else yet.
func Blank(id string) *Problem {
	return &Problem{ID: id, Title: id, Limits: defaultLimits, Checker: Checker{Kind: Tokens}}
}

// Limits bound one run of a submission.
type Limits struct {
	// Time is CPU time, summed over all threads and processes.
	Time time.Duration `json:"time_ns"`
	// Memory is resident memory in bytes.
	Memory int64 `json:"memory_bytes"`
	// Output caps standard output in bytes. At zero the cap follows the answer's size.
	Output int64 `json:"output_bytes,omitempty"`
	// TotalOutput makes standard error, and the files written in the working folder, count towards Output.
	TotalOutput bool `json:"total_output,omitempty"`
	// ReadOnly forbids writing files in the working folder.
	ReadOnly bool `json:"read_only,omitempty"`
}

// Validate returns an error if a limit is out of range.
func (l Limits) Validate() error {
	const maxTime, minMemory, maxSize = 24 * time.Hour, 1 << 20, 1 << 40
	switch {
	case l.Time < time.Millisecond || l.Time > maxTime:
		return fmt.Errorf("the time limit is %s: give one from 1 ms to 24 h", l.Time)
	case l.Memory < minMemory || l.Memory > maxSize:
		return fmt.Errorf("the memory limit is %s: give one from 1 MiB to 1024 GiB", units.FormatSize(l.Memory))
	case l.Output < 0 || l.Output > maxSize:
		return fmt.Errorf("the output limit is %s: give one up to 1024 GiB", units.FormatSize(l.Output))
	}
	return nil
}

// Timing relates the time limit to the solutions. Zero fields mean 2, 1.5 and 100 ms.
type Timing struct {
	// Multiplier is the least ratio of the limit to the slowest solution that sets it.
	Multiplier float64
	// Margin is the least ratio of a solution that should be too slow to the limit.
	Margin float64
	// Resolution is what the limit is a multiple of.
	Resolution time.Duration
}

// Limit returns the lowest time limit that Timing allows, given the time of the slowest solution.
func (t Timing) Limit(slowest time.Duration) time.Duration {
	step := cmp.Or(t.Resolution, 100*time.Millisecond)
	steps := math.Ceil(float64(slowest) * cmp.Or(t.Multiplier, 2) / float64(step))
	return step * time.Duration(max(steps, 1))
}

// Test is one input and its answer.
type Test struct {
	// Name is unique within the problem.
	Name string
	// Sample marks a test that contestants may see.
	Sample bool
	// Input is nil exactly when Generator is set.
	Input     Data
	Generator *Command
	// Answer is nil when the reference computes it.
	Answer Data
	// Group names one of the problem's groups, if it has any.
	Group string
	// Points and FailPoints are what passing and failing score, in a problem with groups.
	Points, FailPoints float64
	// Weight is the test's size relative to the others; nil counts as 1. Without groups, tests share the score by
	// weight. So do those of a [Sum] group in which any test has a Weight, and their Points are then not used.
	Weight *float64
	// CaseWeights override Weight for some cases of a [Suite], by name.
	CaseWeights map[string]float64
	// CheckerArgs follow the Args of the checker and of the interactor.
	CheckerArgs []string
	// Validators, unless nil, replace the problem's for this input.
	Validators []Tool
	Procedure  Procedure
	Feedback   Feedback
}

// Data is test data that is read on demand.
type Data interface {
	// Open yields the data as if it had been saved cleanly. See [Checker.Clean].
	Open() (io.ReadCloser, error)
}

// Command is a program with its arguments.
type Command struct {
	Program Program  `json:"program"`
	Args    []string `json:"args,omitempty"`
	// Files start out in the working folder of an input validator.
	Files []TestFile `json:"files,omitempty"`
}
