package strengthen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/authoring/strengthen/mutate"
	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

type state int

const (
	untested state = iota
	// slow has run out of a shortened time limit, and failed no test.
	slow
	uncompiled
	killed
	survived
	exposed
	// undecided is one on which the judge failed.
	undecided
)

// cost is a language's rough price. It is fixed, as measured times would make
// the result depend on the machine.
type cost struct {
	// compile is in milliseconds, and start in runs of a native program.
	compile, start int
}

func costOf(language string) cost {
	if known, ok := map[string]cost{
		"c": {70, 1}, "cpp": {600, 1}, "go": {150, 1}, "rust": {500, 1}, "haskell": {1000, 1},
		"java": {500, 20}, "kotlin": {5000, 20}, "csharp": {400, 20}, "executable": {0, 1},
	}[language]; ok {
		return known
	}
	return cost{200, 20}
}

// solution is one of the problem's own programs, which passes its tests.
type solution struct {
	program   problems.Program
	language  string
	testTimes testTimes
}

// candidate is a program that may be wrong.
type candidate struct {
	// original is nil for a submission.
	original *solution
	// baseline, unless nil, is the solution whose partial scores it must reach.
	baseline *solution
	// program is a mutant's original until applyMutation is called.
	program   problems.Program
	file      int
	source    *mutate.File
	edit      mutate.Edit
	cost      cost
	testTimes testTimes

	state state
	err   error
	// failedTests holds the key of each of the problem's tests that it is known to fail.
	failedTests map[string]bool
	// unsteady has failed on an input, and not done so every time.
	unsteady   bool
	nearMisses int
	// seen counts the witnesses that it has met, drawn the generated inputs, and tried those that were usable.
	seen, drawn, tried int
	// firstFailure and notes are kept until [run.makeWitness] handles them.
	firstFailure *firstFailure
	notes        notes
	// Once it is exposed, failedOn holds the inputs on which it has failed, and failures those on which that is
	// proven.
	failedOn map[*testCase]bool
	failures map[*testCase]judge.TestResult
}

// isOpen reports whether the candidate passes the tests, and an input may still expose it.
func (s *candidate) isOpen() bool { return s.state == survived && !s.unsteady }

// applyMutation makes the mutant's own text, and reports whether that may compile.
func (s *candidate) applyMutation() bool {
	text, ok := s.source.Apply(s.edit)
	s.program.Files = slices.Clone(s.program.Files)
	s.program.Files[s.file].Data = []byte(text)
	return ok
}

// listCandidates judges the solutions, and lists the candidates.
func (r *run) listCandidates(ctx context.Context) error {
	if err := r.judgeSolutions(ctx); err != nil {
		return err
	}
	for _, program := range r.Submissions {
		language, err := r.Engine.Identify(program)
		if err == nil {
			err = r.Engine.Installed(language)
		}
		if err != nil {
			r.notes.skip(program.Name, err.Error())
			continue
		}
		submission := &candidate{program: program, cost: costOf(language), failedTests: map[string]bool{}}
		if len(r.solutions) > 0 {
			submission.baseline = r.solutions[0]
		}
		r.candidates = append(r.candidates, submission)
	}
	if r.Submissions == nil {
		r.candidates = r.mutants()
	}
	if len(r.candidates) == 0 {
		what := "it has no solution that passes its tests and can be mutated; " +
			"name one in Go, C, C++, Java or Python with --reference"
		if r.Submissions != nil {
			what = "none of the submissions can be judged"
		}
		return fmt.Errorf("%w %s: %s", ErrCannotStrengthen, r.Problem.ID,
			strings.Join(append([]string{what}, r.notes.list()...), "\n"))
	}
	return nil
}

func (r *run) judgeSolutions(ctx context.Context) error {
	programs := stress.Accepted(r.Problem)
	solutions := make([]*solution, len(programs))
	failures := make([]judge.TestResult, len(programs))
	errs := make([]error, len(programs))
	var fatal error
	inOrder(ctx, r.Engine.Jobs(), len(programs), func(i int) {
		s := &solution{program: programs[i]}
		s.language, errs[i] = r.Engine.Identify(s.program)
		if errs[i] == nil {
			s.testTimes, failures[i], errs[i] = r.runner.measureSolution(ctx, s.program)
		}
		solutions[i] = s
	}, func(i int) {
		switch name, err := programs[i].Name, errs[i]; {
		case errors.Is(err, judge.ErrNoToolchain) || errors.Is(err, judge.ErrInvalid):
			r.notes.skip(name, err.Error())
		case err != nil:
			fatal = cmp.Or(fatal, err)
		case i == 0 && r.Problem.Reference != nil &&
			(failures[i].Verdict == problems.WA || failures[i].Verdict == problems.RTE):
			fatal = fmt.Errorf(
				`%w %s: the reference %s gets %s on test %s; mend that first, with "judge verify"`,
				ErrCannotStrengthen, r.Problem.ID, name, failures[i].Verdict, failures[i].Name)
		case failures[i].Verdict == problems.CE:
			r.notes.skip(name, "it does not compile")
		case solutions[i].testTimes == nil:
			r.notes.skip(name, fmt.Sprintf("it gets %s on test %s", failures[i].Verdict, failures[i].Name))
		default:
			r.solutions = append(r.solutions, solutions[i])
		}
	})
	return fatal
}

// mutants lists the mutants so that any prefix is a fair sample: each solution gets a similar share of the time,
// and the kinds of bug are interleaved.
func (r *run) mutants() (all []*candidate) {
	random := rand.New(rand.NewPCG(r.Seed, 0))
	priority := map[*candidate]float64{}
	byPriority := func(a, b *candidate) int { return cmp.Compare(priority[a], priority[b]) }
	for _, original := range r.solutions {
		own := r.mutantsOf(original)
		if len(own) == 0 {
			r.notes.skip(original.program.Name, "found nothing to mutate in this "+original.language+" program")
		}
		byKind := map[mutate.Kind][]*candidate{}
		for _, s := range own {
			byKind[s.edit.Kind] = append(byKind[s.edit.Kind], s)
		}
		for _, kind := range slices.Sorted(maps.Keys(byKind)) {
			for i, place := range random.Perm(len(byKind[kind])) {
				priority[byKind[kind][i]] = (float64(place) + random.Float64()) / float64(len(byKind[kind]))
			}
		}
		slices.SortStableFunc(own, byPriority)
		for i, s := range own {
			priority[s] = float64((i + 1) * s.cost.compile)
		}
		all = append(all, own...)
	}
	slices.SortStableFunc(all, byPriority)
	return all
}

func (r *run) mutantsOf(original *solution) (mutants []*candidate) {
	var extensions []string
	for _, language := range r.Engine.Languages() {
		if language.ID == original.language {
			extensions = language.Extensions
		}
	}
	program := original.program
	program.Language = original.language
	for i, file := range program.Files {
		if !slices.Contains(extensions, strings.ToLower(path.Ext(file.Name))) {
			continue
		}
		// Bytes in an older encoding stay as they are, for the engine to decode as it did the original's.
		if text, from, err := textenc.Decode(file.Data, ""); err == nil && strings.HasPrefix(from, "UTF-") {
			file.Data = text
		}
		source := mutate.Read(file.Name, string(file.Data))
		for _, edit := range source.Edits {
			mutants = append(mutants, &candidate{
				original: original, baseline: original, program: program, file: i, source: source, edit: edit,
				cost: costOf(original.language), testTimes: original.testTimes, failedTests: map[string]bool{},
			})
		}
	}
	return mutants
}
