package expr

import (
	"slices"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

func TestAConditionKnowsItsVariablesAndItsGap(t *testing.T) {
	for source, want := range map[string]float64{"2*n == 14": 0, "n <= 3": 4, "n < 7": 1, "n > 20 or n == 9": 2} {
		format := &model.Format{Root: &model.Block{}}
		scope := Scope{Format: format, Block: format.Root}
		n, err := scope.declare("n")
		if err != nil {
			t.Fatal(err)
		}
		var doc struct {
			Test strictyaml.Node `yaml:"test"`
		}
		if err := strictyaml.Unmarshal("f.yaml", []byte("test: "+source), &doc); err != nil {
			t.Fatal(err)
		}
		test, err := scope.ParseExpr(doc.Test, model.Boolean)
		if err != nil {
			t.Fatal(err)
		}
		env := format.NewEnv(100)
		env.Vars[n.ID].N = 7
		if got := test.Gap(&env); got != want || !slices.Equal(test.Vars, []*model.Variable{n}) {
			t.Errorf("%s has the gap %g and %d variables, want %g and 1", source, got, len(test.Vars), want)
		}
	}
}
