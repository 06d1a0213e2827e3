// Package family names genes after the protein families that they belong to,
// given a library of profile HMMs such as Pfam.
package family

import (
	"context"
	"fmt"
	"strconv"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/profile"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

// maxEValue admits a gene to a family that has no gathering threshold. It
// counts the profiles tried, not the genes, so a gene's name is the same in any
// company, and one unrelated gene in 100,000 gets one.
const maxEValue = 1e-5

// A Library is a set of protein families. It is safe for concurrent use.
type Library struct{ profiles *profile.Library }

// Load reads a library from a file in HMMER3's text format, which may be compressed.
func Load(path string) (*Library, error) {
	profiles, err := hmmfile.LoadProfiles(context.Background(), path)
	if err != nil {
		return nil, err
	}
	l, err := New(profiles)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

// New returns a library of protein profiles.
func New(profiles []*profile.Profile) (*Library, error) {
	l, err := profile.NewLibrary(profiles, 0)
	if err != nil {
		return nil, err
	}
	if l.Alphabet() != profile.Protein() {
		return nil, fmt.Errorf("the profiles are for %s, and genes are named by their proteins; use 'cistron profile search' instead", l.Alphabet())
	}
	return &Library{l}, nil
}

// A Namer passes results on in order, with each gene's best family added to its
// Attributes: Name, product (the profile's description), family,
// family_accession, family_bits and family_evalue. It holds results back until
// they are enough to search at full speed. It is not safe for concurrent use.
type Namer struct {
	ctx     context.Context
	library *profile.Library
	options profile.Options
	emit    func(annotate.Result) error

	held      []annotate.Result
	heldBases int
	// The proteins of the genes that are yet to be searched.
	genes    []*gene.Gene
	proteins []linear.Seq
	residues []byte
	bases    []byte
}

// NewNamer returns a Namer that calls emit. Threads change the speed and never
// the result; zero means all cores.
func (l *Library) NewNamer(ctx context.Context, threads int, emit func(annotate.Result) error) *Namer {
	options := profile.Options{EValue: maxEValue, Comparisons: float64(l.profiles.Len()), Gathering: true, Threads: threads}
	return &Namer{ctx: ctx, library: l.profiles, options: options, emit: emit}
}

// Add takes the next result, and suits [annotate.Stream]. It changes r's genes.
func (n *Namer) Add(r annotate.Result) error {
	for i := range r.Genes {
		g := &r.Genes[i]
		if g.Kind != gene.CDS {
			continue
		}
		begin := len(n.residues)
		n.bases = g.AppendBases(n.bases[:0], gene.Bases(r.Contig))
		n.residues = g.AppendProtein(n.residues, n.bases)
		n.genes, n.proteins = append(n.genes, g), append(n.proteins, linear.Seq{Seq: alphabet.BytesToLetters(n.residues[begin:])})
		if len(n.residues) >= n.library.BatchSize() {
			if err := n.Flush(); err != nil {
				return err
			}
		}
	}
	// Contigs without genes must not pile up either.
	const contigOverhead, basesPerResidue = 200, 8
	n.held, n.heldBases = append(n.held, r), n.heldBases+r.Contig.Len()+contigOverhead
	if n.heldBases >= basesPerResidue*n.library.BatchSize() {
		return n.Flush()
	}
	return nil
}

// Flush names and emits all that is held. Call it after the last Add.
func (n *Namer) Flush() error {
	targets := make([]*linear.Seq, len(n.proteins))
	for i := range targets {
		targets[i] = &n.proteins[i]
	}
	hits, err := n.library.Search(n.ctx, targets, n.options)
	if err != nil {
		return err
	}
	best := make([]*profile.Hit, len(targets))
	for i, hit := range hits { // Ties go to the first profile.
		if best[hit.Index] == nil || hit.Bits > best[hit.Index].Bits {
			best[hit.Index] = &hits[i]
		}
	}
	for i, hit := range best {
		if hit != nil {
			name(n.genes[i], hit)
		}
	}
	held := n.held
	n.held, n.heldBases = nil, 0
	n.genes, n.proteins, n.residues = n.genes[:0], n.proteins[:0], n.residues[:0]
	for _, r := range held {
		if err := n.emit(r); err != nil {
			return err
		}
	}
	return nil
}

func name(g *gene.Gene, hit *profile.Hit) {
	for _, a := range []gene.Attribute{
		{Key: "Name", Value: hit.Profile.Name},
		{Key: "product", Value: hit.Profile.Description},
		{Key: "family", Value: hit.Profile.Name},
		{Key: "family_accession", Value: hit.Profile.Accession},
		{Key: "family_bits", Value: strconv.FormatFloat(hit.Bits, 'f', 1, 64)},
		{Key: "family_evalue", Value: strconv.FormatFloat(hit.EValue, 'g', 2, 64)},
	} {
		if a.Value != "" {
			g.Attributes = append(g.Attributes, a)
		}
	}
}
