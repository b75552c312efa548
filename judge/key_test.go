package judge_test

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
)

func TestAKeyCoversWhatDecidesARun(t *testing.T) {
	one, two := judge.NewBlob([]byte("1")), judge.NewBlob([]byte("2"))
	base := judge.Test{Name: "a", Input: one, Answer: two, CheckerArgs: []string{"x", "y"}}
	for name, c := range map[string]struct {
		change func(*judge.Test)
		same   bool
	}{
		"name":      {func(test *judge.Test) { test.Name = "b" }, true},
		"group":     {func(test *judge.Test) { test.Group = "g" }, true},
		"points":    {func(test *judge.Test) { test.Points = 3 }, true},
		"input":     {func(test *judge.Test) { test.Input = two }, false},
		"answer":    {func(test *judge.Test) { test.Answer = one }, false},
		"procedure": {func(test *judge.Test) { test.Procedure.Args = []string{"x"} }, false},
		"arguments": {func(test *judge.Test) { test.CheckerArgs = []string{"x y"} }, false},
	} {
		changed := base
		c.change(&changed)
		if same := changed.Key() == base.Key(); same != c.same {
			t.Errorf("after a change of the %s the keys are %s and %s", name, base.Key(), changed.Key())
		}
	}
}
