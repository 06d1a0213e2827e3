package candidate

import "slices"

// Lengths of genes, in bases. No known gene comes near the upper limit.
const (
	minGene = 60
	MaxGene = 1_000_000
)

// The coding scores.
const (
	builtIn = iota // By the frame's own GC.
	native         // From the genome's own genes or, failing that, by the piece's GC.
	peptide        // From the amino acids alone.
	tracks
)

// An ORF is an open reading frame: a run of codons with no stop.
type ORF struct {
	Begin, End int32 // The first codon, and the stop or blank after the last.
	Start      int32 // The best start so far.
	// Coding scores of the whole frame, and from its best start.
	whole, best [2]int32
	Prior       float32 // Log-odds of a gene, from Sieve.
	Strand      uint8
	Fold        uint8 // See foldOf.
	table       uint8
}

// key is the place of the stop on strand 0.
func (o *ORF) key(p *Piece) int32 {
	at, _ := p.span(o.Strand, o.End, o.End+1)
	return at
}

// Codons returns the codon at each position of a strand. Values over 63 are blanks.
func (p *Piece) Codons(strand uint8) []byte { return p.codons[strand] }

// noStart is low enough that no frame's score makes up for it.
const noStart = -1 << 61

// startBonus has a rough log-odds for each start codon, in the upper 32 bits.
var startBonus = func() (table [256]int64) {
	for i := range table {
		table[i] = noStart
	}
	table[atg], table[gtg], table[ttg] = 0, -3*Nat/2<<32, -2*Nat<<32
	return table
}()

var starts = [256]uint8{atg: 1, gtg: 1, ttg: 1}

func isStart(codon byte) bool { return starts[codon] == 1 }

// Scan lists the open reading frames that might code. Called again, it redoes
// the pieces whose code has changed.
func (s *Set) Scan() {
	if !slices.ContainsFunc(s.chunks, func(c chunk) bool { return c.code != c.piece.code }) {
		return
	}
	s.Parallel(len(s.chunks), func(from, to int) {
		var ends []int32
		var found []ORF
		store := s.Scratch.orfs.unshared(s.Threads)
		for i := from; i < to; i++ {
			c := &s.chunks[i]
			if c.code == c.piece.code {
				continue
			}
			found, c.code = found[:0], c.piece.code
			for strand := range uint8(2) {
				left, right := c.piece.span(strand, c.from, c.to)
				left, right = max(left, padding), min(right, c.piece.size-padding+1)
				for first := left; first < min(left+3, right); first++ {
					ends = c.piece.code.listEnds(ends, c.piece.codons[strand][:right], first)
					found = s.appendORFs(found, c, strand, ends)
				}
			}
			c.orfs = store.keep(found)
		}
	})
	s.castShadows(builtIn)
}

// listEnds returns the places where a frame ends, every third from first on,
// after the last such place before them. It returns nothing if there are none.
func (t *codeTables) listEnds(ends []int32, codons []byte, first int32) []int32 {
	ends = slices.Grow(ends[:0], (len(codons)-int(first))/3+3)
	ends = ends[:cap(ends)]
	n := 1
	for at := int(first); at < len(codons); at += 3 {
		ends[n] = int32(at) // Written always and kept sometimes: a branch would often miss.
		n += int(t.ends[codons[at]])
	}
	if n == 1 {
		return ends[:0]
	}
	for ends[0] = first - 3; t.ends[codons[ends[0]]] == 0; {
		ends[0] -= 3
	}
	return ends[:n]
}

func (s *Set) appendORFs(found []ORF, c *chunk, strand uint8, ends []int32) []ORF {
	p := c.piece
	codons := p.codons[strand]
	longest, least := int32(MaxGene), s.limits(p).scan
	if p.margin > 0 {
		longest = min(longest, int32(p.Len()))
	}
	for i := 1; i < len(ends); i++ {
		o := ORF{Begin: ends[i-1] + 3, End: ends[i], Strand: strand}
		if length := o.End + 3 - o.Begin; length < minGene || length > longest {
			continue
		}
		if end := codons[o.End]; end == masked || end == outside && s.Closed {
			continue
		}
		o.table = GCBin(p.GC(&o))
		table := &s.Params.Weak[o.table]
		s.scoreORF(codons, &o, builtIn, table)
		if o.best[builtIn] < least {
			continue
		}
		o.Fold = foldOf(codons, o.End)
		found = append(found, o)
	}
	return found
}

// scoreORF scores every start of o at once, by a running sum from the stop back.
func (s *Set) scoreORF(codons []byte, o *ORF, track int, table *CodingTable) {
	sum, best := table.bestStart(codons[o.Begin:o.End])
	if codons[o.Begin-3] == outside && !s.Closed {
		best = max(best, sum)
	}
	o.whole[track], o.best[track], o.Start = int32(sum>>32), int32(best>>32), o.End-int32(best)
}

// foldOf deals a frame into one of the genemodel.Folds by its last codons, so that copies of a gene stay together.
func foldOf(codons []byte, end int32) uint8 { return uint8(endHash(codons, end) >> 30) }

func endHash(codons []byte, end int32) uint32 {
	last := uint32(codons[end-3]) | uint32(codons[end-6])<<8 | uint32(codons[end-9])<<16 | uint32(codons[end-12])<<24
	return last * 0x9e3779b1
}
