package language

import (
	"bytes"
	"encoding/binary"
	"runtime"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
)

// binaryFile is a file that is plainly not source.
type binaryFile struct {
	kind   string // as it reads in a sentence
	native bool
}

// check refuses a file that this host cannot execute.
func (b *binaryFile) check(name string) error {
	if b.native {
		return nil
	}
	return fault.Invalidf("%s: this is %s, which cannot run here; submit its source", name, b.kind)
}

var elfMachines = map[uint16]string{0x03: "386", 0x28: "arm", 0x3e: "amd64", 0xb7: "arm64", 0xf3: "riscv64"}

// inspect recognises executables and other binary files by their first bytes. It returns nil for anything
// that may be text.
func inspect(data []byte) *binaryFile {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	const headerSize, firstClassVersion = 20, 45
	switch {
	case len(data) < headerSize:
		return nil
	case starts("\x7fELF") && data[16] == 1:
		return &binaryFile{kind: "an object file"}
	case starts("\x7fELF"):
		machine, known := elfMachines[binary.LittleEndian.Uint16(data[18:])]
		if !known {
			machine = "another processor"
		}
		return &binaryFile{"a Linux executable for " + machine, runtime.GOOS == "linux" && runtime.GOARCH == machine}
	case starts("MZ") && bytes.IndexByte(data[:headerSize], 0) >= 0:
		return &binaryFile{kind: "a Windows executable"}
	case starts("\xca\xfe\xba\xbe") && binary.BigEndian.Uint32(data[4:]) >= firstClassVersion:
		return &binaryFile{kind: "a compiled Java class"}
	case starts("\xca\xfe\xba\xbe"), starts("\xcf\xfa\xed\xfe"), starts("\xce\xfa\xed\xfe"):
		return &binaryFile{"a macOS executable", runtime.GOOS == "darwin"}
	case starts("PK\x03\x04"):
		return &binaryFile{kind: "a zip archive or an office document"}
	}
	return nil
}
