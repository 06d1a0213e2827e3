package seqio

import (
	"compress/gzip"
	"io"
	"io/fs"
	"runtime"
	"sync"

	"github.com/biogo/hts/bgzf"
)

// A bgzfWriter compresses on several cores into blocks that each hold exactly
// bgzf.BlockSize bytes, bar the last. The file therefore does not depend on how
// the writes were split, and a byte's block follows from its position.
type bgzfWriter struct {
	compressor *bgzf.Writer
	sink       blockSink
	filled     int // Bytes in the open block.
}

// A blockSink receives one compressed block per Write. It keeps errors to
// itself, because bgzf.Writer hangs once its destination has failed.
type blockSink struct {
	w      io.Writer
	starts []int64 // Where each block begins in the file.
	size   int64

	mu  sync.Mutex
	err error
}

func newBGZFWriter(w io.Writer) *bgzfWriter {
	b := &bgzfWriter{sink: blockSink{w: w}}
	// Higher levels would take longer than finding the genes. The level is valid.
	b.compressor, _ = bgzf.NewWriterLevel(&b.sink, gzip.BestSpeed, min(runtime.GOMAXPROCS(0), 8))
	return b
}

func (b *bgzfWriter) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		var n int
		n, err = b.compressor.Write(p[written:min(len(p), written+bgzf.BlockSize-b.filled)])
		written += n
		b.filled = (b.filled + n) % bgzf.BlockSize
	}
	return written, b.sink.fail(err)
}

// Close writes the last block and the end marker. It may be called again.
func (b *bgzfWriter) Close() error { return b.sink.fail(b.compressor.Close()) }

// abandon stops the compressor without writing the end marker, which would
// make a truncated stream look whole.
func (b *bgzfWriter) abandon() {
	_ = b.sink.fail(fs.ErrClosed)
	_ = b.Close()
}

// virtualOffset returns BGZF's address of the byte at an uncompressed position.
// It may be called only after Close.
func (b *bgzfWriter) virtualOffset(position int64) uint64 {
	return uint64(b.sink.starts[position/bgzf.BlockSize])<<16 | uint64(position%bgzf.BlockSize)
}

func (s *blockSink) Write(block []byte) (int, error) {
	if s.fail(nil) == nil {
		s.starts = append(s.starts, s.size)
		s.size += int64(len(block))
		_, err := s.w.Write(block)
		_ = s.fail(err)
	}
	return len(block), nil
}

// fail records err, if it is the first, and returns the first.
func (s *blockSink) fail(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		s.err = err
	}
	return s.err
}
