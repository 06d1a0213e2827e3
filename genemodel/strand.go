package genemodel

import (
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore"
)

// Strands returns the strands that a chain of kind k reads, each in its own
// direction. The 8-state model reads only the bases as they are given.
func (k Kind) Strands() []gene.Strand {
	if k == EightState {
		return []gene.Strand{gene.NoStrand}
	}
	return []gene.Strand{gene.Forward, gene.Reverse}
}

// Next returns the class that follows c within a gene, or between genes.
func (k Kind) Next(c Class) Class {
	if k == EightState || c == Noncoding {
		return c
	}
	return c%3 + 1
}

// A Reading gives the bases of one strand, from its 5' end, as the symbols of a
// Chain. It is an hmmcore.Source.
type Reading struct {
	Bases  []byte // Of the forward strand.
	Strand gene.Strand
}

// Len returns the number of bases.
func (r Reading) Len() int { return len(r.Bases) }

// Read fills dst with the symbols from the given position on.
func (r Reading) Read(dst []hmmcore.Symbol, from int) {
	if r.Strand != gene.Reverse {
		for i, letter := range r.Bases[from:][:len(dst)] {
			dst[i] = symbols[letter]
		}
		return
	}
	bases := r.Bases[len(r.Bases)-from-len(dst):][:len(dst)]
	for i := range dst {
		dst[i] = complements[bases[len(bases)-1-i]]
	}
}

// Flip turns a span of the reading into one of the forward strand, or back.
func (r Reading) Flip(s gene.Span) gene.Span {
	if r.Strand == gene.Reverse {
		return gene.Span{Left: len(r.Bases) - s.Right, Right: len(r.Bases) - s.Left}
	}
	return s
}

var symbols, complements = func() (symbols, complements [256]hmmcore.Symbol) {
	for letter := range symbols {
		symbols[letter], complements[letter] = hmmcore.Missing, hmmcore.Missing
		if base := hmmcore.Symbol(gene.BaseIndex(byte(letter))); base != gene.Unknown {
			symbols[letter], complements[letter] = base, 3-base
		}
	}
	return symbols, complements
}()
