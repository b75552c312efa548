package build

// This file relates a built program to the files that were submitted.

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Encodings lists the encodings of the sources that were not saved as Unicode.
func (p *Built) Encodings() []string { return p.layout.Encodings }

// RestoreNames replaces the paths of the cached copies in stderr with the names that were submitted.
func (p *Built) RestoreNames(stderr string) string {
	if stderr == "" {
		return ""
	}
	dir := filepath.Join(p.entry.Dir, programDir) + "/"
	copies := dir + "./"
	stderr = strings.NewReplacer("file://"+dir, copies, copies, copies, dir, copies).Replace(stderr)
	pairs := []string{copies, "", dir, ""}
	for name, submitted := range p.layout.Renamed { // as in the frames of a JVM's stack trace
		pairs = append(pairs, "("+path.Base(name)+":", "("+path.Base(submitted)+":")
	}
	return strings.ToValidUTF8(strings.NewReplacer(pairs...).Replace(restoreNames(stderr, p.layout.Renamed)), "\uFFFD")
}

// restoreNames replaces the names of renamed copies in a log with the names that were submitted.
func restoreNames(log string, renamed map[string]string) string {
	if len(renamed) == 0 || log == "" {
		return log
	}
	var names []string
	for name := range renamed {
		names = append(names, regexp.QuoteMeta(strings.ToValidUTF8(name, "\uFFFD")))
	}
	// Some compilers give the whole path of their working folder.
	path := regexp.MustCompile(`(?:\./|/\S*/scratch/)(` + strings.Join(names, "|") + `)`)
	path.Longest()
	return path.ReplaceAllStringFunc(log, func(found string) string {
		return strings.ToValidUTF8(cmp.Or(renamed[path.FindStringSubmatch(found)[1]], found), "\uFFFD")
	})
}
