package parse

import (
	"bytes"
	"errors"
	"io"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio/internal/text"
)

// A flatFileReader reads the feature tables of GenBank and EMBL records.
type flatFileReader struct {
	insdcFeature
	entry     *entry
	where     []byte // The text of the location.
	qualifier []byte // The text of the last qualifier, without its slash.
	quoted    bool   // It is inside its quotes.
	skipping  bool   // It is a translation.
}

func readFlatFile(c *collector) error {
	r := &flatFileReader{insdcFeature: insdcFeature{collector: c}}
	for {
		e, err := readEntry(c.s, c.Format, r.line)
		if errors.Is(err, io.EOF) && c.s.Err() == nil {
			return nil
		} else if err != nil {
			return err
		}
		r.enter(e)
		if err := r.finish(); err != nil {
			return err
		}
		// All the features are there even if the bases are cut short.
		if e.hasOrigin && !skipOrigin(c.s) && c.s.Err() == nil {
			c.s.Warnf("record %.60q does not end with //; the file may be truncated", e.id())
		}
	}
}

func (r *flatFileReader) enter(e *entry) {
	if e != r.entry {
		r.entry, r.code = e, 0
		seq := r.sequence([]byte(e.id()))
		seq.Length, seq.Circular = e.length, e.circular
		r.codeComment(e.definition)
	}
}

func (r *flatFileReader) line(e *entry, line []byte) error {
	r.enter(e)
	content := trimLeft(line)
	indent := line[:len(line)-len(content)]
	switch {
	case len(content) == 0:
	// Keys stand in column 6, and all else in column 22.
	case len(indent) < 12 && content[0] != '/' && bytes.Count(indent, []byte{'\t'}) < 2:
		if err := r.finish(); err != nil {
			return err
		}
		key, where := word(content)
		r.begin(key)
		r.where = append(r.where[:0], where...)
	case !r.wanted:
	case content[0] == '/' && !r.quoted:
		r.endQualifier()
		r.skipping = hasPrefix(content, "/translation=")
		r.extendQualifier(content[1:])
	case len(r.qualifier) > 0 || r.skipping:
		r.extendQualifier(content)
	default:
		r.where = append(r.where, content...)
	}
	if len(r.where)+len(r.qualifier) > text.MaxLine {
		return r.s.Errorf("a location or qualifier is longer than the limit of %d MiB; check for a missing quote", text.MaxLine>>20)
	}
	return nil
}

func (r *flatFileReader) extendQualifier(content []byte) {
	r.quoted = r.quoted != (bytes.Count(content, []byte{'"'})%2 == 1)
	if r.skipping {
		return
	}
	if len(r.qualifier) > 0 {
		r.qualifier = append(r.qualifier, ' ')
	}
	r.qualifier = append(r.qualifier, content...)
}

func (r *flatFileReader) endQualifier() {
	if len(r.qualifier) > 0 {
		key, value := cut(r.qualifier, '=')
		r.addQualifier(key, unquote(value))
	}
	r.qualifier, r.quoted, r.skipping = r.qualifier[:0], false, false
}

func (r *flatFileReader) finish() error {
	if !r.wanted {
		return nil
	}
	r.endQualifier()
	if err := r.location.parse(r.where); err != nil {
		return r.s.ErrorAt(r.firstLine, "cannot read the location %.60q: %w; write it like complement(join(1..90,92..300))", r.where, err)
	}
	return r.end()
}

// An insdcFeature gathers a feature of GenBank, EMBL or NCBI's feature table,
// which share their keys and qualifiers.
type insdcFeature struct {
	*collector
	f         feature
	location  location
	firstLine int
	wanted    bool
	landmark  bool
	idRank    int
}

func (r *insdcFeature) begin(key []byte) {
	r.f, r.firstLine, r.idRank = feature{}, r.s.LineNumber(), 0
	r.location = location{parts: r.location.parts[:0]}
	r.wanted, r.landmark = true, is(key, "source") || is(key, "REFERENCE")
	switch {
	case r.Region != nil || is(key, "CDS"):
	case is(key, "CDS_region"):
		r.f.Kind = gene.CodingRegion
	case is(key, "gene"):
		r.f.role = geneRow
	default:
		r.wanted = false
	}
}

func (r *insdcFeature) addQualifier(key, value []byte) {
	r.qualify(&r.f, key, value)
	rank := 0
	switch string(key) {
	case "locus_tag":
		rank = 3
	case "protein_id":
		rank = 2
	case "note": // Prodigal names its genes here.
		if id, ok := cutPrefix(value, "ID="); ok && r.idRank == 0 {
			id, _ = cut(id, ';')
			r.f.ID, r.idRank = r.strings.String(id), 1
		}
	}
	if rank > r.idRank {
		r.f.ID, r.idRank = r.strings.String(value), rank
	}
	if r.f.role == codingRow && r.wants(key) {
		r.attribute(key, value)
	}
}

// end passes on the feature, whose location has been read.
func (r *insdcFeature) end() error {
	f, l := &r.f, &r.location
	f.Attributes, r.wanted = r.takeAttributes(), false
	if r.Region != nil {
		for _, part := range l.parts {
			r.Region(r.current, part, r.landmark)
		}
		return nil
	}
	if f.role == geneRow && !f.Pseudo {
		return nil
	}
	if l.elsewhere || len(l.parts) == 0 || l.forward == l.reverse {
		r.s.WarnAt(r.firstLine, "skipped a gene that does not lie on one strand of this sequence")
		return nil
	}
	if f.Strand = gene.Forward; l.reverse {
		f.Strand = gene.Reverse
	}
	f.OpenLeft, f.OpenRight = l.openLeft, l.openRight
	f.settlePartial()
	seq := r.Sequences[r.current]
	if SetParts(&f.Gene, l.parts, seq); f.Parts != nil {
		l.parts = nil // The gene keeps them.
	}
	fuseAtOrigin(&f.Gene, seq.Length)
	if f.role == geneRow {
		r.addPseudogene(f.Gene)
		return nil
	}
	// A CDS inherits /pseudo from the gene around it.
	if n := len(r.Pseudogenes); n > 0 && f.ID != "" && r.Pseudogenes[n-1].ID == f.ID {
		f.Pseudo = true
	} else if n > 0 && r.Pseudogenes[n-1].Span == f.Span && r.Pseudogenes[n-1].Seqid == seq.ID {
		f.Pseudo = true
	}
	return r.add(&f.Gene)
}
