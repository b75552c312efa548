// Package export writes a problem as a legacy ICPC package, for DOMjudge and Kattis.
//
// The package gives the verdicts that the problem does. What the format cannot
// express is refused by name if a verdict depends on it, and noted otherwise.
package export

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const mebibyte = 1 << 20

// Options adjust [Write].
type Options struct {
	// DOMjudge takes that judge's form where no form suits both it and Kattis.
	DOMjudge bool
	// Browser prints DOMjudge's statement as a PDF. If it is nil, that is written as HTML.
	Browser *chromium.Browser
}

// plan is a package before any of it is written.
type plan struct {
	Options
	engine  *judge.Engine
	problem *problems.Problem
	// job is a copy of asPrepared, whose tests and groups may be changed.
	job, asPrepared judge.Job

	files []file
	notes []string

	usesDefaultValidator bool
	// flags are the output validator's on every test. flagsDiffer means that some tests have more.
	flags       []string
	flagsDiffer bool
	// validatorScores means that the output validator gives the scores, and takesPointsFlag that its first flag
	// is the test's points.
	validatorScores, takesPointsFlag bool
	// inputFlags holds those of the input validator, by test. flagsAreOptional means that the samples
	// are valid without them.
	inputFlags       []string
	flagsAreOptional bool
	// acceptsPartial means that groups were changed to accept a submission that earns part of their points.
	acceptsPartial bool
}

// Write exports a problem, which the engine has prepared as job. The target is a zip that does not exist, or a
// folder that is empty or absent, and stays so after an error. The notes say what the package lacks, or what
// another judge may treat differently.
func Write(
	ctx context.Context, engine *judge.Engine, problem *problems.Problem, job judge.Job, target string, options Options,
) (notes []string, err error) {
	p := &plan{Options: options, engine: engine, problem: problem, job: job, asPrepared: job}
	p.job.Tests = slices.Clone(job.Tests)
	p.job.Groups = slices.Clone(job.Groups)
	withContext := func(step func(context.Context) error) func() error { return func() error { return step(ctx) } }
	for _, step := range []func() error{
		p.checkFeatures, withContext(p.checkInputs), p.addChecker, p.addInputValidators, p.addData,
		withContext(p.addSolutions), p.addIncludes, p.addHandouts, withContext(p.addStatements), p.addSettings,
	} {
		if err := step(); err != nil {
			return nil, fmt.Errorf("problem %s cannot be exported: %w", problem.ID, err)
		}
	}
	p.noteName(target)
	if isZip(target) {
		return p.notes, saveZip(ctx, target, p.files)
	}
	return p.notes, save(ctx, target, p.files)
}

// noteName notes a name that Kattis refuses. Both judges take the problem's id from it.
func (p *plan) noteName(target string) {
	full, err := filepath.Abs(target)
	name := filepath.Base(full)
	if isZip(target) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	if err == nil && !p.DOMjudge && !regexp.MustCompile(`^[a-z0-9]+$`).MatchString(name) {
		p.note("Kattis wants a package named in lower-case letters and digits alone, unlike %q", name)
	}
}

func (p *plan) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.notes, note) {
		p.notes = append(p.notes, note)
	}
}

func (p *plan) isScored() bool { return len(p.job.Groups) > 0 }

func (p *plan) addText(name, text string) {
	p.files = append(p.files,
		file{name: name, open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }})
}

// invalidError is an error in what the user asked for, not a failure of the judge.
type invalidError struct{ error }

func (r invalidError) Is(target error) bool { return target == judge.ErrInvalid }

func cannotExpress(format string, args ...any) error {
	return invalidError{errors.New("the legacy ICPC format cannot express " + fmt.Sprintf(format, args...))}
}

func (p *plan) addSettings() error {
	var b strings.Builder
	fmt.Fprintf(&b, "name: %s\n%s", quote(p.title()), p.creditLines())
	var types []string
	if p.isScored() {
		types = append(types, "scoring")
		b.WriteString("grading:\n  show_test_data_groups: true\n")
	}
	if p.job.Passes > 0 && p.job.Interactor != nil {
		types = append(types, "multi-pass")
	}
	if types != nil {
		fmt.Fprintf(&b, "type: %s\n", strings.Join(types, " "))
	}
	fmt.Fprintf(&b, "validation: %s\n", p.validation())
	flags, err := joinFlags(p.flags)
	if flags != "" && !p.flagsDiffer {
		fmt.Fprintf(&b, "validator_flags: %s\n", quote(flags))
	}
	limits, timing := p.job.Limits, p.problem.Timing
	if limits.Memory%mebibyte != 0 || limits.Output%mebibyte != 0 {
		p.note("the limits on memory and output are rounded up to whole MiB")
	}
	var largest int64
	for _, test := range p.job.Tests {
		largest = max(largest, test.Answer.Size)
	}
	fmt.Fprintf(&b, "limits:\n  memory: %d\n  output: %d\n  time_multiplier: %s\n  time_safety_margin: %s\n",
		wholeUnits(limits.Memory, mebibyte), wholeUnits(cmp.Or(limits.Output, 2*largest+16*mebibyte), mebibyte),
		number(cmp.Or(timing.Multiplier, 2)), number(cmp.Or(timing.Margin, 1.5)))
	for _, tool := range p.tools() {
		if tool.Time > time.Minute {
			fmt.Fprintf(&b, "  validation_time: %d\n", wholeUnits(int64(tool.Time), int64(time.Second)))
			break
		}
	}
	if p.job.Passes > 0 {
		fmt.Fprintf(&b, "  validation_passes: %d\n", p.job.Passes)
	}
	seconds := number(limits.Time.Seconds())
	p.note("DOMjudge takes the time limit of %s s from the package; Kattis derives its own from the accepted solutions",
		seconds)
	p.addText(".timelimit", seconds+"\n")
	p.addText("domjudge-problem.ini", "timelimit='"+seconds+"'\n"+p.contestKeys())
	p.addText("problem.yaml", b.String())
	return err
}

// contestKeys returns the lines of domjudge-problem.ini that place the problem in a contest.
func (p *plan) contestKeys() (lines string) {
	if label := p.problem.Label; label == safeName(label) {
		lines += "short-name='" + label + "'\n"
	} else if label != "" {
		p.note("the label %q is left out: set it in DOMjudge", label)
	}
	if p.problem.Color != "" {
		lines += "color='" + p.problem.Color + "'\n"
	}
	return lines
}

func (p *plan) title() string {
	return strings.Join(strings.Fields(cmp.Or(p.problem.Title, p.problem.ID)), " ")
}

func wholeUnits(amount, unit int64) int64 { return (amount + unit - 1) / unit }

// number formats a value without an exponent, which some YAML readers would take for text.
func number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// quote returns text as a YAML string. A JSON string is a valid one.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

func joinFlags(flags []string) (string, error) {
	for _, flag := range flags {
		if words := strings.Fields(flag); len(words) != 1 || words[0] != flag {
			return "", cannotExpress("the argument %.40q, as it splits arguments at white space: pass it another way",
				flag)
		}
	}
	return strings.Join(flags, " "), nil
}
