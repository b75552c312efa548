package build

import (
	"debug/elf"
	"math"

	"golang.org/x/sys/unix"
)

// staticSize is the largest segment of an executable, or 0 for any other file.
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

// canMap puts the question that exec does to the kernel. It touches no page.
func canMap(size int64) bool {
	area, err := unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	return err == nil && unix.Munmap(area) == nil
}
