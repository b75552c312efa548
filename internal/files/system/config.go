package system

import (
	"os"
	"path/filepath"
)

// UserLanguageFile is judge/languages.yaml in the user's configuration folder, or "" if there is none.
func UserLanguageFile() string {
	dir, err := os.UserConfigDir()
	path := filepath.Join(dir, "judge", "languages.yaml")
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return ""
	}
	return path
}
