package fileset

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// Tarred returns the bytes of a tar of the files. A text that starts with "=>" names a hard link's original.
func (c Contents) Tarred(t testing.TB) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		text := c[name]
		header := &tar.Header{Name: name, Mode: 0o644, Size: int64(len(text)), Format: tar.FormatGNU}
		for mark, kind := range map[string]byte{"->": tar.TypeSymlink, "=>": tar.TypeLink} {
			if target, isLink := strings.CutPrefix(text, mark); isLink {
				header = &tar.Header{Name: name, Typeflag: kind, Linkname: target}
			}
		}
		check(t, w.WriteHeader(header))
		_, err := w.Write([]byte(text[:header.Size]))
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

// Gzipped returns the data as gzip compresses it.
func Gzipped(t testing.TB, data string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(data))
	check(t, err)
	check(t, w.Close())
	return out.String()
}

// SevenZipped returns the bytes of the archive that 7-Zip makes of the files, given these switches.
func (c Contents) SevenZipped(t testing.TB, switches ...string) string {
	t.Helper()
	testenv.Need(t, "7zz")
	path := filepath.Join(t.TempDir(), "packed.7z")
	command := exec.CommandContext(t.Context(), "7zz", slices.Concat([]string{"a", "-snl"}, switches, []string{path, "."})...)
	command.Dir = c.AsFolder(t)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

// Rarred returns the bytes of a RAR 5 archive that stores the files without compression, which no free program
// can apply.
func (c Contents) Rarred() string {
	const (
		mainBlock, fileBlock, endBlock = 1, 2, 5
		hasExtra, hasData, hasChecksum = 1, 2, 4
		unix, linkRecord, symbolicLink = 1, 5, 1
	)
	out := []byte("Rar!\x1a\x07\x01\x00")
	block := func(header ...[]byte) {
		body := slices.Concat(header...)
		body = append(numbers(len(body)), body...)
		out = append(binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(body)), body...)
	}
	block(numbers(mainBlock, 0, 0))
	for _, name := range slices.Sorted(maps.Keys(c)) {
		text := c[name]
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			record := append(numbers(linkRecord, symbolicLink, 0, len(target)), target...)
			extra := append(numbers(len(record)), record...)
			block(numbers(fileBlock, hasExtra, len(extra), 0, 0, 0o120777, 0, unix, len(name)), []byte(name), extra)
			continue
		}
		block(numbers(fileBlock, hasData, len(text), hasChecksum, len(text), 0o100644),
			binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(text))),
			numbers(0, unix, len(name)), []byte(name))
		out = append(out, text...)
	}
	block(numbers(endBlock, 0, 0))
	return string(out)
}

// numbers writes RAR's integers of variable length.
func numbers(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.AppendUvarint(data, uint64(value))
	}
	return data
}
