package bases

import "golang.org/x/sys/unix"

// mapPages has the kernel map b in one call and in huge pages. Taking its page
// faults one by one costs a new process more than parsing a genome does.
func mapPages(b []byte) {
	// Both are only advice, which older kernels refuse.
	_ = unix.Madvise(b, unix.MADV_HUGEPAGE)
	_ = unix.Madvise(b, unix.MADV_POPULATE_WRITE)
}
