package seqio

import (
	"io"

	"github.com/cistron-hmm/cistron/seqio/internal/text"
)

// OpenText opens the file at path, or standard input for "-". What it returns
// is decompressed (gzip, BGZF, xz, bzip2 or zstd), is UTF-8 without a byte
// order mark, and has LF for every line end. An empty input is an error.
func OpenText(path string) (io.ReadCloser, error) {
	r, err := text.Open(path)
	if err != nil {
		return nil, err
	}
	return r, nil
}
