package annotate

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// HighIndelRate is the Result.IndelRate from which an assembly needs polishing. The
// pseudogenes of a finished genome seldom amount to half of it.
const HighIndelRate = 1e-4

const tooNoisy = "some sequence is too noisy to read, or is not from a prokaryote, so its genes are missed; if it is raw reads, assemble and polish them first"

// mendProteins joins the pieces of broken and recoded genes.
func (s scope) mendProteins(results []Result) {
	if s.PlainFrames {
		return
	}
	// With a given model the contigs come in batches, which must make no difference.
	if s.together && s.Model == nil {
		s.mendGroup(results, 0)
		return
	}
	for i := range results {
		s.mendGroup(results[i:i+1], 0)
	}
}

// fragmentsOf returns nil, unless a genome is plainly noisy. It then returns, by contig,
// what can stand in for the plain calls, which take most of the finder's time.
func (s scope) fragmentsOf(scan *cds.Scan) [][]gene.Gene {
	if !s.together || s.Model != nil || s.PlainFrames {
		return nil
	}
	return scan.Fragments()
}

// mendEarly tries to mend a genome from its fragments, and reports whether it did.
func (s scope) mendEarly(results []Result, fragments [][]gene.Gene) bool {
	trial := slices.Clone(results)
	for i := range trial {
		trial[i].add(fragments[i])
	}
	least := 0.0
	if slices.ContainsFunc(fragments, func(some []gene.Gene) bool { return len(some) > 0 }) {
		least = 3 * HighIndelRate // Far beyond any rate that so rough a guide could feign.
	}
	if !s.mendGroup(trial, least) {
		return false
	}
	copy(results, trial)
	return true
}

func isCall(g *gene.Gene) bool { return g.Kind == gene.CDS && g.Probability > 0 }

// others returns r with its features but the finder's calls.
func (r *Result) others() *Result {
	others := &Result{Contig: r.Contig}
	for i := range r.Genes {
		if !isCall(&r.Genes[i]) {
			others.Genes = append(others.Genes, r.Genes[i])
		}
	}
	return others
}

// untouchable returns the regions of a contig that must not be mended, given the features
// that are not the finder's.
func (s scope) untouchable(others *Result) []gene.Span {
	spans := s.closedOff(others)
	for _, g := range others.Genes {
		if g.Kind == gene.CDS {
			spans = append(spans, g.Span)
		}
	}
	return spans
}

// mendGroup mends, in place, the results for contigs of one organism. It reports whether
// they were noisy, so that their genes were found anew. If the rate of indels seems to be
// under least, it does nothing.
func (s scope) mendGroup(results []Result, least float64) (anew bool) {
	bases := 0
	for i := range results {
		if size := results[i].Contig.Len(); size >= mend.ShortestContig {
			bases += size
		}
	}
	if bases < mend.ShortestGroup {
		return false
	}
	contigs := make([]mend.Contig, len(results))
	for i, r := range results {
		if r.Contig.Len() < mend.ShortestContig {
			continue
		}
		c := &contigs[i]
		*c = mend.Contig{Bases: gene.Bases(r.Contig), Circular: gene.IsCircular(r.Contig), Code: r.Code, Avoid: s.untouchable(r.others())}
		c.Calls = make([]*gene.Gene, 0, len(r.Genes))
		for k := range r.Genes {
			if isCall(&r.Genes[k]) {
				c.Calls = append(c.Calls, &r.Genes[k])
			}
		}
	}
	group := mend.Survey(mend.BuiltIn(), contigs, s.threads)
	if group.Rate() < least {
		return false
	}
	patches := group.Patches()
	if group.Rate() < least {
		return false
	}
	for i := range results {
		results[i].IndelRate = group.Rate()
	}
	if group.Unreadable() {
		results[0].Warnings = append(results[0].Warnings, tooNoisy)
	}
	if patches != nil {
		s.findOnCopies(results, patches)
		return true
	}
	replacePieces(results, group.Join())
	return false
}

// replacePieces puts joined genes, which come by contig, in the place of their pieces.
func replacePieces(results []Result, joined []mend.Joined) {
	for i, j := range joined {
		*j.Pieces[0] = j.Gene
		for _, piece := range j.Pieces[1:] {
			piece.Span = gene.Span{}
		}
		if i+1 == len(joined) || joined[i+1].Contig != j.Contig {
			r := &results[j.Contig]
			r.Genes = slices.DeleteFunc(r.Genes, func(g gene.Gene) bool { return isCall(&g) && g.Len() == 0 })
			slices.SortFunc(r.Genes, gene.Compare)
		}
	}
}

// patched returns a mended copy of a contig, with its features but the finder's calls,
// and the user's mask on it.
func (s scope) patched(r *Result, patch *mend.Patch) (copied Result, mask []gene.Span) {
	copied = *r.others()
	contig := *r.Contig
	copied.Contig = &contig
	if s.Mask != nil {
		mask = s.Mask(r.Contig)
	}
	if patch == nil {
		return copied, mask
	}
	moved := func(spans []gene.Span) (moved []gene.Span) {
		for _, span := range spans {
			moved = append(moved, patch.ToCopy(span))
		}
		return moved
	}
	contig.Seq = gene.NewContig("", patch.Copy(s.threads)).Seq
	for i := range copied.Genes {
		g := &copied.Genes[i]
		g.Span = patch.ToCopy(g.Span)
		g.Parts = moved(g.Parts)
		g.Marks = slices.Clone(g.Marks)
		for k, mark := range g.Marks {
			g.Marks[k].Span = patch.ToCopy(mark.Span)
		}
	}
	return copied, moved(mask)
}

// findOnCopies replaces the calls of results by those on mended copies of their contigs.
func (s scope) findOnCopies(results []Result, patches []*mend.Patch) {
	copies := make([]Result, len(results))
	masks := map[*gene.Contig][]gene.Span{}
	for i := range results {
		copied, mask := s.patched(&results[i], patches[i])
		copies[i] = copied
		masks[copied.Contig] = mask
	}
	opts := *s.Options
	opts.Mask = func(c *gene.Contig) []gene.Span { return masks[c] }
	s.Options = &opts
	addCalls(copies, s.beginFinder(copies).Finish())
	for i, found := range copies {
		calls := slices.DeleteFunc(found.Genes, func(g gene.Gene) bool { return !isCall(&g) })
		if patches[i] != nil {
			parallel.Ranges(len(calls), min(s.threads, 1+len(calls)/256), func(from, to int) {
				for k := from; k < to; k++ {
					patches[i].Restore(&calls[k])
				}
			})
		}
		r := &results[i]
		// The evidence about the code stays that of the original: in the copy, stops are mended away.
		r.Code = found.Code
		r.coding = found.coding
		r.Genes = r.others().Genes
		r.add(calls)
	}
}
