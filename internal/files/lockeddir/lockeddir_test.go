package lockeddir_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestSweepTakesOnlyFoldersWhoseOwnerIsGone(t *testing.T) {
	parent, outside := t.TempDir(), t.TempDir()
	create := func(prefix string) *lockeddir.Dir {
		dir, err := lockeddir.Make(parent, prefix)
		must(t, err)
		return dir
	}
	living, dead, otherKind := create("run-"), create("run-"), create("box-")
	// The death of a process closes its descriptors.
	must(t, dead.Handle.Close())
	must(t, otherKind.Handle.Close())
	must(t, os.Mkdir(filepath.Join(parent, "run-notes"), 0o700))
	must(t, os.Mkdir(filepath.Join(parent, "run-"+strings.Repeat("z", 16)), 0o700))
	must(t, os.WriteFile(filepath.Join(parent, "run-"+strings.Repeat("0", 16)), nil, 0o600))
	must(t, os.Symlink(outside, filepath.Join(parent, "run-"+strings.Repeat("1", 16))))

	var swept []string
	lockeddir.Sweep(parent, "run-", func(path string) error {
		swept = append(swept, path)
		return nil
	})
	if !slices.Equal(swept, []string{dead.Path}) {
		t.Errorf("swept %q, want only %s", swept, dead.Path)
	}
	if must(t, living.Remove()); exists(living.Path) {
		t.Error("a removed folder is still there")
	}
}

func TestAFolderIsPrivateAndSurvivesASweepAtItsBirth(t *testing.T) {
	parent := t.TempDir()
	var stop atomic.Bool
	var sweeper sync.WaitGroup
	sweeper.Go(func() {
		for !stop.Load() {
			lockeddir.Sweep(parent, "run-", lockeddir.RemoveAll)
		}
	})
	defer sweeper.Wait()
	defer stop.Store(true)
	for range 500 {
		dir, err := lockeddir.Make(parent, "run-")
		must(t, err)
		if info, err := os.Stat(dir.Path); err != nil || info.Mode().Perm() != 0o700 {
			t.Fatalf("a new folder is %v, %v", info, err)
		}
		must(t, dir.Remove())
	}
}

func TestRemoveAllOpensLockedFoldersAndFollowsNoLink(t *testing.T) {
	top, outside := filepath.Join(t.TempDir(), "top"), t.TempDir()
	inner, precious := filepath.Join(top, "a", "b"), filepath.Join(outside, "precious")
	must(t, os.MkdirAll(inner, 0o700))
	must(t, os.WriteFile(precious, nil, 0o600))
	must(t, os.Symlink(outside, filepath.Join(inner, "link")))
	for _, dir := range []string{inner, filepath.Dir(inner), top} {
		must(t, os.Chmod(dir, 0))
	}
	must(t, lockeddir.RemoveAll(top))
	if exists(top) || !exists(precious) {
		t.Errorf("the tree exists: %v; the file outside it exists: %v", exists(top), exists(precious))
	}
}
