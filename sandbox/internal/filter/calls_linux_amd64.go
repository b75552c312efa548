package filter

import "golang.org/x/sys/unix"

// The calls of the x32 ABI have other numbers, so the allow-list refuses them too.
const nativeArch = unix.AUDIT_ARCH_X86_64

// legacy lists the older forms of common calls.
var legacy = []uint32{
	unix.SYS_OPEN, unix.SYS_CREAT, unix.SYS_STAT, unix.SYS_LSTAT, unix.SYS_ACCESS, unix.SYS_READLINK,
	unix.SYS_GETDENTS, unix.SYS_MKDIR, unix.SYS_RMDIR, unix.SYS_UNLINK, unix.SYS_RENAME, unix.SYS_LINK,
	unix.SYS_SYMLINK, unix.SYS_CHMOD, unix.SYS_PIPE, unix.SYS_DUP2, unix.SYS_POLL, unix.SYS_SELECT,
	unix.SYS_EPOLL_CREATE, unix.SYS_EPOLL_WAIT, unix.SYS_EVENTFD, unix.SYS_FORK, unix.SYS_VFORK,
	unix.SYS_ARCH_PRCTL, unix.SYS_GETPGRP, unix.SYS_ALARM, unix.SYS_PAUSE, unix.SYS_TIME,
}

var legacyMetadata = []uint32{unix.SYS_CHMOD}

var opens = []opener{{unix.SYS_OPENAT, 2}, {unix.SYS_OPEN, 1}}
