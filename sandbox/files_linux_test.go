package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// contents maps each file beneath dir to its text, or to its type if it is not regular.
func contents(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		found[path] = entry.Type().String()
		if entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, path))
			found[path] = string(data)
		}
		return err
	}))
	return found
}

func checkContents(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestFilesAreCopiedInAndOut(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		spec := act("copy", "src/new", "src/old")
		spec.CopyIn, spec.CopyOut = t.TempDir(), t.TempDir()
		must(t, os.Chmod(publicFile(t, spec.CopyIn, "src/new", "new"), 0o400))
		publicFile(t, spec.CopyIn, "src/old", "old")
		succeed(t, pool, spec)
		checkContents(t, spec.CopyIn, map[string]string{"src/new": "new", "src/old": "old"})
		checkContents(t, spec.CopyOut, map[string]string{"src/new": "new", "src/old": "new"})

		spec.Args, spec.CopyOut = act("exit", 1).Args, t.TempDir()
		finish(t, pool, spec)
		checkContents(t, spec.CopyOut, map[string]string{"src/new": "new", "src/old": "old"})

		spec.Args, spec.CopyOut = act("raise", int(unix.SIGABRT)).Args, t.TempDir()
		finish(t, pool, spec)
		checkContents(t, spec.CopyOut, nil)
		checkNextRun(t, pool)
	})
}

func TestCopyOutTakesOnlyPlainFiles(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		answer := publicFile(t, publicDir(t), "answer", "42")
		for what, want := range map[string]map[string]string{
			"links":           {"plain": "kept", "hard": "kept"},
			"program":         {"bin/program": "kept"},
			"unreadable file": {"plain": "kept"},
		} {
			spec := act("leave", what, answer)
			spec.CopyOut = t.TempDir()
			succeed(t, pool, spec)
			checkContents(t, spec.CopyOut, want)
			if info, err := os.Stat(filepath.Join(spec.CopyOut, "bin/program")); err == nil && info.Mode() != 0o744 {
				t.Errorf("the program has mode %v", info.Mode())
			}
			checkNextRun(t, pool)
		}
	})
}

func TestSparseFilesCountAtTheirFullSize(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		spec := act("leave", "sparse", "")
		spec.CopyOut = t.TempDir()
		exceed(t, pool, spec, DiskLimit)
		if kept := namesIn(spec.CopyOut); len(kept) > 1 {
			t.Errorf("copied %v, which is more than the limit", kept)
		}
	})
}

// What the helper cannot look into counts as over the limit.
func TestAnAwkwardFolderIsNoFailureOfTheSandbox(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		for _, what := range []string{"unreadable folder", "deep folders", "shut scratch"} {
			spec := act("leave", what, "")
			spec.CopyOut = t.TempDir()
			end := finish(t, pool, spec)
			if !end.OK() && end.Exceeded != DiskLimit {
				t.Errorf("%s: %+v", what, end)
			}
			if end.OK() && what == "unreadable folder" {
				checkContents(t, spec.CopyOut, map[string]string{"shut/plain": "kept"})
			}
			checkNextRun(t, pool)
			succeed(t, pool, act("fill", 1, 1))
		}
	})
}

func TestARunReadsTheCurrentFilesAtItsPaths(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		dir := filepath.Join(t.TempDir(), "with space")
		// More versions than a helper keeps views of.
		for _, version := range "abcdefghij" {
			must(t, os.RemoveAll(dir))
			spec := act("copy", publicFile(t, dir, "data", string(version)), "/proc/self/fd/1")
			must(t, os.Chmod(dir, 0o755))
			spec.Read = append(spec.Read, dir)
			if end := succeed(t, pool, spec); end.stdout != string(version) {
				t.Errorf("read %q, want %c", end.stdout, version)
			}
		}
	})
}

func TestARunHasATemporaryFolderOfItsOwn(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		if !pool.setup.Namespaces {
			return
		}
		const path = "/tmp/left-by-a-run"
		succeed(t, pool, act("write", path))
		if _, err := os.Stat(path); err == nil || attempt(t, pool, act("read", path)) {
			t.Error("the file reached the host or the next run")
		}
		filler := act("copy", actor, path)
		filler.Limits.Disk = mib
		exceed(t, pool, filler, DiskLimit)
	})
}

// leave puts something awkward in the working folder.
func leave(what, hostFile string) error {
	switch what {
	case "links":
		return errors.Join(os.WriteFile("plain", []byte("kept"), 0o644), os.Link("plain", "hard"),
			os.Symlink(hostFile, "to-file"), os.Symlink(filepath.Dir(hostFile), "to-folder"))
	case "program":
		return errors.Join(os.Mkdir("bin", 0o700), os.WriteFile("bin/program", []byte("kept"), 0o700|os.ModeSetuid))
	case "sparse":
		for i := range 4 {
			file, err := os.Create(fmt.Sprint("sparse", i))
			if err = errors.Join(err, file.Truncate(6*mib)); err != nil {
				return err
			}
		}
	case "unreadable file":
		return os.WriteFile("plain", []byte("kept"), 0)
	case "unreadable folder":
		return errors.Join(os.Mkdir("shut", 0o300), os.WriteFile("shut/plain", []byte("kept"), 0o644))
	case "deep folders":
		for name, i := strings.Repeat("d", 200), 0; i < 30; i++ {
			if err := errors.Join(os.Mkdir(name, 0o755), os.Chdir(name)); err != nil {
				return err
			}
		}
	case "shut scratch":
		return os.Chmod(".", 0)
	}
	return nil
}
