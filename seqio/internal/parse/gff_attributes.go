package parse

import (
	"bytes"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// An attribute is key=value, as in GFF3, or key "value" or key value, as in
// GTF and GFF2.
type attribute struct {
	key, value []byte
	equals     bool
	quoted     bool
}

// cut parses the first attribute of column and returns the rest.
func (a *attribute) cut(column []byte, separator byte) []byte {
	column = trimLeft(column)
	n := 0
	for n < len(column) && column[n] != '=' && column[n] != ' ' && column[n] != separator {
		n++
	}
	a.key, column = column[:n], trimLeft(column[n:])
	if column, a.equals = cutPrefix(column, "="); !a.equals && hasPrefix(column, `"`) {
		a.quoted = true
		a.value, column = cut(column[1:], '"') // It may hold the separator.
		_, column = cut(column, separator)
		return column
	}
	a.value, column = cut(column, separator)
	a.value = trim(a.value)
	return column
}

func (a *attribute) text() []byte {
	if a.equals {
		return unescape(a.value)
	}
	return a.value
}

// lastColumn applies the attributes of a row to f.
func (r *gffReader) lastColumn(f *feature, column []byte) {
	separator := byte(';')
	if hasPrefix(column, "gene_id=") && bytes.IndexByte(column, ';') < 0 {
		separator = ',' // GeneMarkS and MetaGeneMark.
	}
	var id, parent, geneID, transcriptID []byte
	for len(column) > 0 {
		var a attribute
		column = a.cut(column, separator)
		switch string(a.key) {
		case "", ".":
			continue
		case "ID", "id", "Id":
			id = a.text()
			continue
		case "Parent", "parent":
			parent = a.text()
		case "gene_id":
			geneID, f.gtf = a.text(), f.gtf || a.quoted
		case "transcript_id":
			transcriptID, f.gtf = a.text(), f.gtf || !a.equals
		default:
			r.qualify(f, a.key, a.value)
		}
		if f.role == codingRow && r.wants(a.key) {
			r.attribute(a.key, a.text())
		}
	}
	f.Attributes = r.takeAttributes()
	if len(parent) > 0 {
		f.parent = r.strings.String(parent)
		f.Pseudo = f.Pseudo || f.parent == r.pseudogene
	}
	switch {
	case len(id) > 0 && !f.gtf:
		f.ID = r.strings.String(id)
	case len(parent) > 0 && !f.gtf:
		f.ID = f.parent
	case len(geneID) > 0:
		// NCBI gives every gene of some files the same transcript_id.
		f.ID, f.parent = r.strings.String(geneID), r.strings.String(transcriptID)
	default:
		f.ID = r.strings.String(transcriptID)
	}
}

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

// A feature is a gene while it is being read.
type feature struct {
	gene.Gene
	sequence int
	role     role
	parent   string // Rows are of one gene if this and the ID agree.
	gtf      bool
	partial  bool // At an end that is not stated.
}

// settlePartial opens both ends of a partial gene that does not say which is open.
func (f *feature) settlePartial() {
	if f.partial && !f.Partial() {
		f.OpenLeft, f.OpenRight = true, true
	}
}

// A role is what a GFF row says about a gene.
type role uint8

const (
	codingRow role = iota
	startRow
	stopRow
	geneRow
)
