// Package annotate finds genes, or coding and non-coding segments, in DNA.
package annotate

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A Mode says whether the contigs of an input come from one organism.
type Mode string

// The zero Mode decides from the input.
const (
	Auto   Mode = ""
	Single Mode = "single" // All contigs train one model together.
	Meta   Mode = "meta"   // Each contig is scored on its own.
)

// Options control an annotation. The zero value finds genes in any prokaryotic
// DNA, on all cores.
type Options struct {
	// Model is applied frozen. If nil, the built-in model adapts to the input.
	Model *genemodel.Model
	Mode  Mode
	// Code forces a genetic code. If zero, the code is detected.
	Code gene.Code
	// Circular treats every contig as a circle, and Linear every contig as
	// linear. With neither, each contig's own conformation counts.
	Circular, Linear bool
	// Closed forbids genes that run off a contig or into a gap.
	Closed bool
	// Mask returns the regions of a contig that calls must keep out of. It may
	// be nil, and is called from several goroutines.
	Mask func(*gene.Contig) []gene.Span

	MinLength      int     // In bases; shorter genes are dropped.
	MinProbability float64 // Less probable genes are dropped.
	Noncoding      bool    // Adds the intergenic regions and gaps between genes.

	// Threads and ChunkSize, in bases, change the speed and never the result.
	// Zero picks all cores and a size that suits them.
	Threads, ChunkSize int
}
