package text

import (
	"errors"
	"io"
	"sync/atomic"
)

// bgzfEnd is the empty block that closes a BGZF file.
const bgzfEnd = "\x1f\x8b\x08\x04\x00\x00\x00\x00\x00\xff\x06\x00BC\x02\x00\x1b\x00\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00"

// A watchedReader sees the bytes of a source before they are decompressed,
// which may happen in another goroutine.
type watchedReader struct {
	io.Reader
	count      atomic.Int64
	err        atomic.Pointer[error]
	head, tail []byte
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.count.Add(int64(n))
	w.head = append(w.head, p[:min(n, len(bgzfEnd)-len(w.head))]...)
	w.tail = append(w.tail, p[max(0, n-len(bgzfEnd)):n]...)
	w.tail = w.tail[:copy(w.tail, w.tail[max(0, len(w.tail)-len(bgzfEnd)):])]
	// A writer that dies leaves whole blocks, which gzip takes for a whole file.
	if errors.Is(err, io.EOF) && isBGZFBlock(w.head) && !(isBGZFBlock(w.tail) && string(w.tail[24:]) == bgzfEnd[24:]) {
		err = errors.New("the last BGZF block is missing")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		w.err.Store(new(err))
	}
	return n, err
}

func isBGZFBlock(b []byte) bool {
	return len(b) == len(bgzfEnd) && string(b[:4]) == bgzfEnd[:4] && string(b[12:16]) == bgzfEnd[12:16]
}
