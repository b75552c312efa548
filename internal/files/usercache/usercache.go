// Package usercache knows where the judge's cache is and how large it may grow, and lets a command ask that cached
// data be made again.
package usercache

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

const defaultSize = 2 << 30

// Dir returns the folder given, else $JUDGE_CACHE_DIR, else judge in the user's cache folder.
func Dir(given string) (string, error) {
	if dir := cmp.Or(given, os.Getenv("JUDGE_CACHE_DIR")); dir != "" {
		return dir, nil
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder: %w", err)
	}
	return filepath.Join(base, "judge"), nil
}

// Size returns the number of bytes given, else $JUDGE_CACHE_SIZE, else 2 GiB.
func Size(given int64) (int64, error) {
	text := os.Getenv("JUDGE_CACHE_SIZE")
	if given != 0 || text == "" {
		return cmp.Or(given, defaultSize), nil
	}
	size, err := units.ParseSize(text)
	if err != nil {
		return 0, fmt.Errorf("JUDGE_CACHE_SIZE: %w", err)
	}
	return cmp.Or(size, defaultSize), nil
}
