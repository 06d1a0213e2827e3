package candidate

import (
	"math/bits"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// codeEvidence holds the evidence that TGA, and that TAG, is read through.
type codeEvidence [2]readThrough

type readThrough struct {
	logOdds int
	sites   uint64 // A bit, by a hash of its codons, for each stop that speaks for it.
}

// Pseudogenes, selenocysteine and chance put a bound on what one stop can tell.
const stopBound = 5 * Nat

func (r *readThrough) add(other readThrough) {
	r.logOdds, r.sites = r.logOdds+other.logOdds, r.sites|other.sites
}

// bounded returns the log-odds, in which many copies of a stop tell no more than one.
func (r *readThrough) bounded() int {
	if distinct := bits.OnesCount64(r.sites); distinct < 16 {
		return min(r.logOdds, distinct*stopBound)
	}
	return r.logOdds
}

// weighStop adds what follows the stop of a frame that clearly codes. If the stop
// is really a sense codon, coding goes on. If it is a stop, the frame is most
// likely dead, or else another gene starts in it.
func (e *codeEvidence) weighStop(p *Piece, o *ORF, table *CodingTable) {
	codons := p.codons[o.Strand]
	// Where TGA is tryptophan, it takes the place of most TGG.
	for at := max(o.Start, o.End-600); at < o.End; at += 3 {
		if codons[at] == tgg {
			e[0].logOdds -= Nat / 10
		}
	}
	stop, which := codons[o.End], 0
	switch stop {
	case tga:
	case tag:
		which = 1
	default:
		return
	}
	const window = 60
	sum, untilStart, previous, n := 0, 1<<30, stop, 0
	for at := o.End + 3; n < window; at, n = at+3, n+1 {
		codon := codons[at]
		if p.code.ends[codon] == 1 && codon != stop {
			if codon < unknown {
				sum -= 2 * Nat // A gene seldom ends so soon.
			}
			break
		}
		sum += int(table.at(previous, codon))
		if previous = codon; isStart(codon) {
			ifNew := sum + 3*Nat
			if codon == atg && n < 6 || n == 0 { // Just where the next gene of an operon would start.
				ifNew -= 7 * Nat / 2
			}
			untilStart = min(untilStart, ifNew)
		}
	}
	site := readThrough{logOdds: max(min(sum, untilStart, int(o.best[builtIn]), stopBound), -stopBound)}
	if site.logOdds > 0 {
		site.sites = 1 << (endHash(codons, o.End) >> 26)
	}
	e[which].add(site)
}

// A tally is what tells the genetic code of a contig, or of several.
type tally struct {
	evidence  codeEvidence
	gc, bases int
}

// verdict returns the most probable code, and its log-odds against the next.
func (t *tally) verdict(caution int) (code gene.Code, margin int) {
	// Known code 4 genomes have at most about 40% GC, and most far less.
	tga := t.evidence[0].bounded() - caution - Nat*min(max(100*t.gc/max(t.bases, 1)-32, 0), 20)
	switch tag := t.evidence[1].bounded() - 12*Nat; {
	case tga > 0 && tga >= tag:
		return gene.Mycoplasma, tga
	case tag > 0:
		return gene.Amber, tag
	default:
		return gene.Bacterial, -max(tga, tag)
	}
}

// DetectCodes returns the genetic code of each contig, and of all together, judged
// from a Scan with the Bacterial code. If the contigs are pooled, each has the
// common code unless it plainly has another, as a phage in a host's draft may.
func (s *Set) DetectCodes(pooled bool) (codes []gene.Code, common gene.Code) {
	s.eachChunk(func(c *chunk) {
		for i := range c.orfs {
			// The other frames over a gene also look like coding on both sides of their stops.
			if o := &c.orfs[i]; o.best[builtIn] > 2*Nat && c.piece.Owns(o) && c.piece.shadowOver(o) <= shade(o.best[builtIn]) {
				c.evidence.weighStop(c.piece, o, &s.Params.Typical[o.table])
			}
		}
	})
	tallies, all := reuse(&s.Scratch.tallies, len(s.Contigs)), tally{}
	for i := range s.chunks {
		c := &s.chunks[i]
		for _, t := range [...]*tally{&tallies[c.piece.Contig], &all} {
			t.evidence[0].add(c.evidence[0])
			t.evidence[1].add(c.evidence[1])
			if c.from == 0 {
				t.gc, t.bases = t.gc+int(c.piece.gc[len(c.piece.gc)-1]), t.bases+int(c.piece.size)-2*padding
			}
		}
	}
	// A read has one or two codons to go by, and little is lost if it is misjudged. A
	// whole input is worth more, and has more to show.
	caution := 0
	if pooled {
		caution = 5 * Nat
	}
	common, _ = all.verdict(caution)
	codes = make([]gene.Code, len(s.Contigs))
	for i := range codes {
		const plain = 40 * Nat
		code, margin := tallies[i].verdict(caution)
		if codes[i] = code; pooled && margin < plain {
			codes[i] = common
		}
	}
	return codes, common
}
