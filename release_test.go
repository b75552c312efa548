package onlinejudge_test

import (
	"go/types"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/compat"
)

func TestReleasedGoAPIIsKept(t *testing.T) {
	var packages []*types.Package
	for _, dir := range []string{".", "judge", "problems", "sandbox"} {
		packages = append(packages, compat.Load(t, dir).Package)
	}
	lines := compat.API(packages...)
	for _, line := range lines {
		if strings.Contains(line, compat.Hidden) {
			t.Errorf("%s: this exposes a type that is not public, and so not guarded; export it or an alias of it", line)
		}
	}
	compat.CheckKept(t, "testdata/release/api.txt", lines)
}
