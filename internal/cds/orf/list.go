package orf

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/chain"
	"github.com/cistron-hmm/cistron/internal/cds/coding"
	"github.com/cistron-hmm/cistron/internal/cds/kmer"
	"github.com/cistron-hmm/cistron/internal/cds/piece"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// Options say what to list, and how to divide the work.
type Options struct {
	// Closed forbids genes that run off a contig or into a gap.
	Closed bool
	// Shortest is the fewest bases in a gene, in whole codons.
	Shortest int32
	// Words, if not nil, allows rare start codons, and speaks for those that it knows.
	Words *kmer.Filters
	// Local makes sure, at some cost, that not even rounding depends on the strand that a piece
	// is read from, and so on where it ends.
	Local bool
	// Threads and ChunkSize, in bases, never change a result.
	Threads, ChunkSize int
}

// A List holds the ORFs of some pieces.
type List struct {
	Options
	Regions []Region

	tables *coding.Tables
	second []*coding.Table // Those of the Native score: by GC, then by fold.
	chunks []chunk
	buffer *Buffer
}

// A chunk is the unit of work: a range of one piece, and the ORFs of either strand
// whose stop lies there.
type chunk struct {
	region   *Region
	from, to int32
	orfs     []ORF
}

// A Buffer is memory that one List after another works in, each ending the last.
type Buffer struct {
	regions      []Region
	ranges       []piece.Range
	chunks       []chunk
	candidates   []Candidate
	orfs         slab[ORF]
	starts       slab[Start]
	items        []chain.Item
	firstBuckets []int
	buckets      []int32
	casters      []caster
}

// defaultChunk keeps both strands of a chunk in the second-level cache.
const defaultChunk = 1 << 16

// NewList returns a list that has a region of code 11 for each piece, and no ORFs yet.
func NewList(pieces []piece.Piece, tables *coding.Tables, opts Options, buffer *Buffer) *List {
	if opts.ChunkSize <= 0 {
		opts.ChunkSize = defaultChunk
	}
	// Smaller chunks would cost more memory than the bases in them.
	opts.ChunkSize = min(max(opts.ChunkSize, 64), 1<<30)
	opts.Shortest = cmp.Or(opts.Shortest, MinGene)
	buffer.orfs.reset()
	buffer.starts.reset()
	l := &List{Options: opts, Regions: reuse(&buffer.regions, len(pieces)), tables: tables, buffer: buffer}
	for i := range pieces {
		l.Regions[i] = Region{Piece: &pieces[i], Index: i, Codes: Codes{Main: gene.Bacterial}, closed: opts.Closed}
	}
	buffer.ranges = piece.Ranges(buffer.ranges[:0], pieces, opts.ChunkSize)
	l.chunks = reuse(&buffer.chunks, len(buffer.ranges))
	for i, r := range buffer.ranges {
		l.chunks[i] = chunk{region: &l.Regions[r.Piece], from: r.From, to: r.To}
	}
	return l
}

// Each calls visit with every ORF that is left, in order.
func (l *List) Each(visit func(*Region, *ORF)) {
	for i := range l.chunks {
		c := &l.chunks[i]
		for j := range c.orfs {
			visit(c.region, &c.orfs[j])
		}
	}
}

// Gather returns what visit appends for every ORF, in order. It works on the list's threads.
func Gather[T any](l *List, visit func(dst []T, r *Region, o *ORF) []T) []T {
	return GatherChunks(l, visit, func([]T) {})
}

// GatherChunks is Gather, and lets arrange reorder what each chunk gave.
func GatherChunks[T any](l *List, visit func(dst []T, r *Region, o *ORF) []T, arrange func([]T)) []T {
	parts := make([][]T, len(l.chunks))
	parallel.Workers(len(l.chunks), l.Threads, func() func(from, to int) {
		var found []T
		return func(from, to int) {
			found = found[:0]
			for _, c := range l.chunks[from:to] {
				first := len(found)
				for j := range c.orfs {
					found = visit(found, c.region, &c.orfs[j])
				}
				arrange(found[first:])
			}
			if from < to {
				parts[from] = slices.Clone(found)
			}
		}
	})
	return slices.Concat(parts...)
}

// Table returns the table that gave an ORF its Native score.
func (l *List) Table(o *ORF) *coding.Table { return l.second[o.tables[Native]] }

func (c *chunk) keep(wanted func(*ORF) bool) {
	n := 0
	for i := range c.orfs {
		c.orfs[n] = c.orfs[i]
		if wanted(&c.orfs[n]) {
			n++
		}
	}
	c.orfs = c.orfs[:n]
}

// prefetch asks for both strands of the chunk, which is quicker than to miss them here and there.
func (c *chunk) prefetch() {
	for strand := range uint8(2) {
		from, to := c.region.Span(strand, c.from, c.to)
		piece.Prefetch(c.region.Codons[strand][from:to])
	}
}
