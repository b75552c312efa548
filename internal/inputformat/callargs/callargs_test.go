package callargs

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

func ints(v pyvalue.Value) (numbers []int64) {
	for _, item := range v.Items {
		numbers = append(numbers, item.Int.Int64())
	}
	return numbers
}

// eachCall passes check the arguments of many generated calls, and of all that shrinking them offers.
func eachCall(t *testing.T, given []string, check func(args []pyvalue.Value) bool) {
	t.Helper()
	m, random, seen := Learn(given), rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	visit := func(code string) (bool, error) {
		seen[code] = true
		if call, ok := pyvalue.ParseCall(code); !ok || !check(call.Args) {
			t.Fatalf("%s is unlike %q", code, given)
		}
		return random.IntN(2) == 0, nil
	}
	for range 100 {
		code := m.Generate(random)
		_, _ = visit(code)
		if err := m.Shrink(code, visit); err != nil {
			t.Fatal(err)
		}
	}
	if len(seen) < 30 {
		t.Errorf("only %d calls were made from %q", len(seen), given)
	}
}

func TestNewCallsKeepWhatTheGivenOnesShare(t *testing.T) {
	eachCall(t, []string{"f([1, 4, 9], 3)", "f([2, 3, 5, 7, 20], 1)", "f([6], 1)"}, func(args []pyvalue.Value) bool {
		xs, k := ints(args[0]), args[1].Int.Int64()
		return args[0].Kind == pyvalue.List && 1 <= k && k <= int64(len(xs)) && slices.IsSorted(xs) &&
			xs[0] >= 1 && xs[len(xs)-1] <= 20 && len(slices.Compact(slices.Clone(xs))) == len(xs)
	})
	eachCall(t, []string{"f(3, [5, 3, 3])", "f(8, [1, 8])"}, func(args []pyvalue.Value) bool {
		return slices.Contains(ints(args[1]), args[0].Int.Int64())
	})
	eachCall(t, []string{"f([1, 5, 2], [4.5, 0.5, 6.0])", "f([7], [2.0])"}, func(args []pyvalue.Value) bool {
		return len(args[0].Items) == len(args[1].Items) && args[1].Items[0].Kind == pyvalue.Float
	})
	eachCall(t, []string{"f([[1, 2], [4, 3]])", "f([[1, 0, 5], [9, 2, 2], [3, 3, 1]])"}, func(args []pyvalue.Value) bool {
		rows := args[0].Items
		return !slices.ContainsFunc(rows, func(row pyvalue.Value) bool { return len(row.Items) != len(rows) })
	})
	birthdays := regexp.MustCompile(`^\{(?:'(?:ann|bob)': \('(?:May|June)', \d+\)(?:, )?)+\}$`)
	eachCall(t, []string{"f({'ann': ('May', 3), 'bob': ('May', 30)})", "f({'ann': ('June', 9)})"},
		func(args []pyvalue.Value) bool { return birthdays.MatchString(args[0].String()) })
	text := regexp.MustCompile(`^[a-z]+(?: [a-z]+)*$`)
	eachCall(t, []string{"f('never odd or even')", "f('abc')"},
		func(args []pyvalue.Value) bool { return text.MatchString(args[0].Text) })
}

func TestOddArgumentsAreVariedIntoValidCalls(t *testing.T) {
	eachCall(t, []string{
		"f({1: [2]}, {3, (4, 5)}, None, inf, '', b'a')", "f([(1, 2, 3), 'x', []], {}, True, nan, 'é', b'\\xff')",
		"f((), [[[]]], 0x1" + strings.Repeat("0", 300) + ", -0.0, 'ab c', b'')",
	}, func(args []pyvalue.Value) bool { return len(args) == 6 })
}

func TestShrinkingKeepsTheCause(t *testing.T) {
	smallest := "f([40, 17, 3, 17, 25, 0, 9])"
	err := Learn([]string{smallest, "f([])"}).Shrink(smallest, func(code string) (bool, error) {
		call, _ := pyvalue.ParseCall(code)
		hasRepeat := !hasDistinctItems(call.Args[0])
		if hasRepeat {
			smallest = code
		}
		return hasRepeat, nil
	})
	if err != nil || smallest != "f([0, 0])" {
		t.Errorf("got %s, %v", smallest, err)
	}
}

func TestCodeThatIsNoPlainCallIsNotVaried(t *testing.T) {
	if Learn([]string{"f()", "f(TABLE)", "s = Stack(1); s.pop()", "f(lambda x: 1, 2)"}) != nil {
		t.Error("there is a model")
	}
}
