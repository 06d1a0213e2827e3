package parse

import (
	"bytes"
	"errors"
	"fmt"
	"io"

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
	format  Format
	strings text.Arena
	circles map[string]bool // As the rows of a GFF file state.
}

// NewRecords reads DNA in the given format.
func NewRecords(s *text.Scanner, format Format) (*Records, error) {
	switch format {
	case FASTA, FASTQ, GenBank, EMBL, GFF:
		return &Records{letterReader: letterReader{s: s, alphabet: newAlphabet(format, false)}, format: format}, nil
	default:
		return nil, fmt.Errorf("%s is in %s format, which holds no sequences; give a FASTA, FASTQ, GenBank or EMBL file", s.Name(), format)
	}
}

// NewAnyRecords reads FASTA in any alphabet, keeping the letters as they are.
func NewAnyRecords(s *text.Scanner) *Records {
	return &Records{letterReader: letterReader{s: s, alphabet: newAlphabet(FASTA, true), anyLetter: true}, format: FASTA}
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

// header begins a record from what follows its ">" or "@".
func (r *Records) header(record *Record, header []byte) error {
	id, description := word(header)
	if len(id) == 0 {
		return r.s.Errorf("the header has no name; write one straight after its first character")
	}
	*record = Record{ID: r.strings.String(id), Line: r.s.LineNumber(), Circular: statesCircle(header)}
	if len(description) > 0 {
		record.Description = r.strings.String(description)
	}
	return nil
}

// statesCircle looks for the tags of assemblers and of NCBI's submission tools.
// A bare word, such as "circular" or "complete", is no statement.
func statesCircle(header []byte) bool {
	for {
		at := bytes.IndexByte(header, '=')
		if at < 0 {
			return false
		}
		key, value := text.TrimRight(header[:at]), bytes.TrimLeft(header[at+1:], ` "'`)
		key = key[bytes.LastIndexAny(key, " \t[(;,|_")+1:]
		if end := bytes.IndexAny(value, " \t])\"';,|_"); end >= 0 {
			value = value[:end]
		}
		if (is(key, "circular") || is(key, "suggestCircular")) && isTrue(value) || is(key, "topology") && is(value, "circular") {
			return true
		}
		header = header[at+1:]
	}
}

func isTrue(value []byte) bool {
	return is(value, "true") || is(value, "yes") || is(value, "y") || is(value, "1")
}

func (r *Records) readFASTA(record *Record) error {
	header, err := r.findFASTAHeader()
	if err != nil {
		return err
	}
	if err := r.header(record, header); err != nil {
		return err
	}
	record.Circular = record.Circular || r.circles[record.ID]
	for {
		next, err := r.read()
		if err != nil {
			return err
		}
		// In GFF, a directive may begin the rows of another file.
		if next == 0 || next == '>' || next == '#' && r.format == GFF {
			record.Letters = r.slab.Take()
			return nil
		}
		r.s.SkipLine()
	}
}

func (r *Records) findFASTAHeader() ([]byte, error) {
	for {
		line, err := r.nextLine()
		switch {
		case err != nil:
			return nil, err
		case line[0] == '>':
			return line[1:], nil
		case line[0] == ';' || line[0] == '#':
		case r.format == GFF:
			if seqid, ok := circularSeqid(line); ok {
				if r.circles == nil {
					r.circles = map[string]bool{}
				}
				r.circles[string(seqid)] = true
			}
		case looksLikeBases(line) || r.anyLetter && len(firstWord(line)) == len(line):
			return nil, r.s.Errorf("the sequence has no header; add a line such as >name above it")
		default:
			r.s.Warnf("skipped %.40q, which stands above the first header", line)
		}
	}
}

func (r *Records) readFASTQ(record *Record) error {
	line, err := r.nextLine()
	for err == nil && line[0] != '@' && !r.started && !looksLikeBases(line) {
		r.s.Warnf("skipped %.40q, which stands above the first header", line)
		line, err = r.nextLine()
	}
	if err != nil {
		return err
	}
	if line[0] != '@' {
		return r.s.Errorf("a FASTQ record begins with @, not %.20q; the file is damaged, so copy it again", line)
	}
	if err := r.header(record, line[1:]); err != nil {
		return err
	}
	if next, err := r.read(); err != nil {
		return err
	} else if next != '+' {
		return r.s.ErrorAt(record.Line, "read %.60q has no + line; the file is truncated or damaged, so copy it again", record.ID)
	}
	record.Letters = r.slab.Take()
	r.s.SkipLine()
	// Qualities may wrap and may begin with @, so only their number ends them.
	qualities := 0
	for more := true; more && qualities < len(record.Letters); {
		var n int
		n, more = r.s.SkipLine()
		qualities += n
	}
	if qualities != len(record.Letters) {
		return r.s.ErrorAt(record.Line, "read %.60q has %d bases but %d qualities; the file is truncated or damaged, so copy it again",
			record.ID, len(record.Letters), qualities)
	}
	return nil
}

func (r *Records) readFlatFile(record *Record) error {
	entry, err := readEntry(r.s, r.format, nil)
	if err != nil {
		return err
	}
	if entry.protein {
		return r.s.ErrorAt(entry.line, "%.60q is a protein; give the DNA instead", entry.id())
	}
	if entry.hasOrigin {
		if _, err := r.read(); err != nil {
			return err
		}
		r.s.SkipLine()
	}
	*record = Record{ID: entry.id(), Description: entry.description(), Letters: r.slab.Take(), Line: entry.line, Circular: entry.circular}
	switch n := len(record.Letters); {
	case n == 0 && entry.length > 0:
		return r.s.ErrorAt(entry.line, "record %.60q %w; download it with its sequence, as \"GenBank (full)\" or FASTA", record.ID, ErrNoSequence)
	case n != entry.length && entry.length > 0:
		return r.s.ErrorAt(entry.line, "record %.60q states %d bases but has %d; the file is truncated or damaged, so copy it again",
			record.ID, entry.length, n)
	}
	return nil
}
