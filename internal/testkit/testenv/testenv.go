// Package testenv holds what tests need from the machine they run on.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Need skips the test unless every one of the programs is installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s, which is not installed", program)
		}
	}
}

// CacheDir returns a cache that all tests share and that outlives them, so that
// precompiled headers and libraries are built once. A test that depends on what
// the cache holds uses a temporary one.
func CacheDir(t testing.TB) string {
	t.Helper()
	base, err := os.UserCacheDir()
	if err != nil {
		return t.TempDir()
	}
	return filepath.Join(base, "judge-tests")
}
