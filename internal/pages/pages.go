// Package pages allocates large buffers that are about to be filled.
package pages

// large is the size of a huge page on most processors.
const large = 2 << 20

// Make returns n zero bytes. Where it can, it has the kernel map a large buffer in
// one call and in huge pages: taking the page faults one by one costs a new process
// more than parsing a genome does.
func Make(n int) []byte {
	b := make([]byte, n)
	if n >= large {
		advise(b)
	}
	return b
}
