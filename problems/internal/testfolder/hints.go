package testfolder

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

var (
	leadingZeros = regexp.MustCompile(`(^|\D)0+(\d)`)
	// otherStyle matches input1.txt, in_1.txt and input/1.txt.
	otherStyle = regexp.MustCompile(`(?i)(?:^|/)(?:in|input)s?(?:[-_. ]?\d*|/[^/]+)\.txt$`)
)

// similarNameHint returns a hint that names the test's other file, if only letter case or leading zeros keep the
// two from pairing. Otherwise it returns "".
func similarNameHint(found map[string]testFiles, stem string) string {
	loose := func(name string) string { return leadingZeros.ReplaceAllString(strings.ToLower(name), "$1$2") }
	_, isInput := found[stem][".in"]
	for _, other := range slices.Sorted(maps.Keys(found)) {
		files := found[other]
		_, hasInput := files[".in"]
		if hasInput == isInput || hasInput && len(files) > 1 || loose(other) != loose(stem) {
			continue
		}
		firstExtension := slices.Min(slices.Collect(maps.Keys(files)))
		return fmt.Sprintf(" (%s is close: give the two the same name before the extension)", files[firstExtension])
	}
	return ""
}

// namingHints returns a hint if files under root are named like input1.txt.
func namingHints(root filetree.Path) (hints []string) {
	_ = filetree.Walker{Visit: func(file filetree.Entry) error { // root has just been walked
		if hints == nil && otherStyle.MatchString(file.Name) {
			hints = []string{fmt.Sprintf("%s is ignored: "+
				"rename a pair such as input1.txt and output1.txt to 1.in and 1.out", file)}
		}
		return nil
	}}.Walk(root)
	return hints
}
