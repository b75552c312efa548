package build

import (
	"debug/elf"
	"math"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// staticSize returns the size of the largest segment of an ELF executable, or 0 for any other file.
func staticSize(path string) (size int64) {
	file, err := elf.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD {
			size = max(size, int64(min(segment.Memsz, math.MaxInt64)))
		}
	}
	return size
}

// canMap reports whether the kernel would map that much writable memory, as exec must. It touches no page.
func canMap(size int64) bool {
	area, err := unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	return err == nil && unix.Munmap(area) == nil
}

// StaticDataTooLarge reports whether the program's static data is more than both the
// limit and what the kernel would map. It then dies of SIGSEGV before it starts.
func (p *Built) StaticDataTooLarge(limit int64) bool {
	size := staticSize(p.layout.Expand(p.toolchain.run, filepath.Join(p.entry.Dir, programDir), limit)[0])
	return size > limit && !canMap(size)
}
