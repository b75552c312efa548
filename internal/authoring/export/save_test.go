package export

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

func TestAKilledExportIsClearedAndARunningOneIsNot(t *testing.T) {
	dir := t.TempDir()
	killed, err := lockeddir.Make(dir, stagePrefix)
	if err == nil {
		err = os.WriteFile(filepath.Join(killed.Path, "half"), nil, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	killed.Handle.Close() // The kernel does this for a process that is killed.

	var second error
	startSecondExport := func() (io.ReadCloser, error) {
		second = save(t.Context(), dir, nil)
		return io.NopCloser(strings.NewReader("text")), nil
	}
	files := []file{{name: "a", open: startSecondExport}, {name: "b", open: startSecondExport}}
	if err := save(t.Context(), dir, files); err != nil {
		t.Fatal(err)
	}
	if second == nil || !strings.Contains(second.Error(), "another export is writing") {
		t.Errorf("the second export gave %v", second)
	}
	if left, _ := os.ReadDir(dir); len(left) != 2 || left[0].Name() != "a" || left[1].Name() != "b" {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAKilledExportOfTheFirstReleaseIsCleared(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, oldStage, "data"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := CheckTarget(dir); err != nil {
		t.Error(err)
	}
}
