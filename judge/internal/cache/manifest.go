package cache

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

const (
	manifestFile = "manifest"
	// blockSize is what a file or folder is taken to cost beyond its bytes.
	blockSize = 4096
)

// checksumTable is for CRC-32C, which is fast enough to verify a precompiled header before each use. It
// need only detect accidents, since no run can write to the cache.
var checksumTable = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// finalize makes an entry readable by the user that sandboxed programs run as, whatever the umask, and
// writes its manifest.
func finalize(entry string) (size int64, err error) {
	err = filepath.WalkDir(entry, func(path string, file fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = file.Info()
		}
		if err != nil {
			return err
		}
		if info.Mode()&0o100 != 0 {
			return os.Chmod(path, 0o755)
		}
		return os.Chmod(path, 0o644)
	})
	if err != nil {
		return 0, err
	}
	manifest, size, err := buildManifest(entry)
	if err != nil {
		return 0, err
	}
	return size, os.WriteFile(filepath.Join(entry, manifestFile), manifest, 0o644)
}

func matchesManifest(entry string) bool {
	stored, err1 := os.ReadFile(filepath.Join(entry, manifestFile))
	actual, _, err2 := buildManifest(entry)
	return err1 == nil && err2 == nil && bytes.Equal(stored, actual)
}

// storedSize reads the first line of the manifest. A damaged entry counts as small.
func storedSize(entry string) int64 {
	size := int64(blockSize)
	if manifest, err := os.ReadFile(filepath.Join(entry, manifestFile)); err == nil {
		_, _ = fmt.Fscanln(bytes.NewReader(manifest), &size)
	}
	return size
}

// buildManifest lists the total size, then each file's mode, checksum and name.
func buildManifest(entry string) (manifest []byte, size int64, err error) {
	size = 2 * blockSize
	err = filepath.WalkDir(filepath.Join(entry, filesDir), func(path string, file fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = file.Info()
		}
		if err != nil {
			return err
		}
		var sum uint32
		size += blockSize
		if info.Mode().IsRegular() {
			size += info.Size()
			sum, err = checksum(path)
		}
		manifest = fmt.Appendf(manifest, "%v %08x %q\n", info.Mode(), sum, path[len(entry):])
		return err
	})
	return append(fmt.Appendln(nil, size), manifest...), size, err
}

func checksum(path string) (uint32, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	hash := crc32.New(checksumTable())
	_, err = io.Copy(hash, file)
	return hash.Sum32(), err
}
