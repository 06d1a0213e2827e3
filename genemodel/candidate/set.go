// Package candidate lists the genes that some DNA might hold, and scores them.
//
// It is the emission side of the genes model. A Set goes through these steps:
// NewSet encodes the contigs, Scan lists open reading frames with a built-in
// coding score, Rescore adds a second one, Sieve keeps the plausible frames and lists
// their starts, ScoreStarts weighs those, and after a first decoding ScoreStarts and
// ScoreGenes weigh everything in the light of its neighbours. Package annotate/finder
// drives the steps; most programs want package annotate.
package candidate

import (
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// Options say how to read contigs and how to divide the work.
type Options struct {
	// Closed forbids genes that run off a contig or into a gap.
	Closed bool
	// Mask, if not nil, gives the regions of a contig that genes keep out of.
	Mask func(*gene.Contig) []gene.Span
	// Threads and ChunkSize, in bases, never change a result.
	Threads, ChunkSize int
	// Scratch, if nil, is the set's own.
	Scratch *Scratch
}

// defaultChunk keeps both strands of a chunk in the second-level cache.
const defaultChunk = 1 << 16

// A Set holds the candidate genes of some contigs.
type Set struct {
	Options
	Params  *Params
	Contigs []*gene.Contig
	Pieces  []Piece
	// Frames is filled by Sieve, piece by piece and in the order of their stops.
	Frames []Frame

	// Adapted says that the contigs share a native model, which Native holds from
	// Rescore on. Scan casts a wider net if it is set.
	Adapted bool
	Native  *NativeTables
	// Pooled says that they are judged together. If not, no contig affects another.
	Pooled bool

	chunks []chunk
}

// A chunk is the unit of work before Sieve: a range of one piece, and the open
// reading frames of either strand whose stop lies there.
type chunk struct {
	piece    *Piece
	from, to int32
	orfs     []ORF
	code     *codeTables // That the frames were listed under.
	evidence codeEvidence
}

// NewSet encodes contigs, whose genetic code is Bacterial until SetCodes.
func NewSet(params *Params, contigs []*gene.Contig, opts Options) *Set {
	if opts.ChunkSize <= 0 {
		opts.ChunkSize = defaultChunk
	}
	// Smaller chunks would cost more memory than the bases in them.
	opts.ChunkSize = min(max(opts.ChunkSize, 64), 1<<30)
	if opts.Scratch == nil {
		opts.Scratch = &Scratch{}
	}
	opts.Scratch.orfs.reset()
	opts.Scratch.starts.reset()
	s := &Set{Options: opts, Params: params, Contigs: contigs, Pieces: reuse(&opts.Scratch.pieces, len(contigs))[:0]}
	for i, c := range contigs {
		s.Pieces = appendPieces(s.Pieces, i, c)
	}
	s.chunks = reuse(&s.Scratch.chunks, len(s.Pieces))[:0]
	for i := range s.Pieces {
		p := &s.Pieces[i]
		for from := 0; from < int(p.size); from += opts.ChunkSize {
			s.chunks = append(s.chunks, chunk{piece: p, from: int32(from), to: int32(min(from+opts.ChunkSize, int(p.size)))})
		}
	}
	s.encode()
	return s
}

// Parallel calls work on consecutive ranges that cover 0 to n, on o's threads.
func (o Options) Parallel(n int, work func(from, to int)) {
	parallel.Ranges(n, max(o.Threads, 1), work)
}

func (s *Set) eachChunk(work func(*chunk)) {
	s.Parallel(len(s.chunks), func(from, to int) {
		for i := from; i < to; i++ {
			work(&s.chunks[i])
		}
	})
}

// EachPiece calls work with every piece, on the set's threads.
func (s *Set) EachPiece(work func(*Piece)) {
	s.Parallel(len(s.Pieces), func(from, to int) {
		for i := from; i < to; i++ {
			work(&s.Pieces[i])
		}
	})
}
