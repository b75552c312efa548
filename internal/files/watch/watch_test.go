package watch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlySourcesInAFolderCount(t *testing.T) {
	dir := t.TempDir()
	for name, counts := range map[string]bool{
		"main.c": true, "lib/a.h": true, ".main.c.swp": false, "main.c~": false, ".git/index": false,
		"__pycache__/a.pyc": false,
	} {
		before, path := Take(dir), filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if changed := !Take(dir).equal(before); changed != counts {
			t.Errorf("%s: changed is %v", name, changed)
		}
	}
}
