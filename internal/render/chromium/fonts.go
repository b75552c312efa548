package chromium

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"unicode"
)

// HasFont reports whether a font that matches a pattern of fontconfig is installed. It fails on a host without
// fontconfig, such as macOS.
func HasFont(ctx context.Context, pattern string) (bool, error) {
	files, err := exec.CommandContext(ctx, "fc-list", pattern, "file").Output()
	return len(files) > 0, err
}

// FontWarnings names each script of a page, such as Han, that no font of the host has. The browser would leave
// gaps for its letters, and report nothing.
func FontWarnings(ctx context.Context, page []byte) (warnings []string) {
	tried := []*unicode.RangeTable{unicode.Latin, unicode.Common}
	for _, r := range string(page) {
		if r <= unicode.MaxASCII || !unicode.IsLetter(r) || unicode.In(r, tried...) {
			continue
		}
		for _, script := range slices.Sorted(maps.Keys(unicode.Scripts)) {
			if !unicode.Is(unicode.Scripts[script], r) {
				continue
			}
			tried = append(tried, unicode.Scripts[script])
			if found, err := HasFont(ctx, fmt.Sprintf(":charset=%x", r)); err == nil && !found {
				warnings = append(warnings, fmt.Sprintf("no font here has the %s script, so the PDF lacks letters such "+
					"as %q; install a font for it (on Debian, fonts-noto-core or fonts-noto-cjk)", script, r))
			}
		}
	}
	return warnings
}
