package stress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
)

const (
	// fewTests is the number of tests up to which their ranges say little of the problem's.
	fewTests = 2
	// casesBeforeGuessing is how many cases keep within the tests' ranges before others join them.
	casesBeforeGuessing = 100
	// maxMutated bounds the bytes of the tests that are mutated.
	maxMutated = 64 << 10
	// mutationTries is how many mutations are tried for one that fits the format.
	mutationTries = 20
)

// Audience says who will see the inputs of a [TestSource], which decides how bold they may be.
type Audience int

// The audiences.
const (
	// ForReading lets inputs go past the ranges of a few tests, as the report says what was assumed.
	ForReading Audience = iota
	// ForSaving keeps to the tests' ranges, unless a validator allows more.
	ForSaving
	// ForStudents is as ForSaving, and mutates no hidden test.
	ForStudents
)

// TestSource makes inputs from the problem's tests alone. It draws them from an inferred format, and mutates the
// tests.
type TestSource struct {
	// Examples are the tests, shortest first.
	Examples []Example
	// Validated says that a validator checks each input, its layout included.
	Validated bool

	// noLayout, unless nil, says why no format was inferred.
	noLayout error
	// formats has the strictest first. Each has its source in drawing.
	formats []*inputformat.Inferred
	drawing []Source
	bases   []text
}

// NewSource makes inputs from the rules' format, or else returns a [*TestSource]. It sets the tester to leave out
// the inputs that turn out to be illegal.
func NewSource(ctx context.Context, tester *Tester, rules *validate.Rules, audience Audience) (Source, error) {
	tester.Check = rules.Refusal
	tester.Filters = true
	if rules.Format != nil {
		return FromFormat(rules.Format), nil
	}
	source, err := fromTests(ctx, tester, rules, audience)
	if err != nil {
		return nil, err
	}
	return source, nil
}

// fromTests learns from those of the problem's tests that the rules include.
func fromTests(ctx context.Context, tester *Tester, rules *validate.Rules, audience Audience) (*TestSource, error) {
	examples, err := ReadExamples(ctx, tester.engine, tester.problem, IncludedTests(tester.problem, rules))
	if err != nil {
		return nil, err
	}
	if len(examples) == 0 && translateCTD(tester.problem, nil) == nil {
		return nil, fmt.Errorf("%w %s: %w: there is no test to learn from; add one, or use --format FILE or "+
			"--generator FILE", ErrCannotStress, tester.problem.ID, inputformat.ErrNoLayout)
	}
	s := &TestSource{Examples: examples}
	if s.Validated, err = rules.ChecksLayout(ctx); err != nil {
		return nil, err
	}
	tester.guesses = &guesses{areValidated: s.Validated}
	if !s.Validated {
		if err := tester.checkSpacingIsFree(ctx, examples); err != nil {
			return nil, err
		}
	}
	if err := s.inferFormats(ctx, tester, rules, audience); err != nil {
		return nil, err
	}
	if err := s.chooseBases(tester, audience); err != nil {
		return nil, err
	}
	if len(s.formats) == 0 && (len(s.bases) == 0 || !s.Validated && audience != ForReading) {
		return nil, fmt.Errorf("%w %s: %w; give it a format or a validator, or use --generator FILE",
			ErrCannotStress, tester.problem.ID, s.noLayout)
	}
	return s, nil
}

func (s *TestSource) inferFormats(ctx context.Context, tester *Tester, rules *validate.Rules, audience Audience) error {
	strict, err := InferFormat(ctx, tester.engine, tester.problem, s.Examples, rules)
	if errors.Is(err, inputformat.ErrNoLayout) {
		s.noLayout = err
		return nil
	}
	if err != nil {
		return err
	}
	s.add(strict)
	if s.Validated || audience != ForReading || len(s.Examples) > fewTests {
		return nil
	}
	inputs, err := readInputs(tester.engine, s.Examples, maxInferredFrom)
	if err != nil {
		return err
	}
	wider, err := inputformat.Infer(inputs, inputformat.InferOptions{Guess: true})
	if err == nil && wider.Text != strict.Text {
		s.add(wider)
	}
	return err
}

func (s *TestSource) add(format *inputformat.Inferred) {
	s.formats = append(s.formats, format)
	s.drawing = append(s.drawing, FromFormat(format.Format))
}

// chooseBases picks the tests to mutate.
func (s *TestSource) chooseBases(tester *Tester, audience Audience) error {
	examples := slices.DeleteFunc(slices.Clone(s.Examples), func(e Example) bool {
		return audience == ForStudents && !e.Sample || e.Input.Size == 0
	})
	inputs, err := readInputs(tester.engine, examples, maxMutated)
	for _, input := range inputs {
		s.bases = append(s.bases, splitText(input))
	}
	return err
}

// Case implements [Source]. One case in three is a mutated test.
func (s *TestSource) Case(ctx context.Context, seed uint64, n int) (Case, error) {
	random := rand.New(rand.NewPCG(^seed, uint64(n)))
	if len(s.formats) == 0 {
		return Case{Input: mutate(random, s.bases, !s.Validated)}, nil
	}
	format := 0
	if n >= casesBeforeGuessing {
		format = random.IntN(len(s.formats))
	}
	if n%3 == 2 && len(s.bases) > 0 {
		for range mutationTries {
			input := mutate(random, s.bases, false)
			// A validator may allow what the format does not.
			if fits(s.formats[format], input) || s.Validated && n%12 == 11 {
				return Case{Input: input}, nil
			}
		}
	}
	c, err := s.drawing[format].Case(ctx, seed, n)
	if err != nil && len(s.bases) > 0 {
		// Some sizes may be too small for an inferred rule. A test is a safe stand-in.
		return Case{Input: s.bases[0].bytes()}, nil
	}
	return c, err
}

// Shrink implements [Source]. With no validator, it keeps to the strictest format that the input fits.
func (s *TestSource) Shrink(_ context.Context, failing Case, fails func([]byte) (bool, error)) (err error) {
	best := failing.Input
	if tidy := splitText(best).bytes(); s.formatOf(best) == nil && s.formatOf(tidy) != nil {
		best = bytes.TrimRight(tidy, "\n")
		best = append(best, '\n')
	}
	if format := s.formatOf(best); format != nil {
		best, err = format.Shrink(best, fails)
	}
	if err != nil || !s.Validated {
		return err
	}
	return shrinkText(best, fails)
}

func (s *TestSource) formatOf(input []byte) *inputformat.Inferred {
	for _, format := range s.formats {
		if fits(format, input) {
			return format
		}
	}
	return nil
}

// Assumptions lists what was taken to be legal in making the failing input, or for nil any case. It returns nil
// only if nothing was: the input is a test, or a validator has accepted it.
func (s *TestSource) Assumptions(f *Failure) []string {
	switch {
	case s.Validated || f != nil && f.Example != "":
		return nil
	case len(s.formats) == 0:
		return []string{"values may change places, within a test and between tests"}
	}
	format := s.formats[len(s.formats)-1]
	if f != nil {
		format = cmp.Or(s.formatOf(f.Input), format)
	}
	return append([]string{}, format.Assumptions...)
}

// Fingerprint changes whenever the cases could.
func (s *TestSource) Fingerprint() (text string) {
	for _, format := range s.formats {
		text += format.Text
	}
	return fmt.Sprint(text, s.Validated, s.bases)
}
