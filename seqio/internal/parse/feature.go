package parse

import (
	"bytes"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A feature is a gene while it is being read.
type feature struct {
	gene.Gene
	sequence int
	role     role
	parent   string // Rows are of one gene if this and the ID agree.
	gtf      bool
	cut      bool // The rows are numbered, as GTF writers do for a gene across the origin.
	partial  bool // At an end that is not stated.
}

// settlePartial opens both ends of a partial gene that does not say which is open.
func (f *feature) settlePartial() {
	if f.partial && !f.Partial() {
		f.OpenLeft, f.OpenRight = true, true
	}
}

// A role is what a row, or a feature, says about a gene.
type role uint8

const (
	codingRow role = iota
	startRow
	stopRow
	geneRow
	otherRow
)

// qualify applies an attribute or qualifier that has a field in gene.Gene.
func (c *collector) qualify(f *feature, key, value []byte) {
	switch string(key) {
	case "pseudo", "Pseudo":
		f.Pseudo = f.Pseudo || len(value) == 0 || isTrue(value)
	case "pseudogene":
		f.Pseudo = f.Pseudo || !is(value, "false")
	case "gene_biotype", "biotype":
		f.Pseudo = f.Pseudo || bytes.HasSuffix(value, []byte("pseudogene"))
	case "partial", "Partial":
		if len(value) == 2 && isNumber(value) { // Prodigal and GeneMark: left, then right.
			f.OpenLeft, f.OpenRight = f.OpenLeft || value[0] == '1', f.OpenRight || value[1] == '1'
		} else {
			f.partial = len(value) == 0 || isTrue(value)
		}
	case "start_range": // These two mean left and right on either strand.
		f.OpenLeft = true
	case "end_range":
		f.OpenRight = true
	case "transl_table":
		f.Code = c.parseCode(value)
	case "codon_start":
		if n, _ := number(value); f.Phase == 0 && (n == 2 || n == 3) && c.Format != GFF && c.Format != GTF {
			f.Phase = uint8(n - 1)
		}
	}
}
