package escape

import "github.com/kballard/go-shellquote"

// Command shows a test's arguments as they would be typed in a shell, or "" if there are none. It quotes for the
// shell only, so the result must still be escaped for wherever it is shown.
func Command(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return "./program " + shellquote.Join(args...)
}
