package download

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// namer gives the entries of a zip paths that unpack unchanged and apart on every system, whatever it makes of
// letter case, accents and reserved names.
type namer struct {
	// folders has the path that each folder was given, by the path of its parent and its own name.
	folders map[[2]string]string
	// taken has each path that was given, in lower case.
	taken map[string]bool
}

func newNamer() namer { return namer{folders: map[[2]string]string{}, taken: map[string]bool{}} }

var (
	unsafeRun = regexp.MustCompile(`[^A-Za-z0-9._@+-]+|^[.-]|\.$`)
	// windowsDevice matches the names that Windows keeps for itself.
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// folder returns the path of the parent's folder of that name, which is the same at each call.
func (n namer) folder(parent, name string) string {
	key := [2]string{parent, name}
	if n.folders[key] == "" {
		n.folders[key] = n.take(parent, name)
	}
	return n.folders[key]
}

// file returns a new path for a file, whose name may start with folders.
func (n namer) file(parent, name string) string {
	for folder, rest, found := strings.Cut(name, "/"); found; folder, rest, found = strings.Cut(name, "/") {
		parent = n.folder(parent, folder)
		name = rest
	}
	return n.take(parent, name)
}

func (n namer) take(parent, name string) string {
	const maxLength = 100
	// The end is kept, as it has the extension.
	name = unsafeRun.ReplaceAllString(name[max(0, len(name)-maxLength):], "_")
	if name == "" || windowsDevice.MatchString(name) {
		name = "_" + name
	}
	given := path.Join(parent, name)
	for i := 2; n.taken[strings.ToLower(given)]; i++ {
		given = path.Join(parent, fmt.Sprintf("%d_%s", i, name))
	}
	n.taken[strings.ToLower(given)] = true
	return given
}
