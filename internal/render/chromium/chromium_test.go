package chromium

import (
	"os"
	"path/filepath"
	"testing"
)

func TestABrowserThatIsKilledLeavesNoFiles(t *testing.T) {
	const script = `#!/bin/sh
mkdir "$TMPDIR/own" "$XDG_CONFIG_HOME/profile" &&
touch "$TMPDIR/own/SingletonSocket" "$TMPDIR/own/SingletonCookie" &&
ln -s "$TMPDIR/own/SingletonSocket" "$XDG_CONFIG_HOME/profile" && kill -9 $$
`
	browser := Browser{Path: filepath.Join(t.TempDir(), "browser")}
	if err := os.WriteFile(browser.Path, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	_, err := browser.PDF(t.Context(), nil)
	if left, _ := os.ReadDir(temporary); err == nil || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}
