package report

import (
	"cmp"
	"slices"
	"sort"

	"github.com/biogo/biogo/feat"
	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// The most that the map and track of an annotation show. Any prokaryotic
// genome fits, and all but the worst drafts.
const (
	maxContigs = 1000
	maxBases   = 20_000_000
	maxGenes   = 40_000
)

// A shownContig is a result that may have been cut short to fit.
type shownContig struct {
	annotate.Result
	number int // In the input.
	length int // Before any cut.
}

// longest keeps the longest contigs that fit in a page.
type longest struct {
	contigs      []shownContig // Longest first.
	bases, genes int
	seen         int
	floor        int // Contigs of this length or less have lost their place.
}

func (l *longest) add(r annotate.Result) {
	length := r.Contig.Len()
	l.seen++
	if length <= l.floor {
		return
	}
	c := shownContig{detach(r), l.seen, length}
	at := sort.Search(len(l.contigs), func(i int) bool { return l.contigs[i].length < length })
	l.contigs = slices.Insert(l.contigs, at, c)
	l.bases, l.genes = l.bases+c.Contig.Len(), l.genes+len(c.Genes)
	for len(l.contigs) > maxContigs || l.bases > maxBases || l.genes > maxGenes {
		end := len(l.contigs) - 1
		last := l.contigs[end]
		l.contigs = slices.Delete(l.contigs, end, end+1)
		l.bases, l.genes, l.floor = l.bases-last.Contig.Len(), l.genes-len(last.Genes), last.length
	}
}

// detach returns as much of r as fits in a page alone. It copies, since short
// contigs and their genes may be cut from blocks that they would keep alive.
func detach(r annotate.Result) annotate.Result {
	c := *r.Contig
	end := min(c.Len(), maxBases)
	if len(r.Genes) > maxGenes {
		end = min(end, r.Genes[maxGenes].Left)
	}
	r.Genes = slices.Clone(r.Genes[:min(len(r.Genes), maxGenes)])
	if end < c.Len() {
		c.Conform = feat.Linear
		r.Genes = slices.DeleteFunc(r.Genes, func(g gene.Gene) bool { return g.Right > end })
	}
	c.ID, c.Desc, c.Seq = clip(c.ID), clip(c.Desc), slices.Clone(c.Seq[:end])
	for i := range r.Genes {
		r.Genes[i].Seqid = c.ID
	}
	r.Contig = &c
	return r
}

func (l *longest) inInputOrder() []shownContig {
	return slices.SortedFunc(slices.Values(l.contigs), func(a, b shownContig) int { return cmp.Compare(a.number, b.number) })
}
