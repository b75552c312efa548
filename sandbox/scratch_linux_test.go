package sandbox

import (
	"os"
	"testing"
)

// shell runs a script in a working folder that starts with the 600-byte file given/old.
func shell(t *testing.T, script string) Spec {
	spec := act("exit", 0)
	spec.Args = []string{"/bin/sh", "-c", script}
	spec.Env = []string{"PATH=/usr/bin:/bin"}
	spec.CopyIn = t.TempDir()
	publicFile(t, spec.CopyIn, "given/old", string(make([]byte, 600)))
	return spec
}

func TestTotalOutputAddsUpBothStreamsAndChangedFiles(t *testing.T) {
	const half = "head -c 500 /dev/zero"
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		for script, want := range map[string]Limit{
			half + "; " + half + " >&2":              "",
			half + "; " + half + " >new":             "",
			half + "; " + half + " >&2; echo":        OutputLimit,
			half + "; " + half + " >new; echo >&2":   OutputLimit,
			half + "; echo >>given/old":              OutputLimit,
			"while :; do echo endless >&2; done":     OutputLimit,
			half + "; rm given/old; " + half + " >a": "",
		} {
			spec := shell(t, script)
			spec.Limits.Output = 1000
			spec.Limits.TotalOutput = true
			if got := finish(t, pool, spec); got.Exceeded != want || want == "" && !got.OK() {
				t.Errorf("%s: got %+v, want the limit %q", script, got, want)
			}
		}
	})
}

func TestAReadOnlyRunReadsItsFilesAndChangesNone(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		binds := pool.Host().Level != None || os.Getuid() != 0 // Root is not held by a file's mode.
		for _, script := range []string{"echo >new", "echo >>given/old", "rm -f given/old", "mkdir given/new"} {
			spec := shell(t, "cat given/old || exit 0; "+script)
			spec.Limits.ReadOnly = true
			if got := finish(t, pool, spec); binds && got.OK() {
				t.Errorf("%s: the read failed, or the change was allowed: %+v", script, got)
			}
			succeed(t, pool, shell(t, script))
		}
	})
}
