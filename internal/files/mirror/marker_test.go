package mirror

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestAMarkerInASharedFolderRedirectsNothing(t *testing.T) {
	original := filepath.Join(t.TempDir(), "1.in")
	parent, err := filepath.EvalSymlinks(t.TempDir())
	m := Mirror(filepath.Join(parent, "outside"))
	if err := errors.Join(err, os.WriteFile(original, nil, 0o600), m.Add(original)); err != nil {
		t.Fatal(err)
	}
	if got := Resolve(string(m), original); got != m.Path(original) {
		t.Errorf("in a mirror the path leads to %s", got)
	}
	if err := os.Chmod(string(m), fs.ModeSticky|0o777); err != nil {
		t.Fatal(err)
	}
	if got := Resolve(string(m), original); got != original {
		t.Errorf("in a shared folder the path leads to %s", got)
	}
}
