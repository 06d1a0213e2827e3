package train

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A frameReader checks labels against the bases.
type frameReader struct {
	code    gene.Code
	stops   [2]uint64 // A bit for each stop codon: as it reads, and as the other strand shows it.
	scratch []byte
}

// judge returns the fault that a model of the given kind finds in g. It mends
// the habits of annotation files: a gene that runs off its contig unmarked, a
// phase that is wrong and, for the genes model, a stop codon that was left out.
func (r *frameReader) judge(g *gene.Gene, contig []byte, kind genemodel.Kind, code gene.Code) Fault {
	if g.Strand == gene.NoStrand {
		return NoStrand
	}
	if g.Kind == gene.CodingRegion {
		g.OpenLeft, g.OpenRight = true, true
	}
	r.use(code)
	fault := r.fault(g, contig, kind)
	const shortestMended = 90 // Shorter ones lack a stop in some frame by chance.
	if fault == sound || fault == Joined || g.Len() < shortestMended {
		return fault
	}
	open := *g
	open.OpenLeft = open.OpenLeft || g.Left < 3
	open.OpenRight = open.OpenRight || g.Right > len(contig)-3 && g.Right <= len(contig)
	for phase := range uint8(3) {
		guess := open
		if guess.Phase = phase; guess.Partial() && (phase == 0 || !guess.HasStart()) && r.fault(&guess, contig, genemodel.Genes) == sound {
			*g = guess
			return sound
		}
	}
	return fault
}

func (r *frameReader) fault(g *gene.Gene, contig []byte, kind genemodel.Kind) Fault {
	bases, reverse := r.bases(g, contig)
	if g.HasStop() && (!g.HasStart() || g.Phase != 0) {
		g.Phase = uint8(len(bases) % 3)
	}
	skip := min(int(g.Phase), len(bases))
	if g.HasStop() && (len(bases)-skip)%3 != 0 {
		return BrokenFrame
	}
	whole := (len(bases) - skip) / 3 * 3
	codons, last := bases[skip:][:whole], max(whole-3, 0)
	if reverse {
		codons, last = bases[len(bases)-skip-whole:][:whole], 0
	}
	final := r.countStops(codons[last:][:min(3, whole)], reverse)
	inside := r.countStops(codons, reverse) - final

	if kind != genemodel.Genes {
		// One stop before the real one may be selenocysteine or pyrrolysine, and
		// leaves the codon positions as they are.
		if inside > final && g.Kind != gene.CodingRegion {
			return InternalStop
		}
		return sound
	}
	switch {
	case inside > 0:
		return InternalStop
	case g.Parts != nil:
		return Joined
	case final == 0 && g.HasStop() && !r.extendToStop(g, contig):
		return NoStopCodon
	}
	return sound
}

// bases returns those of g, and whether they are to be read as the other strand.
// Most genes need no copy.
func (r *frameReader) bases(g *gene.Gene, contig []byte) (bases []byte, reverse bool) {
	if g.Parts == nil && g.Right <= len(contig) {
		return contig[g.Left:g.Right], g.Strand == gene.Reverse
	}
	r.scratch = g.AppendBases(r.scratch[:0], contig)
	return r.scratch, false
}

// extendToStop takes the next codon into g if it is a stop, and reports whether it was.
func (r *frameReader) extendToStop(g *gene.Gene, contig []byte) bool {
	next := gene.Span{Left: g.Right, Right: g.Right + 3}
	if g.Strand == gene.Reverse {
		next = gene.Span{Left: g.Left - 3, Right: g.Left}
	}
	if next.Left < 0 || next.Right > len(contig) || r.countStops(contig[next.Left:next.Right], g.Strand == gene.Reverse) == 0 {
		return false
	}
	g.Left, g.Right = min(g.Left, next.Left), max(g.Right, next.Right)
	return true
}

func (r *frameReader) use(code gene.Code) {
	if code == r.code {
		return
	}
	r.code, r.stops = code, [2]uint64{}
	for codon, aminoAcid := range code.AminoAcids() {
		if aminoAcid == gene.Stop {
			r.stops[0] |= 1 << codon
			r.stops[1] |= 1 << (63 - (codon&3<<4 | codon&12 | codon>>4))
		}
	}
}

func (r *frameReader) countStops(codons []byte, reverse bool) (count int) {
	stops := r.stops[0]
	if reverse {
		stops = r.stops[1]
	}
	for ; len(codons) >= 3; codons = codons[3:] {
		x, y, z := gene.BaseIndex(codons[0]), gene.BaseIndex(codons[1]), gene.BaseIndex(codons[2])
		if stops>>((x<<4|y<<2|z)&63)&1 != 0 && x|y|z < gene.Unknown {
			count++
		}
	}
	return count
}
