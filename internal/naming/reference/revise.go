package reference

import (
	"slices"
	"sort"
	"strconv"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// The attributes that a gene gets from the reference that it follows.
const (
	IDAttribute       = "reference"
	IdentityAttribute = "reference_identity" // In per cent.
	// NamedBy says that a product is trusted, and who gave it.
	NamedBy = "named_by"
)

const (
	// maxOverlap is how far a gene may run into a fixed feature, in bases.
	maxOverlap = 60
	// Between training genomes of one genus, half or more of the genes that would be added
	// below this identity are not labelled, and most calls below this probability that
	// they would displace are false.
	minAddedIdentity = 80
	sureCall         = 0.9
)

// A revision applies the findings on one contig to its features.
type revision struct {
	*Target
	Options
	worker   *worker
	findings []finding
	Locator
}

// isPlain reports whether g is the end of an ORF as the scan reads them.
func (r *revision) isPlain(g *gene.Gene) bool {
	atGap := g.OpenLeft && g.Left > 2 || g.OpenRight && g.Right < r.Contig.Len()-2
	return g.Parts == nil && g.Marks == nil && g.Code == r.Code && !atGap && !r.Fixed(g)
}

func (r *revision) revise() {
	uncalled := make(map[Stop]*finding, len(r.findings))
	for i := range r.findings {
		f := &r.findings[i]
		uncalled[f.stop] = f
	}
	r.Locator = NewLocator(r.Contig, r.Features)
	r.dropNeedlessMends()
	// Starts move last, so that the features stay sorted and no gene depends on its turn.
	moves := map[*gene.Gene]*gene.Gene{}
	for i := range r.Features {
		g := &r.Features[i]
		if g.Kind != gene.CDS {
			continue
		}
		key := StopOf(r.Contig, g)
		f := uncalled[key]
		delete(uncalled, key)
		switch {
		case g.Attribute(IDAttribute) != "" || g.Attribute(gene.Product) != "":
		case !r.isPlain(g):
			r.nameAsItIs(g)
		case f == nil:
		case r.takesStart(g, f):
			moves[g] = f.proposal
			follow(g, f.matches, f.first, f.length)
		default:
			follow(g, f.matches, f.length-residuesOf(g), f.length)
		}
	}
	for g, proposal := range moves {
		moveStart(g, proposal)
	}
	if len(moves) > 0 {
		slices.SortStableFunc(r.Features, gene.Compare)
		r.Locator = NewLocator(r.Contig, r.Features)
	}
	r.addMissing(uncalled)
}

// dropNeedlessMends drops a call that was taken for broken, if a piece of it is a whole
// trusted gene. The piece is then added as any missing gene is.
func (r *revision) dropNeedlessMends() {
	needless := map[*gene.Gene]bool{}
	for i := range r.findings {
		f := &r.findings[i]
		if f.proposal == nil || f.proposal.Partial() || !f.matches[0].isAllele() {
			continue
		}
		for g, overlap := range r.Overlapping(f.proposal.Span) {
			if g.Pseudo && g.Strand == f.proposal.Strand && 2*overlap > f.proposal.Len() && r.isUnsupported(g) {
				needless[g] = true
			}
		}
	}
	if len(needless) > 0 {
		r.replace(needless, nil)
	}
}

// isUnsupported reports whether g is a call that only the finder speaks for.
func (r *revision) isUnsupported(g *gene.Gene) bool {
	return g.Kind == gene.CDS && !r.Fixed(g) && g.Attribute(IDAttribute) == ""
}

// replace drops some features and adds others.
func (r *revision) replace(dropped map[*gene.Gene]bool, features []gene.Gene) {
	for i := range r.Features {
		if !dropped[&r.Features[i]] {
			features = append(features, r.Features[i])
		}
	}
	slices.SortStableFunc(features, gene.Compare)
	r.Features = features
	r.Locator = NewLocator(r.Contig, features)
}

func residuesOf(g *gene.Gene) int {
	codons := (g.Len() - int(g.Phase)) / 3
	if g.HasStop() {
		return codons - 1
	}
	return codons
}

// nameAsItIs searches with the protein of a gene whose ends are not in question.
func (r *revision) nameAsItIs(g *gene.Gene) {
	w := r.worker
	w.bases = g.AppendBases(w.bases[:0], gene.Bases(r.Contig))
	w.residues = g.AppendProtein(w.residues[:0], w.bases)
	follow(g, w.search(query{w.residues, !g.HasStart(), !g.HasStop()}), 0, len(w.residues))
}

// takesStart reports whether g is to move to another start.
func (r *revision) takesStart(g *gene.Gene, f *finding) bool {
	p := f.proposal
	if p == nil || residuesOf(p) == residuesOf(g) && p.HasStart() == g.HasStart() {
		return false
	}
	return f.matches[0].outweighs(g.StartProbability) && (p.Len() < g.Len() || !r.isBarred(p))
}

// outweighs reports whether the trusted start is to replace one of the finder's with the
// given probability. Starts drift between species: between training genomes of one genus,
// other moves than these made some genomes worse by over 2%.
func (m *match) outweighs(probability float32) bool {
	return m.isAllele() || m.isNearCopy() && probability < 0.5
}

func moveStart(g, proposal *gene.Gene) {
	g.Span = proposal.Span
	g.Phase = proposal.Phase
	g.OpenLeft, g.OpenRight = proposal.OpenLeft, proposal.OpenRight
	g.StartProbability = 0
	g.StartScore = 0
}

// follow names g, which has the query's residues from..to, after the best match that
// covers it and has a name, or else notes the best that covers it.
func follow(g *gene.Gene, matches []match, from, to int) {
	var best *match
	for i := range matches {
		m := &matches[i]
		if m.covers(from, to) && (best == nil || best.Product == "" && m.Product != "") {
			best = m
		}
	}
	if best == nil {
		return
	}
	g.Attributes = slices.Grow(g.Attributes, 6)
	if best.Product != "" {
		g.SetAttribute(gene.Symbol, best.Symbol)
		g.SetAttribute(gene.Product, best.Product)
		g.SetAttribute(gene.Inference, best.inference())
		g.SetAttribute(NamedBy, "reference")
	}
	g.SetAttribute(IDAttribute, best.ID)
	g.SetAttribute(IdentityAttribute, strconv.Itoa(best.identity()))
}

// addMissing adds the genes that only a reference speaks for, and drops the doubtful
// calls that stood in their way.
func (r *revision) addMissing(uncalled map[Stop]*finding) {
	var added []gene.Gene
	displaced := map[*gene.Gene]bool{}
	for i := range r.findings {
		f := &r.findings[i]
		if uncalled[f.stop] == nil || !r.admits(f) {
			continue
		}
		p := f.proposal
		for g, overlap := range r.Overlapping(p.Span) {
			if r.isUnsupported(g) && 2*overlap > g.Len() && g.Probability < sureCall {
				displaced[g] = true
			}
		}
		p.Seqid = r.Contig.ID
		follow(p, f.matches, f.first, f.length)
		added = append(added, *p)
	}
	if added != nil {
		r.replace(displaced, added)
	}
}

// admits reports whether an ORF that the finder passed over is a gene after all.
func (r *revision) admits(f *finding) bool {
	p, m := f.proposal, &f.matches[0]
	if p == nil || p.Len() < r.MinLength || m.identity() < minAddedIdentity || r.isBarred(p) {
		return false
	}
	// The other frames of a conserved gene are conserved too, so there likeness says little.
	for g, overlap := range r.Overlapping(p.Span) {
		if g.Kind == gene.CDS && 2*overlap > p.Len() && !m.isNearCopy() {
			return false
		}
	}
	return true
}

// isBarred reports whether p runs into a masked region or a fixed feature, or repeats
// a piece of a mended gene.
func (r *revision) isBarred(p *gene.Gene) bool {
	for _, turn := range r.turns {
		i := sort.Search(len(r.Masked), func(i int) bool { return r.Masked[i].Right > p.Left+turn })
		if i < len(r.Masked) && r.Masked[i].Left < p.Right+turn {
			return true
		}
	}
	for g, overlap := range r.Overlapping(p.Span) {
		mended := g.Kind == gene.CDS && g.Strand == p.Strand && !r.isPlain(g)
		if (mended || r.Fixed(g)) && overlap > min(maxOverlap, p.Len()/2) {
			return true
		}
	}
	return false
}
