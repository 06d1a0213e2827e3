// Package cds finds protein genes with plain reading frames.
//
// It counts Markov chains and start signals from the DNA at hand, lets small networks weigh
// that evidence for every ORF and start, and decodes the best consistent set of genes.
// Begin and Finish list those stages. Fitting goes through them too: a run stops at the first
// network that is not fitted yet, with all that this network would see.
package cds

import (
	"cmp"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/adapt"
	"github.com/cistron-hmm/cistron/internal/cds/feature"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
	"github.com/cistron-hmm/cistron/internal/cds/piece"
	"github.com/cistron-hmm/cistron/internal/cds/recode"
)

// The least that is worth learning from.
const (
	MinAdapted   = 12_000 // Bases.
	fewestCodons = 1000   // In distinct, high-confidence genes.
	// Random DNA has one such codon in about 15,000 bases, and a genome one in five.
	basesPerCodon = 1000
	// With an indel in 200 bases, it has fewer than one in so many.
	noisyBasesPerCodon = 8
)

// mostPasses limits the time that unusual start signals may take.
const mostPasses = 5

// Options control a Run.
type Options struct {
	// Together says that the contigs come from one organism, which the model
	// then adapts to. If not, each is scored with the built-in parameters alone.
	Together bool
	// Frozen, if not nil, is applied in place of adapting.
	Frozen *Frozen
	// Labels, if not nil, has known genes for each contig to learn from.
	Labels [][]gene.Gene
	// Code forces a genetic code. If zero, the code is detected.
	Code gene.Code
	// Population, if not nil, is the input that the contigs are a part of; see Survey.
	Population *recode.Population
	// Shortest, if not zero, is the fewest bases in a gene, in place of orf.MinGene.
	Shortest int
	// UsualStarts allows only ATG, GTG and TTG.
	UsualStarts bool
	// Closed forbids genes that run off a contig or into a gap.
	Closed bool
	// Mask, if not nil, gives the regions of a contig that genes keep out of.
	Mask func(contig int) []gene.Span
	// Threads, at least 1, and ChunkSize, in bases, never change a result.
	Threads, ChunkSize int
	// Buffer, if not nil, is memory to work in. Its next use ends the Run.
	Buffer *Buffer
}

// A Buffer is memory that one Run after another works in.
type Buffer struct {
	pieces piece.Buffer
	orfs   orf.Buffer
}

// A Run is what the finder made of some contigs.
type Run struct {
	// Reached is the step whose network is missing, or Steps for a finished run.
	Reached Step
	Regime  *Regime
	feature.Context
	Candidates []orf.Candidate
	Codes      []gene.Code       // That of most of each contig.
	Learned    *genemodel.Native // Nil unless the run adapted itself.
	Labels     *adapt.Labels
}

// Find takes the contigs through every stage.
func Find(params *Params, contigs []*gene.Contig, opts Options) Run {
	return Begin(params, contigs, opts).Finish()
}

// A Scan is a Run as far as its genetic codes and codon usage, which is the lesser part of the work.
type Scan struct {
	Codes    []gene.Code // That of most of each contig.
	Evidence []Evidence  // By contig, if a code or a model was given.

	params   *Params
	list     *orf.List
	labels   *adapt.Labels
	organism organism
	sparse   bool // High-confidence genes are as scarce as in very noisy DNA.
}

// Begin takes the contigs through the first stages.
func Begin(params *Params, contigs []*gene.Contig, opts Options) *Scan {
	s := &Scan{params: params, list: params.list(contigs, opts), organism: opts.Frozen.organism()}
	pooled := opts.Together && opts.Frozen == nil && bases(s.list) >= MinAdapted
	s.Codes, s.Evidence = params.scan(s.list, len(contigs), params.regime(pooled || opts.Frozen != nil), opts)
	s.labels = adapt.NewLabels(s.list, opts.Labels)
	if pooled {
		s.organism = learnCodons(s.list, s.labels, mostCommon(contigs, s.Codes))
		s.sparse = s.organism.counts == nil || s.organism.counts.Codons()*noisyBasesPerCodon < int64(bases(s.list))
	}
	return s
}

// Finish takes them through the rest. It may be called once.
func (s *Scan) Finish() Run {
	params, list, labels, organism := s.params, s.list, s.labels, s.organism
	if organism.counts != nil {
		organism.tables = adapt.NewTables(params.Tables, organism.counts, list.Threads)
	}
	regime := params.regime(organism.tables != nil)
	list.Rescore(organism.coding(), organism.code, regime.limits)

	run := Run{Regime: regime, Context: params.context(list, organism), Codes: s.Codes, Labels: labels}
	if run.pausesAt(Prefilter) {
		return run
	}
	run.Candidates = regime.prefilter(run.Context)
	organism = organism.withNeutralStarts(run.Candidates)
	// The organism's start signals and its starts are estimated from each other, until they agree.
	for pass := 0; ; pass++ {
		run.Context = params.context(list, organism)
		if run.pausesAt(StartsAlone) {
			return run
		}
		regime.weighStarts(run.Context, run.Candidates, orf.Alone, 0)
		list.Decode(orf.Alone, 0)
		if pass == 0 {
			organism = organism.withSignals(run.Candidates, labels, list.Threads)
		}
		run.Context, run.Learned = params.context(list, organism), organism.counts
		if run.pausesAt(StartsInContext) {
			return run
		}
		regime.weighStarts(run.Context, run.Candidates, orf.InContext, regime.UpstreamBias+organism.upstreamBias)
		if pass == mostPasses-1 || organism.agreesWith(run.Candidates) {
			break
		}
		organism = organism.withSignals(run.Candidates, labels, list.Threads)
	}
	if run.pausesAt(Genes) {
		return run
	}
	regime.weighGenes(run.Context, run.Candidates)
	list.Decode(orf.InContext, regime.Threshold)
	run.Reached = Steps
	return run
}

func (r *Run) pausesAt(step Step) bool {
	r.Reached = step
	return r.Regime.Weighers[step].Network == nil
}

// list encodes the contigs.
func (p *Params) list(contigs []*gene.Contig, opts Options) *orf.List {
	buffer := cmp.Or(opts.Buffer, &Buffer{})
	listing := orf.Options{Closed: opts.Closed, Local: opts.Frozen != nil, Threads: opts.Threads, ChunkSize: opts.ChunkSize}
	listing.Shortest = int32(min(max(cmp.Or(opts.Shortest, orf.MinGene), orf.Tiniest), orf.MinGene)+2) / 3 * 3
	if !opts.UsualStarts {
		listing.Words = p.Words
	}
	pieces := piece.Encode(contigs, piece.Options{Mask: opts.Mask, Shortest: int(listing.Shortest), Threads: opts.Threads}, &buffer.pieces)
	return orf.NewList(pieces, p.Tables, listing, &buffer.orfs)
}

func bases(list *orf.List) (sum int) {
	for i := range list.Regions {
		sum += list.Regions[i].Len()
	}
	return sum
}

func (p *Params) context(list *orf.List, o organism) feature.Context {
	c := feature.Context{List: list, Tables: p.Tables, Words: p.Words, Terminus: p.Terminus, Native: o.tables}
	if o.tables == nil {
		c.Profiles = adapt.Profiles(list.Regions)
	}
	return c
}
