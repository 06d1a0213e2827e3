package annotate

import (
	"context"
	"slices"
	"sync"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds"
)

func (s scope) finderOptions(results []Result) cds.Options {
	return cds.Options{
		Together: s.together, Frozen: s.frozen, Code: s.Code, Closed: s.Closed, Threads: s.threads, ChunkSize: s.ChunkSize,
		Population: s.population, UsualStarts: s.PlainFrames, Labels: keptGenes(results), Buffer: s.buffer,
		Mask: func(contig int) []gene.Span { return s.closedOff(&results[contig]) },
	}
}

// closedOff returns the regions of a contig that new protein genes keep out of: the user's
// mask, and the RNA genes and arrays but for their ends, which real genes may overlap. Kept
// protein genes stay open, to be learned from; the calls over them yield later.
func (s scope) closedOff(r *Result) (spans []gene.Span) {
	if s.Mask != nil {
		spans = slices.Clip(s.Mask(r.Contig))
	}
	for i := range r.Genes {
		g := &r.Genes[i]
		if g.Kind == gene.CDS || !excludesGenes(g) {
			continue
		}
		for part := range g.Pieces() { // An intron may hold a gene.
			inset := min(rnaOverlap, (part.Len()-1)/2)
			spans = append(spans, gene.Span{Left: part.Left + inset, Right: part.Right - inset})
		}
	}
	return spans
}

// rnaOverlap is the most bases that a protein gene may share with an RNA gene or an array.
const rnaOverlap = 15

// keptGenes returns the protein genes that the user gave for each contig, or nil if there are none.
func keptGenes(results []Result) (byContig [][]gene.Gene) {
	for i, r := range results {
		for j := range r.Genes {
			if g := &r.Genes[j]; g.Kind == gene.CDS && isKept(g) {
				if byContig == nil {
					byContig = make([][]gene.Gene, len(results))
				}
				byContig[i] = append(byContig[i], *g)
			}
		}
	}
	return byContig
}

func contigsOf(results []Result) []*gene.Contig {
	contigs := make([]*gene.Contig, len(results))
	for i := range results {
		contigs[i] = results[i].Contig
	}
	return contigs
}

// buffers serve short contigs only, whose batches are small and alike.
var buffers = sync.Pool{New: func() any { return &cds.Buffer{} }}

// findProteins is the stage that finds protein genes, and mends the broken ones.
func findProteins(_ context.Context, s scope, results []Result) ([]Result, error) {
	s.buffer = &cds.Buffer{}
	if !s.together {
		s.buffer = buffers.Get().(*cds.Buffer)
		defer buffers.Put(s.buffer)
	}
	scan := s.beginFinder(results)
	fragments := s.fragmentsOf(scan)
	finish := sync.OnceValue(scan.Finish)
	if s.Candidates || s.admitsShorter() || s.admitsWeaker() {
		run := finish()
		for i, starts := range run.AllStarts() {
			results[i].Candidates = starts
		}
	}
	if fragments == nil || !s.mendEarly(results, fragments) {
		addCalls(results, finish())
		s.mendProteins(results)
	}
	return results, nil
}

// beginFinder gives results their genetic codes, and returns what the finder goes on from.
func (s scope) beginFinder(results []Result) *cds.Scan {
	scan := cds.Begin(cds.BuiltIn(), contigsOf(results), s.finderOptions(results))
	for i := range results {
		results[i].Code = scan.Codes[i]
		if scan.Evidence != nil {
			results[i].evidence = scan.Evidence[i]
		}
	}
	return scan
}

// addCalls adds to results what the finder made of them.
func addCalls(results []Result, run cds.Run) {
	for i, genes := range run.Genes() {
		results[i].add(genes)
		if run.Native != nil {
			results[i].coding = &run.Native.Coding[0]
		}
	}
}

// learnNative returns what contigs and their labels teach, or nil if that is too little.
func (o *Options) learnNative(contigs []*gene.Contig, labels [][]gene.Gene) *genemodel.Native {
	opts := o.scope(true, o.Threads).finderOptions(bareResults(contigs))
	opts.Labels = labels
	return cds.Learn(cds.BuiltIn(), contigs, opts)
}
