package parse

import "github.com/cistron-hmm/cistron/genemodel/gene"

// An insdcFeature gathers a feature of GenBank, EMBL or NCBI's feature table,
// which share their keys and qualifiers.
type insdcFeature struct {
	*collector
	f         feature
	location  location
	firstLine int
	wanted    bool
	landmark  bool
	stranded  bool
	idRank    int
}

func (r *insdcFeature) begin(key []byte) {
	r.f, r.firstLine, r.idRank = feature{}, r.s.LineNumber(), 0
	r.location = location{parts: r.location.parts[:0]}
	r.wanted, r.stranded, r.landmark = true, true, is(key, "source") || is(key, "REFERENCE")
	switch {
	case r.Region != nil || is(key, "CDS"):
	case is(key, "misc_feature"): // Until its note makes it a coding segment.
		r.f.role = otherRow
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
	case "note":
		first, rest := cut(value, ';')
		if id, ok := cutPrefix(first, "ID="); ok && r.idRank == 0 { // Prodigal names its genes here.
			r.f.ID, r.idRank = r.strings.String(id), 1
		} else if r.f.role == otherRow && string(first) == gene.CodingRegion.String() {
			phase, stranded := after(rest, "phase=")
			r.f.role, r.f.Kind, r.f.Phase, r.stranded = codingRow, gene.CodingRegion, uint8(leadingNumber(phase)%3), stranded
		}
	}
	if rank > r.idRank {
		r.f.ID, r.idRank = r.strings.String(value), rank
	}
	if r.f.role == codingRow && r.wants(key) {
		r.attribute(key, value)
	}
}

// matters reports whether the feature, with all its qualifiers, is asked for.
func (r *insdcFeature) matters() bool {
	return r.f.role == codingRow || r.f.role == geneRow && r.f.Pseudo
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
	if !r.matters() {
		return nil
	}
	if l.elsewhere || len(l.parts) == 0 || l.forward == l.reverse {
		r.s.WarnAt(r.firstLine, "skipped a gene that does not lie on one strand of this sequence")
		return nil
	}
	if l.reverse {
		f.Strand = gene.Reverse
	} else if r.stranded {
		f.Strand = gene.Forward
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
