// Package text turns files and pipes into lines of UTF-8 text.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/shenwei356/xopen"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEmpty marks a source with nothing in it.
var ErrEmpty = errors.New("is empty")

// A Reader gives the text of a source: decompressed, without a byte order
// mark, and with LF for every line end.
type Reader struct {
	name    string
	source  watchedReader
	decoded *xopen.Reader
	text    io.Reader
	file    *os.File // Nil unless Open opened it.
	size    int64    // Of the source; zero if unknown.
	plain   bool     // The source is a file that holds the text as it is.
	afterCR bool
}

// Open opens the file at path, or standard input for "-".
func Open(path string) (*Reader, error) {
	if path == "-" {
		return NewReader(os.Stdin, "standard input")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, readError(path, err)
	}
	r, err := NewReader(file, path)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	r.file = file
	return r, nil
}

// NewReader reads source, which messages call name, and never closes it.
func NewReader(source io.Reader, name string) (*Reader, error) {
	r := &Reader{name: name, source: watchedReader{Reader: source}}
	var err error
	if r.decoded, err = xopen.Buf(&r.source); err != nil {
		// xopen calls every failure to read the first character "no content".
		if failure := r.source.err.Load(); failure != nil {
			err = *failure
		} else if r.source.count.Load() == 0 {
			return nil, fmt.Errorf("%s %w; check the step that wrote it", name, ErrEmpty)
		} else if errors.Is(err, xopen.ErrNoContent) {
			return nil, fmt.Errorf("%s is empty once decoded, or damaged; check the step that wrote it", name)
		}
		return nil, readError(name, err)
	}
	head, _ := r.decoded.Peek(min(4, r.decoded.Buffered()))
	r.text = r.decoded
	if len(head) > 0 && head[0] >= 0xFE { // UTF-8 skips the transformer, which costs two copies.
		r.text = transform.NewReader(r.decoded, unicode.BOMOverride(transform.Nop))
	}
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			raw := make([]byte, len(head))
			_, err := file.ReadAt(raw, 0)
			r.size, r.plain = info.Size(), err == nil && bytes.Equal(raw, head)
		}
	}
	return r, nil
}

func readError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w; check the path", name, pathErr.Err)
	}
	return fmt.Errorf("%s is truncated or damaged (%w); download or copy it again", name, err)
}

// Read implements io.Reader. Errors name the source.
func (r *Reader) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		n, err = r.text.Read(p)
		n = r.unifyLineEnds(p[:n])
	}
	if err != nil && err != io.EOF { //nolint:errorlint // A wrapped EOF is a failure.
		err = readError(r.name, err)
	}
	return n, err
}

// unifyLineEnds rewrites CR and CRLF as LF in place, and returns the new length.
func (r *Reader) unifyLineEnds(p []byte) int {
	if !r.afterCR && bytes.IndexByte(p, '\r') < 0 {
		return len(p)
	}
	n := 0
	for rest := p; len(rest) > 0; {
		if r.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, r.afterCR = bytes.Cut(rest, []byte{'\r'})
		n += copy(p[n:], line)
		if r.afterCR {
			p[n] = '\n'
			n++
		}
	}
	return n
}

// Close releases the decompressor, and the file if Open opened it.
func (r *Reader) Close() error {
	if r.decoded == nil {
		return nil
	}
	err := r.decoded.Close()
	r.decoded, r.text = nil, closedReader{}
	if r.file != nil {
		err = errors.Join(err, r.file.Close())
	}
	return err
}

// Progress returns the bytes read from the source, and its size or zero. Any
// goroutine may call it.
func (r *Reader) Progress() (done, total int64) { return r.source.count.Load(), r.size }

// SizeHint guesses the length of the whole text, or returns zero.
func (r *Reader) SizeHint() int64 {
	if r.plain {
		return r.size
	}
	return 4 * r.size // DNA does not compress below two bits a base.
}

// DistanceTo returns how many bytes, not counting line ends, come before the
// next c, or zero if the source cannot be searched without consuming it.
func (r *Reader) DistanceTo(c byte) (distance int64) {
	if !r.plain {
		return 0
	}
	file, buf := r.source.Reader.(*os.File), make([]byte, 1<<16)
	for at := r.source.count.Load() - int64(r.decoded.Buffered()); ; at += int64(len(buf)) {
		n, err := file.ReadAt(buf, at)
		before, _, found := bytes.Cut(buf[:n], []byte{c})
		distance += int64(len(before) - bytes.Count(before, []byte{'\n'}) - bytes.Count(before, []byte{'\r'}))
		if found || err != nil {
			return distance
		}
	}
}

type closedReader struct{}

func (closedReader) Read([]byte) (int, error) { return 0, os.ErrClosed }
