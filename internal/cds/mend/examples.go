package mend

// This file shows the networks' inputs to the code that fits them.

import (
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/network"
)

// A Proposal is a link, for labelling.
type Proposal struct {
	Contig   int
	Strand   gene.Strand
	Up, Down gene.Span      // The pieces before and after the breaks.
	Shifts   bool           // The first break is a frameshift.
	Input    *network.Input // What a network sees of it. It lasts until the next proposal.
}

// Proposals passes each link on some contigs to visit, as the first network sees it, but
// those that are programmed.
func Proposals(params *Params, contigs []Contig, visit func(Proposal)) {
	g := newGroup(params, contigs, 1)
	var in network.Input
	for _, l := range g.findLinks(func(_ *network.Input, l *link) bool { return !l.isProgrammed() }) {
		g.describe(&in, &l)
		visit(g.propose(&l, &in))
	}
}

// NamedProposals does the same for the second network, with the links whose log-odds by
// the first are above least.
func (g *Group) NamedProposals(least float32, visit func(Proposal)) {
	var in network.Input
	for _, l := range g.links {
		if !l.isProgrammed() && l.logOdds > least {
			g.describeWithNames(&in, &l, nil)
			visit(g.propose(&l, &in))
		}
	}
}

func (g *Group) propose(l *link, in *network.Input) Proposal {
	s := g.strandFor(l)
	return Proposal{
		Contig: l.contig, Strand: l.sign, Shifts: l.first().shift != 0, Input: in,
		Up:   s.span(gene.Span{Left: l.Left, Right: l.first().at}),
		Down: s.span(gene.Span{Left: l.last().at, Right: l.Right}),
	}
}

// Band returns the band of GC that the group is in.
func (g *Group) Band() int { return g.band }

// Junctions passes each junction that the network would be asked about to visit, with
// its place on a contig. It needs one thread.
func (g *Group) Junctions(visit func(in *network.Input, contig, at int, strand gene.Strand)) {
	chunks := g.cutChunks()
	rate, _ := g.suspicion()
	d := g.newDecoder(chunks, max(rate, noisyRate))
	g.train(d, chunks)
	d.each(chunks, func(_ int, c *chunk, l *lattice, begin int) {
		for strand, sign := range [2]gene.Strand{gene.Forward, gene.Reverse} {
			if c.flipped {
				sign = -sign
			}
			junctions := l.junctions(strand)
			for k, j := range junctions {
				at := int(j.cell) - begin
				if at >= 0 && at < c.Len() && d.describeJunction(&l.input, l, d.models[c.code].model, strand, junctions, k) {
					visit(&l.input, c.contig, c.place(c.Left+at), sign)
				}
			}
		}
	})
}
