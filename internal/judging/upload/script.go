package upload

import (
	"io"
	"slices"
	"strings"
)

// launcherNames are the usual names of scripts that build or start another program.
var launcherNames = []string{"build", "compile", "configure", "gradlew", "install", "make", "mvnw", "run", "start"}

// addReadyScripts makes a file that starts with #! a source, if its problem has no other.
// Beside a source in a known language, such a file is more likely a tool than the answer.
func (m *matcher) addReadyScripts() {
	known := filter(m.sources, func(s *source) bool { return !s.isTestOrGenerated(m.ids) })
	for _, s := range m.all {
		if s.isSource || s.problem == "" || s.isTestOrGenerated(m.ids) || m.mayBeLauncher(s) {
			continue
		}
		hasOtherSource := slices.ContainsFunc(known, func(other *source) bool {
			return other.problem == s.problem || other.problem == ""
		})
		if !hasOtherSource && s.hasShebang() {
			s.isSource = true
			m.sources = append(m.sources, s)
		}
	}
}

// mayBeLauncher reports that the file has a launcher's name, and came with something to launch.
func (m *matcher) mayBeLauncher(s *source) bool {
	name := strings.ToLower(Stem(s.Name))
	isAlone := len(m.all) == 1 && len(s.leftovers) == 0
	return !isAlone && slices.Contains(launcherNames, name) && m.ids[name] == ""
}

// hasShebang is false for a file that cannot be read.
func (f File) hasShebang() bool {
	const byteOrderMark = "\uFEFF"
	if f.check(MaxFileSize) != nil {
		return false
	}
	file, err := f.open()
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(byteOrderMark+"#!"))))
	return strings.HasPrefix(strings.TrimPrefix(string(start), byteOrderMark), "#!")
}
