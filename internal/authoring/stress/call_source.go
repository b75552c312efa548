package stress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/callargs"
	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ErrNoNewCall says that the given calls leave no room for another. It wraps [ErrCannotStress].
var ErrNoNewCall = fmt.Errorf("%w this problem: no new call can be made from its tests; "+
	"give it calls of one function with different literal arguments", ErrCannotStress)

// UsesCalls reports whether the inputs to search for are calls of functions. In a problem that has other tests
// too, a format takes precedence.
func UsesCalls(problem *problems.Problem) bool {
	calls := 0
	for _, test := range problem.Tests {
		if test.Procedure.Call {
			calls++
		}
	}
	return calls > 0 && (calls == len(problem.Tests) || problem.Format == nil)
}

// callSource varies the arguments of a problem's calls.
type callSource struct {
	model *callargs.Model
	// tester runs the reference.
	tester Tester
	// withheld has the calls that must not be made, as [pyvalue.Call] writes them.
	withheld map[string]bool
	// mayReturnNone is set if a test expects None. Otherwise None means that the reference has no answer.
	mayReturnNone bool

	mu       sync.Mutex
	answered map[string]bool
}

// maxAnswered bounds how many calls a callSource remembers.
const maxAnswered = 10_000

// FromCalls makes calls like those of the prepared tests, and leaves out those that the reference cannot answer.
// With onlyNew it also leaves out those of the hidden tests. It sets the tester to judge calls.
func FromCalls(tester *Tester, tests []judge.Test, onlyNew bool) (Source, error) {
	plain := problems.Procedure{Call: true}
	tester.job.Tests = []judge.Test{{Name: "stress", Procedure: plain}}
	s := &callSource{tester: *tester, withheld: map[string]bool{}, answered: map[string]bool{}}
	var codes []string
	for _, test := range tests {
		if !test.Procedure.Call {
			continue
		}
		input, err := tester.engine.Open(test.Input)
		if err != nil {
			return nil, err
		}
		code, err := io.ReadAll(input)
		if err != nil {
			return nil, err
		}
		if call, ok := pyvalue.ParseCall(string(code)); ok && onlyNew && !test.Sample {
			s.withheld[identity(call)] = true
		}
		if reflect.DeepEqual(test.Procedure, plain) { // A call with files or a checker of its own needs them.
			codes = append(codes, string(code))
			s.mayReturnNone = s.mayReturnNone || isNone(test.Answer.Data)
		}
	}
	if s.model = callargs.Learn(codes); s.model == nil {
		return nil, ErrNoNewCall
	}
	return s, nil
}

// identity is the same for calls that differ only in spelling, in the order of a set or a dict, or in passing a
// tuple for a list.
func identity(call pyvalue.Call) string {
	args := slices.Clone(call.Args)
	for i, arg := range args {
		if arg.Kind == pyvalue.Tuple {
			args[i] = pyvalue.Value{Kind: pyvalue.List, Items: arg.Items}
		}
	}
	return call.Pattern + pyvalue.Value{Kind: pyvalue.List, Items: args}.Key()
}

func isNone(answer []byte) bool { return strings.TrimSpace(string(answer)) == "None" }

func (s *callSource) Case(ctx context.Context, seed uint64, n int) (Case, error) {
	const tries = 200
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	for range tries {
		code := s.model.Generate(random)
		if ok, err := s.isUsable(ctx, code); ok || err != nil {
			return Case{Input: []byte(code + "\n")}, err
		}
	}
	return Case{}, ErrNoNewCall
}

func (s *callSource) Shrink(ctx context.Context, failing Case, fails func([]byte) (bool, error)) error {
	return s.model.Shrink(string(failing.Input), func(code string) (bool, error) {
		if ok, err := s.isUsable(ctx, code); !ok || err != nil {
			return false, err
		}
		return fails([]byte(code + "\n"))
	})
}

// isUsable reports whether the call may be made, and the reference answers it in about the problem's time.
func (s *callSource) isUsable(ctx context.Context, code string) (bool, error) {
	if call, ok := pyvalue.ParseCall(code); !ok || s.withheld[identity(call)] {
		return false, nil
	}
	s.mu.Lock()
	usable, known := s.answered[code]
	s.mu.Unlock()
	if known {
		return usable, nil
	}
	brief, cancel := context.WithTimeout(ctx, 2*s.tester.job.Limits.Time+time.Second)
	defer cancel()
	answer, failure, err := s.tester.Answer(brief, []byte(code+"\n"))
	if err != nil && (ctx.Err() != nil || !errors.Is(brief.Err(), context.DeadlineExceeded)) {
		return false, err
	}
	usable = err == nil && failure == nil && (s.mayReturnNone || !isNone(answer))
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.answered) < maxAnswered {
		s.answered[code] = usable
	}
	return usable, nil
}
