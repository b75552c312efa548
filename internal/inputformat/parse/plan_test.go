package parse

import "testing"

func TestThePlanPutsEachRuleOnTheVariableThatDecidesIt(t *testing.T) {
	f, err := File("f.yaml", []byte(`format:
- line: {a: 2..9, b: 1..3*a}
- require: a != b
- {repeat: a, of: [line: {n: 1..5}]}
- require: sum(n) <= 20`))
	if err != nil {
		t.Fatal(err)
	}
	a := f.Vars[0]
	b := f.Vars[1]
	n := f.Vars[len(f.Vars)-1]
	if b.Least != 1 || b.Most != 27 {
		t.Errorf("b is estimated as %d..%d", b.Least, b.Most)
	}
	if len(b.Conditions) != 1 || b.Conditions[0].Text != "a != b" {
		t.Errorf("b has the conditions %v", b.Conditions)
	}
	if len(a.Chains) == 0 || len(b.Chains) != 0 {
		t.Error("a, and not b, should count as a length")
	}
	if len(n.Budgets) != 1 {
		t.Errorf("n has %d budgets", len(n.Budgets))
	}
}
