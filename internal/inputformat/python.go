package inputformat

import (
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/python"
)

// Python returns a validator in Python 3 that needs only the standard library. It exits with 42 for the inputs that
// [Format.Validate] accepts, and else with 43. Its argument, if any, picks one of the variants in place of f.
// The caveats name the expressions on which it may disagree.
func (f *Format) Python(variants map[string]*Format) (source string, caveats []string, err error) {
	models := map[string]*model.Format{"": f.model}
	for name, variant := range variants {
		models[name] = variant.model
	}
	return python.Validator(models)
}
