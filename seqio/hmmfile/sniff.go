package hmmfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/cistron-hmm/cistron/seqio/internal/text"
)

// A textFormat is a kind of file that users of profiles have at hand.
type textFormat int

const (
	unknownFormat textFormat = iota
	fastaFormat
	stockholmFormat
	flatFormat // UniProt, EMBL, GenBank or GenPept.
	profileFormat
)

// headSize is how far into a file its format must show.
const headSize = 64 << 10

// sniff returns the whole text of r, and the format of the first line that shows one.
func sniff(r io.Reader, name string) (io.Reader, textFormat, error) {
	plain, err := text.NewReader(r, name)
	if err != nil {
		return nil, unknownFormat, err
	}
	source := bufio.NewReaderSize(plain, headSize)
	head, err := source.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, unknownFormat, err
	}
	return source, formatOf(head), nil
}

func scanLines(r io.Reader, name string) (*text.Scanner, error) {
	plain, err := text.NewReader(r, name)
	if err != nil {
		return nil, err
	}
	return text.NewScanner(plain, nil), nil
}

func formatOf(head []byte) textFormat {
	for line := range bytes.Lines(head) {
		switch first, _ := cutField(line); {
		case isStockholmHeader(line):
			return stockholmFormat
		case bytes.HasPrefix(first, []byte(">")):
			return fastaFormat
		case string(first) == "ID" || string(first) == "LOCUS":
			return flatFormat
		case bytes.HasPrefix(first, []byte("HMMER")):
			return profileFormat
		case bytes.HasPrefix(first, []byte("@")) || bytes.HasPrefix(first, []byte("##gff")):
			return unknownFormat // FASTQ and GFF3 have lines that would mislead.
		}
	}
	return unknownFormat
}

func isStockholmHeader(line []byte) bool {
	rest, ok := bytes.CutPrefix(skipBlanks(line), []byte("#"))
	word, _ := cutField(rest)
	return ok && bytes.EqualFold(word, []byte("STOCKHOLM"))
}
