package hmmfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"
	"github.com/biogo/biogo/seq/multi"

	"github.com/cistron-hmm/cistron/seqio"
)

// maxAlignmentLine is far above the width of any alignment that a profile can hold.
const maxAlignmentLine = 64 << 20

// An Alignment is a multiple alignment with what its file says about the
// family. Its rows are equally long, and keep their letters as they were written.
type Alignment struct {
	*multi.Multi // ID and Desc are empty unless the file gives them.
	Accession    string
	Gathering    *float64 // The curator's lowest bit score for a member, or nil.
}

// An AlignmentReader reads Stockholm files, which may hold many alignments,
// and aligned FASTA.
type AlignmentReader struct {
	source *bufio.Reader
	name   string
	warn   func(string)
	lines  *bufio.Scanner // Set for Stockholm.
	line   int
	begun  bool
}

// NewAlignmentReader reads text, which messages call name. Warn may be nil.
func NewAlignmentReader(text io.Reader, name string, warn func(string)) *AlignmentReader {
	return &AlignmentReader{source: bufio.NewReaderSize(text, 64<<10), name: name, warn: warn}
}

// Read returns the next alignment, or io.EOF.
func (r *AlignmentReader) Read() (*Alignment, error) {
	if r.lines != nil {
		return r.readStockholm()
	} else if r.begun {
		return nil, io.EOF
	}
	r.begun = true
	head, err := r.source.Peek(r.source.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for line := range bytes.Lines(head) {
		switch line = bytes.TrimSpace(line); {
		case isStockholmHeader(line):
			r.lines = bufio.NewScanner(r.source)
			r.lines.Buffer(nil, maxAlignmentLine)
			return r.readStockholm()
		case bytes.HasPrefix(line, []byte(">")):
			return r.readFASTA()
		case bytes.HasPrefix(line, []byte("HMMER")):
			return nil, fmt.Errorf("%s is a profile already; use it with cistron profile search", r.name)
		}
	}
	return nil, fmt.Errorf("%s has neither a \"# STOCKHOLM 1.0\" line nor a \">\" line; save the alignment as Stockholm or aligned FASTA", r.name)
}

func isStockholmHeader(line []byte) bool {
	rest, ok := bytes.CutPrefix(line, []byte("#"))
	word, _ := cutField(rest)
	return ok && bytes.EqualFold(word, []byte("STOCKHOLM"))
}

func (r *AlignmentReader) readFASTA() (*Alignment, error) {
	a := &Alignment{Multi: new(multi.Multi)}
	for rows := seqio.NewFASTAReader(r.source, r.name, r.warn); ; {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return a, r.checkRows(a, r.name)
		} else if err != nil {
			return nil, err
		}
		a.Seq = append(a.Seq, row)
	}
}

func (r *AlignmentReader) checkRows(a *Alignment, where string) error {
	if len(a.Seq) == 0 {
		return fmt.Errorf("%s: the alignment has no sequences; check the program that made it", where)
	}
	for _, row := range a.Seq {
		if first := a.Seq[0]; row.Len() != first.Len() {
			return fmt.Errorf("%s: sequence %q has %d columns and %q has %d; align the sequences first, and give each its own name",
				where, first.Name(), first.Len(), row.Name(), row.Len())
		}
	}
	return nil
}

func (r *AlignmentReader) readStockholm() (*Alignment, error) {
	a, rows := &Alignment{Multi: new(multi.Multi)}, map[string]*linear.Seq{}
	where := func() string { return fmt.Sprintf("%s:%d", r.name, r.line) }
	open := false
	for r.lines.Scan() {
		r.line++
		line := bytes.TrimSpace(r.lines.Bytes())
		switch first, rest := cutField(line); {
		case isStockholmHeader(line):
			if len(rows) > 0 {
				return nil, fmt.Errorf("%s: an alignment starts before the last one has ended; add the missing // line", where())
			}
			open = true
		case bytes.EqualFold(first, []byte("#=GF")):
			if tag, value := cutField(rest); !a.setTag(strings.ToUpper(string(tag)), value) {
				return nil, fmt.Errorf("%s: the GA line needs a bit score, not %.40q", where(), value)
			}
		case len(first) == 0 || first[0] == '#':
		case !open:
			return nil, fmt.Errorf("%s: there is text outside any alignment; remove it, or put \"# STOCKHOLM 1.0\" above it", where())
		case string(line) == "//":
			return a, r.checkRows(a, where())
		default:
			letters, more := cutField(rest)
			if len(letters) == 0 || len(more) > 0 {
				return nil, fmt.Errorf("%s: expected a name and its aligned letters, with no blanks in either", where())
			}
			row := rows[string(first)]
			if row == nil {
				row = linear.NewSeq(string(first), nil, nil)
				rows[row.ID], a.Seq = row, append(a.Seq, row)
			}
			row.Seq = append(row.Seq, alphabet.BytesToLetters(letters)...)
		}
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s: the next line is longer than %d MB; check the file", where(), maxAlignmentLine>>20)
	case err != nil:
		return nil, err
	case open:
		return nil, fmt.Errorf("%s: the alignment has no // line at its end; the file may be cut short, so fetch it again or add the line", where())
	}
	return nil, io.EOF
}

func (a *Alignment) setTag(tag string, value []byte) bool {
	switch tag {
	case "ID":
		a.ID = string(value)
	case "AC":
		a.Accession = string(value)
	case "DE":
		if len(a.Desc) < 10_000 { // More is no description, and would take quadratic time to join.
			a.Desc = strings.TrimSpace(a.Desc + " " + string(value))
		}
	case "GA":
		a.Gathering = parseGathering(value)
		return a.Gathering != nil
	}
	return true
}
