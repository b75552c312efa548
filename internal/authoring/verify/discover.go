package verify

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxDepth is how far beneath a folder packages are looked for: contest, round, problem.
const maxDepth = 3

var packageMarkers = []string{"problem.yaml", "problem.xml", "domjudge-problem.ini", "data/secret"}

// Packages lists the problem packages beneath a folder. It returns none for a
// folder that is itself a package, or that holds plain tests.
func Packages(dir string) []string {
	if isPackage(dir) {
		return nil
	}
	found := packagesIn(dir, maxDepth)
	entries, _ := os.ReadDir(dir)
	zips := []string(nil)
	hasTests := false
	for _, entry := range entries {
		switch strings.ToLower(filepath.Ext(entry.Name())) {
		case ".zip":
			zips = append(zips, filepath.Join(dir, entry.Name()))
		case ".in":
			hasTests = true
		}
	}
	if hasTests && len(found) == 0 {
		return nil
	}
	return append(found, zips...)
}

func packagesIn(dir string, depth int) (found []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case isPackage(path):
			found = append(found, path)
		case entry.IsDir() && depth > 1:
			found = append(found, packagesIn(path, depth-1)...)
		}
	}
	return found
}

func isPackage(dir string) bool {
	return slices.ContainsFunc(packageMarkers, func(mark string) bool {
		_, err := os.Stat(filepath.Join(dir, mark))
		return err == nil
	})
}
