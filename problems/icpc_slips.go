package problems

// This file finds misspellings in a package that would otherwise change what contestants get, with no sign of it.

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// misspeltOverride returns the test's name and the intended ending, for a file such as 1.ans.statment or
// 1.ans.statement.txt. The ending is "" for any other file.
func misspeltOverride(file string) (test, ending string) {
	for _, kind := range []string{".in.", ".ans."} {
		if at := strings.LastIndex(file, kind); at > 0 {
			if meant, near := suggest.Closest(file[at+len(kind):], []string{"statement", "download"}); near {
				return file[:at], kind + meant
			}
		}
	}
	return "", ""
}

// warnOfMisspeltFolders warns of a folder that is one slip from one that the package lacks.
func (l *icpcLoader) warnOfMisspeltFolders() error {
	known := []string{
		"attachments", "statement", "problem_statement", "submissions", "include",
	}
	entries, err := l.List(".")
	for _, entry := range entries {
		i := slices.IndexFunc(known, func(name string) bool { return suggest.IsOneSlip(strings.ToLower(entry.Name), name) })
		if entry.IsDir && i >= 0 && !l.Root.Join(known[i]).Present() {
			l.Warn("%s is ignored: if it is meant to be %s, rename it", entry, known[i])
		}
	}
	return err
}

var markdownConstant = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{[a-zA-Z_][\w.]+\}\}`) })

// warnOfUnknownConstants warns of each {{name}} that is left in a Markdown statement of a package with constants.
func (l *icpcLoader) warnOfUnknownConstants(file filetree.Path, s Statement) {
	if len(l.Spec.Constants) == 0 || s.Format != Markdown {
		return
	}
	for _, use := range markdownConstant().FindAllString(s.Text, -1) {
		if use != "{{nextsample}}" && use != "{{remainingsamples}}" {
			l.Warn("%s: %.60s is not among the constants of problem.yaml: correct it, or add it there", file, use)
		}
	}
}
