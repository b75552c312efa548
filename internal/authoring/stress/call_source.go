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

// CallSource varies the arguments of a problem's calls.
type CallSource struct {
	model *callargs.Model
	// tester runs the reference.
	tester Tester
	// withheld has the calls that must not be made, as [pyvalue.Call] writes them.
	withheld map[string]bool
	// mayReturnNone is set if a test expects None. Otherwise None means that the reference has no answer.
	mayReturnNone bool

	// near, unless empty, are the calls that most cases resemble.
	near []string
	// answers has the reference's value for each call that was tried, or nil if it has none.
	answers *answerCache
}

type answerCache struct {
	sync.Mutex
	byCall map[string][]byte
	size   int
}

// maxCached bounds the bytes in an answerCache.
const maxCached = 16 << 20

// FromCalls makes calls like those of the prepared tests, and leaves out those that the reference cannot answer.
// With onlyNew it also leaves out those of the hidden tests. It sets the tester to judge calls.
func FromCalls(tester *Tester, tests []judge.Test, onlyNew bool) (*CallSource, error) {
	tester.job.Tests = []judge.Test{{Name: "stress", Procedure: problems.Procedure{Call: true}}}
	s := &CallSource{tester: *tester, withheld: map[string]bool{}, answers: &answerCache{byCall: map[string][]byte{}}}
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
		// A call with files, or with a checker that the others lack, needs them.
		if len(test.Procedure.Files) == 0 &&
			reflect.DeepEqual(test.Procedure.CheckerOr(tester.job.Checker), tester.job.Checker) {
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

// Near returns a source whose cases mostly resemble the calls of the given tests, such as those that a program
// failed. It shares the reference's answers with s.
func (s *CallSource) Near(tests []judge.Test) *CallSource {
	near := *s
	near.near = nil
	for _, test := range tests {
		if test.Procedure.Call && test.Input.Data != nil {
			near.near = append(near.near, string(test.Input.Data))
		}
	}
	return &near
}

// Case implements [Source].
func (s *CallSource) Case(ctx context.Context, seed uint64, n int) (Case, error) {
	const tries, nearTries = 200, 20
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	for try := range tries {
		code := s.model.Generate(random)
		if len(s.near) > 0 && n%4 != 3 && try < nearTries {
			code = s.model.GenerateNear(random, s.near[(n-n/4)%len(s.near)])
		}
		if answer, err := s.answer(ctx, code); answer != nil || err != nil {
			return Case{Input: []byte(code + "\n"), answer: answer}, err
		}
	}
	return Case{}, ErrNoNewCall
}

// Shrink implements [Source].
func (s *CallSource) Shrink(ctx context.Context, failing Case, fails func([]byte) (bool, error)) error {
	return s.model.Shrink(string(failing.Input), func(code string) (bool, error) {
		if answer, err := s.answer(ctx, code); answer == nil {
			return false, err
		}
		return fails([]byte(code + "\n"))
	})
}

// answer returns the reference's value. That is nil if the call is withheld, or if the reference does not answer
// it in about the problem's time.
func (s *CallSource) answer(ctx context.Context, code string) ([]byte, error) {
	if call, ok := pyvalue.ParseCall(code); !ok || s.withheld[identity(call)] {
		return nil, nil
	}
	s.answers.Lock()
	answer, known := s.answers.byCall[code]
	s.answers.Unlock()
	if known {
		return answer, nil
	}
	brief, cancel := context.WithTimeout(ctx, s.tester.briefTime())
	defer cancel()
	answer, failure, err := s.tester.Answer(brief, []byte(code+"\n"))
	if err != nil && (ctx.Err() != nil || !errors.Is(brief.Err(), context.DeadlineExceeded)) {
		return nil, err
	}
	if err != nil || failure != nil || isNone(answer) && !s.mayReturnNone {
		answer = nil
	}
	s.answers.Lock()
	defer s.answers.Unlock()
	if s.answers.size < maxCached {
		s.answers.size += len(code) + len(answer)
		s.answers.byCall[code] = answer
	}
	return answer, nil
}
