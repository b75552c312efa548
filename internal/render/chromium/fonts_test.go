package chromium

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

func TestEachScriptWithNoFontIsNamedOnce(t *testing.T) {
	testenv.Need(t, "fc-list")
	noFonts := filepath.Join(t.TempDir(), "fonts.conf")
	if err := os.WriteFile(noFonts, []byte("<fontconfig><cachedir>"+t.TempDir()+"</cachedir></fontconfig>"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("FONTCONFIG_FILE", noFonts)
	got := FontWarnings(t.Context(), []byte("é ≤ 你好 한글 好"))
	if len(got) != 2 || !strings.Contains(got[0], "Han script") || !strings.Contains(got[1], "Hangul script") {
		t.Errorf("got %q", got)
	}
}
