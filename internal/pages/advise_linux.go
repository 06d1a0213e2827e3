package pages

import "golang.org/x/sys/unix"

func advise(b []byte) {
	// Both are only advice, which older kernels refuse.
	_ = unix.Madvise(b, unix.MADV_HUGEPAGE)
	_ = unix.Madvise(b, unix.MADV_POPULATE_WRITE)
}
