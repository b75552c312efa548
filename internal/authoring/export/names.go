package export

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"
)

var unsafeInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^a-zA-Z0-9_.-]+|^[.-]|^$`) })

// safeName keeps to the characters that the format allows in the name of a file.
func safeName(name string) string {
	name = unsafeInName().ReplaceAllString(name, "_")
	return unsafeInName().ReplaceAllString(name[max(len(name)-100, 0):], "_")
}

// nameSet holds the names that are taken in a folder, whatever their case.
type nameSet map[string]bool

// add takes a name. If that is not free, it takes one with a number before the extension.
func (s nameSet) add(name string) string {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for n := 2; s[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	s[strings.ToLower(name)] = true
	return name
}
