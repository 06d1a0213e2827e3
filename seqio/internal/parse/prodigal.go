package parse

import (
	"bytes"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// prodigalSequence begins the comment above each sequence's genes in sco and GFF.
const prodigalSequence = "# Sequence Data:"

// parseProdigalHeader reads `seqnum=1;seqlen=900;seqhdr="name description"`.
func parseProdigalHeader(line []byte) (header []byte, length int, ok bool) {
	digits, _ := after(line, "seqlen=")
	header, ok = after(line, `seqhdr="`)
	header, _ = cut(header, '"')
	return header, leadingNumber(digits), ok
}

func (c *collector) prodigalHeader(line []byte) {
	if header, length, ok := parseProdigalHeader(line); ok {
		c.sequence(header).Length = length
	}
}

// scoLine reads Prodigal's simple coordinates, such as ">1_337_2799_+".
func (c *collector) scoLine(line []byte) error {
	switch {
	case hasPrefix(line, prodigalSequence):
		c.prodigalHeader(line)
		return nil
	case line[0] == '#' || c.current < 0:
		c.codeComment(line)
		return nil
	}
	var row [4][]byte
	rest := bytes.TrimPrefix(line, []byte{'>'})
	for i := range row {
		row[i], rest = cut(rest, '_')
	}
	left, okLeft := number(row[1])
	right, okRight := number(row[2])
	strand, _ := parseStrand(row[3])
	if !okLeft || !okRight || strand == gene.NoStrand {
		return c.s.Errorf("%.60q is not a gene like >1_337_2799_+; copy the file again if it is truncated", line)
	}
	span, err := c.span(left, right)
	if err != nil {
		return err
	}
	return c.add(&gene.Gene{ID: c.strings.String(row[0]), Span: span, Strand: strand})
}
