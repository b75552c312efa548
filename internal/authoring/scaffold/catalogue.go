package scaffold

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/yamllist"
	"github.com/onlinejudge/onlinejudge/problems"
)

// addEntry edits the catalogue as text, since a trip through a YAML library
// would change the user's layout.
func addEntry(catalogue, id, entry string) error {
	old, err := readCatalogue(catalogue)
	if err != nil {
		return err
	}
	codec := encodingOf(old)
	text, err := codec.NewDecoder().Bytes(old)
	if err != nil {
		return fmt.Errorf("%s: %w", catalogue, err)
	}
	edited, ok := insert(string(text), entry)
	if !ok {
		return fmt.Errorf(
			`%s: cannot add to a list written with [ ] or { }: write the problems as lines that start with "- "`,
			catalogue)
	}
	data, err := codec.NewEncoder().Bytes([]byte(edited))
	if err != nil {
		return fmt.Errorf("%s: %w", catalogue, err)
	}
	if err := checkLoads(catalogue, data, id); err != nil {
		return err
	}
	return atomicfile.Replace(catalogue, data)
}

// readCatalogue returns nil for a file that does not exist. An oversized file is truncated, but still too large
// to load, so it is never written back.
func readCatalogue(path string) ([]byte, error) {
	// Opening for writing respects a read-only file, which a rename would not.
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, fmt.Errorf("%s is not a regular file: name a YAML file", path))
	}
	return io.ReadAll(io.LimitReader(f, strictyaml.MaxSize+1))
}

// encodingOf tells UTF-16 from the encodings in which ASCII can be added as it is.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

var versionKey = regexp.MustCompile(`(?m)^\x{feff}?["']?version["']?[ \t]*:`)

// insert puts an entry after the last of the problems. It fails on YAML's flow style.
func insert(text, entry string) (string, bool) {
	lines, newline := yamllist.SplitLines(text)
	if !slices.ContainsFunc(lines, yamllist.KeyLine("problems").MatchString) && !versionKey.MatchString(text) {
		text = strings.Join(lines, "") + "version: 1" + newline
	}
	return yamllist.Append(text, "problems", entry)
}

// checkLoads loads a draft from beside the catalogue, where its paths hold.
func checkLoads(catalogue string, data []byte, id string) error {
	file, err := os.CreateTemp(filepath.Dir(catalogue), ".draft-")
	if err != nil {
		return err
	}
	draft := file.Name()
	defer os.Remove(draft)
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	loaded, err := problems.LoadCatalogue(draft)
	if err == nil {
		_, err = loaded.Find(id)
	}
	if err != nil {
		return fmt.Errorf("nothing was added: %s",
			strings.ReplaceAll(err.Error(), filepath.Base(draft), filepath.Base(catalogue)))
	}
	return nil
}
