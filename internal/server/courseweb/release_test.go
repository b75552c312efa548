package courseweb

import (
	"reflect"
	"slices"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/testkit/compat"
)

func TestReleasedRoutesAreKept(t *testing.T) {
	var patterns []string
	for _, r := range new(Server).routes() {
		patterns = append(patterns, r.pattern)
	}
	compat.CheckKept(t, "testdata/release/routes.txt", patterns)
}

func TestReleasedAPIObjectsAreKept(t *testing.T) {
	compat.CheckKept(t, "testdata/release/json.txt", slices.Concat(
		compat.JSONFields("course", reflect.TypeFor[courseapi.Course]()),
		compat.JSONFields("failure", reflect.TypeFor[site.Failure]()),
		compat.JSONFields("hand-in", reflect.TypeFor[courseapi.HandIn]()),
		compat.JSONFields("receipt", reflect.TypeFor[courseapi.Receipt]()),
	))
}
