package filter

import "golang.org/x/sys/unix"

const nativeArch = unix.AUDIT_ARCH_AARCH64

// This architecture has no older forms of calls.
var legacy, legacyMetadata []uint32

var opens = []opener{{unix.SYS_OPENAT, 2}}
