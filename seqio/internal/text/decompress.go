package text

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// decompress returns the content of source, or nil if it is not compressed.
// None of these readers starts a goroutine, so none needs closing.
//
// shenwei356/xopen does this in one call, but it pools its gzip readers, and
// one that has met a few damaged files blocks for ever on the next.
func decompress(source *bufio.Reader) (io.Reader, error) {
	magic, _ := source.Peek(6) // A failure shows again on the next read.
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		return gzip.NewReader(source)
	case bytes.HasPrefix(magic, []byte("BZh")):
		return bzip2.NewReader(source), nil
	case bytes.HasPrefix(magic, []byte("\xfd7zXZ\x00")):
		return xz.NewReader(source)
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")), bytes.HasPrefix(magic, []byte("\x50\x2a\x4d\x18")):
		return zstd.NewReader(source, zstd.WithDecoderConcurrency(1))
	}
	return nil, nil
}

// A watchedReader sees the bytes of a source before they are decompressed.
type watchedReader struct {
	io.Reader
	count atomic.Int64
	head  []byte
	zeros int   // At the end of what has been read.
	err   error // Kept, since a terminal can be read on past its end.
}

func (w *watchedReader) Read(p []byte) (n int, _ error) {
	if w.err != nil {
		return 0, w.err
	}
	n, w.err = w.Reader.Read(p)
	w.count.Add(int64(n))
	w.head = append(w.head, p[:min(n, 14-len(w.head))]...)
	if kept := len(bytes.TrimRight(p[:n], "\x00")); kept > 0 {
		w.zeros = n - kept
	} else {
		w.zeros += n
	}
	// A writer that dies leaves whole blocks, which gzip takes for a whole file.
	// BGZF therefore ends with an empty block: a checksum and a length of zero.
	if errors.Is(w.err, io.EOF) && bytes.HasPrefix(w.head, []byte("\x1f\x8b\x08\x04")) && bytes.HasSuffix(w.head, []byte("BC")) && w.zeros < 8 {
		w.err = errors.New("the empty last block of BGZF is missing")
	}
	return n, w.err
}
