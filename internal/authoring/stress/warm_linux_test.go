package stress

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// python is a program that reads n from its arguments or its input, and prints the expression. In that, warm says
// whether the run is forked.
func python(name, expression string) problems.Program {
	source := "import os, sys\nn = int(sys.argv[1] if sys.argv[1:] else input())\n" +
		"warm = os.getpid() != os.getpgid(0)\nprint(" + expression + ")\n"
	return problems.Program{Name: name, Files: []problems.File{{Name: name, Data: []byte(source)}}}
}

func TestOnlyColdRunsDecideAFailure(t *testing.T) {
	testenv.Need(t, "python3")
	// With seed 0, case n gets n. Case 4 is the first whose warm runs are not compared with cold ones.
	const differs = "-1 if warm and n == 4 else n"
	for name, test := range map[string]struct{ generator, reference, candidate, want string }{
		"the generator differs": {differs, "n", "abs(n)", ""},
		"the reference differs": {"n", differs, "n", ""},
		"the candidate differs": {"n", "n", differs, ""},
		"a real failure":        {"n", "n", "n + (n == 4)", "4\n"},
	} {
		t.Run(name, func(t *testing.T) {
			search := newSearch(t, "", "")
			search.Tester.reference = new(python("reference.py", test.reference))
			search.Tester.Candidates = []Candidate{{Program: python("candidate.py", test.candidate+" + 0")}}
			generator, err := NewGenerator(search.Tester.engine, python("gen.py", test.generator+" - 0"), "{seed}")
			must(t, err)
			search.Source = generator
			search.Seed = 0
			search.Runs = 6
			search.Workers = 1
			result, err := search.Run(t.Context())
			must(t, err)
			f := result.Failure
			if (f == nil) != (test.want == "") || f != nil && (f.Kind != Wrong || string(f.Answer) != test.want) {
				t.Errorf("got %+v, want a wrong answer only for %q", f, test.want)
			}
		})
	}
}
