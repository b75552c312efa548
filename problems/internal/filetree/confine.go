package filetree

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
)

// ErrOutside is in the error for a path that leaves its package.
var ErrOutside = errors.New("outside the package")

var zipLimits = archive.Limits{Entries: maxEntries, Size: 16 << 30}

// Confined returns the folder p as a package: a path made from the result can be read only if, with its links
// resolved, it lies within p.
func (p Path) Confined() (Path, error) {
	if p.fsys != nil {
		p.within = "."
		return p, nil
	}
	var err error
	p.within, err = filepath.EvalSymlinks(p.name)
	return p, p.explain(err)
}

// OpenZip returns the top of the zip p, which is on the disk, as a confined folder.
func (p Path) OpenZip() (Path, error) {
	mirror.NoteRead(p.name)
	opened, err := archive.Open(p.name, zipLimits)
	if err != nil {
		return Path{}, fmt.Errorf("%s cannot be read: %w", p, err)
	}
	return Path{fsys: opened, name: ".", shown: p.shown, within: "."}, nil
}

// checkWithin fails for a path on the disk that ends outside its package.
func (p Path) checkWithin() error {
	if p.within == "" {
		return nil
	}
	target, err := filepath.EvalSymlinks(p.name)
	if err != nil {
		return err
	}
	if rel, err := filepath.Rel(p.within, target); err == nil && filepath.IsLocal(rel) || p.isSharedHeader(target) {
		return nil
	}
	return ErrOutside
}

// WithSharedHeaders returns the confined folder p with one exception: a header of C or C++ may be a link to a header
// elsewhere in dir, but not in a hidden folder. dir must have its links resolved. If it is "", nothing changes.
func (p Path) WithSharedHeaders(dir string) Path {
	p.headersWithin = dir
	return p
}

func (p Path) isSharedHeader(target string) bool {
	if p.headersWithin == "" || !filekind.IsHeader(p.name) || !filekind.IsHeader(target) {
		return false
	}
	rel, err := filepath.Rel(p.headersWithin, target)
	if err != nil || strings.Contains("/"+rel, "/.") { // this refuses ".." too
		return false
	}
	info, err := os.Stat(target)
	return err == nil && info.Mode().IsRegular()
}
