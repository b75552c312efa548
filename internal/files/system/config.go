package system

import (
	"os"
	"path/filepath"
)

// UserLanguageFile is judge/languages.yaml in the user's configuration folder, or "" if there is none.
func UserLanguageFile() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	path := filepath.Join(dir, "judge", "languages.yaml")
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}
