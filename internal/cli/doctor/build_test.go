package doctor

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
)

func TestInstalledBuildToolsWork(t *testing.T) {
	testenv.Need(t, "gcc", "make", "valgrind")
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	for _, check := range tryBuildTools(t.Context(), engine) {
		if check.Status != Works {
			t.Errorf("got %+v", check)
		}
	}
}
