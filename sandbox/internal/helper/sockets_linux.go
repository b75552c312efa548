package helper

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// hideSockets hides the host's named sockets that lie in the tree at root.
// A read-only mount does not keep a run from connecting to one.
func (h *helper) hideSockets(root string) error {
	table, err := io.ReadAll(io.NewSectionReader(h.sockets, 0, math.MaxInt64))
	if err != nil {
		return fmt.Errorf("list the host's sockets: %w", err)
	}
	for line := range strings.Lines(string(table)) {
		// The path is the last column, and the only one with a slash.
		_, path, named := strings.Cut(strings.TrimSuffix(line, "\n"), " /")
		if !named {
			continue
		}
		inChroot := root + "/" + path
		if info, err := os.Stat(inChroot); err != nil || info.Mode()&fs.ModeSocket == 0 {
			continue
		}
		if err := mount(os.DevNull, inChroot, "", unix.MS_BIND, ""); err != nil {
			return err
		}
	}
	return nil
}
