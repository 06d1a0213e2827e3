package parse

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"

	"github.com/cistron-hmm/cistron/seqio/internal/text"
)

// ErrNoSequence marks a file or record that at most describes a sequence.
var ErrNoSequence = errors.New("holds no sequence")

// A Record is one sequence of a file.
type Record struct {
	ID, Description string
	Letters         []byte
	Line            int // Where its header is.
	Circular        bool
}

// Records reads the sequences of a file one by one.
type Records struct {
	letterReader
	strings text.Arena
	stated  map[string]Sequence // By the rows of a GFF file.
}

// NewRecords reads DNA in the given format.
func NewRecords(s *text.Scanner, format Format) (*Records, error) {
	switch format {
	case FASTA, FASTQ, GenBank, EMBL, GFF:
		letters := letterReader{s: s, format: format, alphabet: newAlphabet(format, false)}
		return &Records{letterReader: letters, stated: map[string]Sequence{}}, nil
	default:
		return nil, fmt.Errorf("%s is in %s format, which holds no sequences; give a FASTA, FASTQ, GenBank or EMBL file", s.Name(), format)
	}
}

// NewAnyRecords reads FASTA in any alphabet, keeping the letters as they are.
func NewAnyRecords(s *text.Scanner) *Records {
	return &Records{letterReader: letterReader{s: s, format: FASTA, alphabet: newAlphabet(FASTA, true), anyLetter: true}}
}

// Read fills in the next record, or returns io.EOF.
func (r *Records) Read(record *Record) error {
	switch r.format {
	case FASTQ:
		return r.readFASTQ(record)
	case GenBank, EMBL:
		return r.readFlatFile(record)
	default:
		return r.readFASTA(record)
	}
}

// nextLine returns the next line that is not blank, or io.EOF.
func (r *Records) nextLine() ([]byte, error) {
	for {
		line, ok := r.s.Line()
		if !ok {
			return nil, r.end()
		}
		if line = clean(line); len(line) > 0 {
			return line, nil
		}
	}
}

func (r *Records) end() error {
	if err := r.s.Err(); err != nil {
		return err
	}
	return io.EOF
}

func (r *Records) wrongLength(record *Record, stated int) error {
	return r.s.ErrorAt(record.Line, "record %.60q states %d bases but has %d; the file is truncated or damaged, so copy it again",
		record.ID, stated, len(record.Letters))
}

// header begins a record from what follows its ">" or "@".
func (r *Records) header(record *Record, header []byte) {
	id, description := word(header)
	if len(id) == 0 {
		id = []byte(Unnamed)
		r.s.Warnf("the header has no name, so the sequence is called %q", id)
	}
	*record = Record{ID: r.strings.String(id), Line: r.s.LineNumber(), Circular: statesCircle(header)}
	if len(description) > 0 {
		record.Description = r.strings.String(description)
	}
}

// statesCircle looks for the tags of assemblers and of NCBI's submission tools.
// A bare word, such as "circular" or "complete", is no statement.
func statesCircle(header []byte) bool {
	for {
		at := bytes.IndexByte(header, '=')
		if at < 0 {
			return false
		}
		key := text.TrimRight(header[:at])
		header = header[at+1:]
		// Both keys have eight letters; Canu's is suggestCircular.
		before, key := key[:max(0, len(key)-8)], key[max(0, len(key)-8):]
		if is(key, "circular") && isTrue(tagValue(header)) || is(key, "topology") && is(tagValue(header), "circular") {
			if len(before) == 0 || !unicode.IsLetter(rune(before[len(before)-1])) || bytes.HasSuffix(before, []byte("suggest")) {
				return true
			}
		}
	}
}

func tagValue(rest []byte) []byte {
	rest = bytes.TrimLeft(rest, ` "'`)
	if end := bytes.IndexAny(rest, " \t])\"';,|_="); end >= 0 {
		return rest[:end]
	}
	return rest
}

func isTrue(value []byte) bool {
	return is(value, "true") || is(value, "yes") || is(value, "y") || is(value, "1")
}
