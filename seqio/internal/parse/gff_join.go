package parse

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// JoinWindow is how many other genes may stand between the rows of one. It is
// more than a prokaryote has, so a genome's rows may come in any order.
const JoinWindow = 1 << 14

// A joiner holds genes back until no more of their rows can come.
type joiner struct {
	out      *collector
	pending  []*draft
	open     map[joinKey]*draft
	spare    []*draft
	sawStops bool
}

type joinKey struct {
	id, parent string
	sequence   int
	strand     gene.Strand
}

func (f *feature) key() joinKey { return joinKey{f.ID, f.parent, f.sequence, f.Strand} }

// A draft is the rows of one gene so far.
type draft struct {
	feature
	pieces   []piece // Empty while the feature itself is the only one.
	hasStart bool
	hasStop  bool
}

type piece struct {
	gene.Span
	phase uint8
	role  role
}

func (j *joiner) join(f *feature) error {
	j.sawStops = j.sawStops || f.role == stopRow
	joinable := f.ID != "" && f.Kind == gene.CDS
	if joinable {
		if d := j.open[f.key()]; d != nil {
			return j.extend(d, f)
		}
	}
	if len(j.pending) == 2*JoinWindow {
		if err := j.flush(JoinWindow); err != nil {
			return err
		}
	}
	if len(j.spare) == 0 {
		block := make([]draft, 128)
		for i := range block {
			j.spare = append(j.spare, &block[i])
		}
	}
	d := j.spare[len(j.spare)-1]
	j.spare, j.pending = j.spare[:len(j.spare)-1], append(j.pending, d)
	*d = draft{feature: *f, pieces: d.pieces[:0], hasStart: f.role == startRow, hasStop: f.role == stopRow}
	if joinable {
		if j.open == nil {
			j.open = map[joinKey]*draft{}
		}
		j.open[f.key()] = d
	}
	return nil
}

func (j *joiner) extend(d *draft, f *feature) error {
	if len(d.pieces) == 0 {
		d.pieces = append(d.pieces, piece{d.Span, d.Phase, d.role})
	}
	if len(d.pieces) == MaxParts {
		return j.out.s.Errorf("more than %d rows have the ID %.60q; give each gene its own", MaxParts, f.ID)
	}
	d.pieces = append(d.pieces, piece{f.Span, f.Phase, f.role})
	d.hasStart, d.hasStop = d.hasStart || f.role == startRow, d.hasStop || f.role == stopRow
	if f.role != codingRow {
		return nil
	}
	if d.role != codingRow {
		d.feature = *f
	}
	d.OpenLeft, d.OpenRight = d.OpenLeft || f.OpenLeft, d.OpenRight || f.OpenRight
	d.Pseudo, d.partial = d.Pseudo || f.Pseudo, d.partial || f.partial
	return nil
}

// flush passes on the n oldest genes.
func (j *joiner) flush(n int) error {
	last := n == len(j.pending)
	for _, d := range j.pending[:n] {
		if !last {
			delete(j.open, d.key())
			j.spare = append(j.spare, d)
		}
		if d.role != codingRow {
			continue
		}
		if len(d.pieces) > 0 {
			d.assemble(j.out.Sequences[d.sequence])
		}
		if d.gtf && d.Kind == gene.CDS && !d.Partial() && (j.sawStops || d.partial && d.hasStart) {
			open5, open3 := d.partial && !d.hasStart, !d.hasStop
			if d.OpenLeft, d.OpenRight = open5, open3; d.Strand == gene.Reverse {
				d.OpenLeft, d.OpenRight = open3, open5
			}
		}
		d.settlePartial()
		if err := j.out.emit(d.sequence, &d.Gene); err != nil {
			return err
		}
	}
	j.pending = slices.Delete(j.pending, 0, n)
	return nil
}

// assemble sets the extent and phase of a gene from its rows.
func (d *draft) assemble(seq Sequence) {
	var parts []gene.Span
	for _, p := range d.pieces {
		if p.role == codingRow && (len(parts) == 0 || parts[len(parts)-1] != p.Span) { // A row may be repeated.
			parts = append(parts, p.Span)
		}
	}
	for _, p := range d.pieces {
		if p.role == stopRow {
			parts = withStop(parts, p.Span)
		}
	}
	if d.cut && seq.Length == 0 { // GTF states no lengths, but then one piece ends at the origin.
		seq.Circular = true
		for _, part := range parts {
			seq.Length = max(seq.Length, part.Right)
		}
	}
	SetParts(&d.Gene, parts, seq)
	first := d.Span
	if d.Parts != nil {
		first = d.Parts[0]
	}
	for _, p := range d.pieces {
		if shift := first.Left - p.Left; p.role == codingRow && (shift == 0 || shift == seq.Length) {
			d.Phase = p.phase
		}
	}
	if d.gtf { // GFF3 can write a gene across the origin in one row, so there two rows are a join.
		fuseAtOrigin(&d.Gene, seq.Length)
	}
}

// withStop adds a stop codon, or a piece of one, unless parts have it already.
func withStop(parts []gene.Span, stop gene.Span) []gene.Span {
	for i, part := range parts {
		if part.Overlap(stop) >= 0 {
			parts[i] = gene.Span{Left: min(part.Left, stop.Left), Right: max(part.Right, stop.Right)}
			return parts
		}
	}
	return append(parts, stop)
}
