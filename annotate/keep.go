package annotate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/naming/reference"
)

// keptKey is the attribute that marks a feature as the user's own.
const keptKey = "kept"

func isKept(g *gene.Gene) bool { return g.Attribute(keptKey) != "" }

// excludesGenes reports whether protein genes must keep out of a feature that was there
// before them. A prophage, an operon or a binding site may well hold genes or lie in one.
func excludesGenes(g *gene.Gene) bool {
	if g.Kind != gene.Other {
		return !g.Kind.IsSegment()
	}
	kind := g.Attribute(gene.Type)
	return kind == "pseudogene" || strings.HasSuffix(kind, "RNA") && kind != "mRNA" && kind != "antisense_RNA"
}

// keepKnown is the stage that takes the user's features as given.
func keepKnown(_ context.Context, s scope, results []Result) ([]Result, error) {
	if len(s.Trusted.Keep) == 0 {
		return results, nil
	}
	for i, r := range results {
		var kept []gene.Gene
		for _, g := range s.Trusted.Keep[r.Contig.ID] {
			if err := checkKept(&g, r.Contig); err != nil {
				return nil, fmt.Errorf("cannot keep the feature at %s:%d..%d, since %w", r.Contig.ID, g.Left+1, g.Right, err)
			}
			if !g.Kind.IsSegment() {
				kept = append(kept, asKept(g, r.Contig.ID))
			}
		}
		slices.SortStableFunc(kept, gene.Compare)
		results[i].Genes = kept
	}
	return results, nil
}

func checkKept(g *gene.Gene, c *gene.Contig) error {
	switch {
	case g.Left < 0 || g.Len() <= 0 || g.Left >= c.Len() || g.Len() > 2*c.Len():
		return fmt.Errorf("it lies outside the %d bases; give the sequence that was annotated", c.Len())
	case g.Right > c.Len() && !gene.IsCircular(c):
		return fmt.Errorf("it runs past the %d bases of a linear contig; say that the contig is a circle", c.Len())
	case g.Kind == gene.CDS && g.Strand == gene.NoStrand:
		return fmt.Errorf("a %v needs a strand; give it + or -, or mask the region", g.Kind)
	}
	return nil
}

// asKept returns a copy of g that later stages may name, if the user has not.
func asKept(g gene.Gene, seqid string) gene.Gene {
	g.Seqid = seqid
	g.Score, g.Probability, g.StartProbability, g.StartScore = 0, 0, 0, 0
	// The user may be giving back a file of ours, whose evidence was for another start or name.
	stale := []string{"probability", "start_probability", reference.NamedBy, reference.IDAttribute, reference.IdentityAttribute}
	g.Attributes = slices.DeleteFunc(slices.Clone(g.Attributes), func(a gene.Attribute) bool {
		return slices.Contains(stale, a.Key)
	})
	g.SetAttribute(keptKey, "true")
	if g.Kind != gene.CDS {
		return g
	}
	if symbol := g.Attribute(gene.Symbol); symbol != "" && g.Attribute(gene.Product) == "" {
		g.SetAttribute(gene.Product, reference.ProductOf(symbol))
	}
	if g.Attribute(gene.Product) != "" {
		g.SetAttribute(reference.NamedBy, "user")
	}
	return g
}

// keptOverlap is the most bases that a call may share with a kept protein gene.
const keptOverlap = 90

// yieldToKept drops the calls that kept features contradict. The finder is not told of kept
// protein genes beforehand, since it learns the organism and its code from those too.
// Kept genes that state no genetic code get that of their contig.
func (r *Result) yieldToKept() {
	var kept []gene.Gene
	for i := range r.Genes {
		g := &r.Genes[i]
		if isKept(g) && g.Kind == gene.CDS && g.Code == 0 {
			g.Code = r.Code
		}
		if isKept(g) && (excludesGenes(g) || g.Attribute(gene.Type) == "repeat_region") {
			kept = append(kept, *g)
		}
	}
	locator := reference.NewLocator(r.Contig, kept)
	r.Genes = slices.DeleteFunc(r.Genes, func(call gene.Gene) bool {
		if isKept(&call) {
			return false
		}
		for g, overlap := range locator.Overlapping(call.Span) {
			if contradicts(r.Contig, g, &call, overlap) {
				return true
			}
		}
		return false
	})
}

// contradicts reports whether a call that overlaps a kept feature is another version of it,
// or a protein gene in its way.
func contradicts(c *gene.Contig, kept, call *gene.Gene, overlap int) bool {
	switch {
	case call.Kind != gene.CDS:
		return kept.Kind != gene.CDS && 2*overlap > max(kept.Len(), call.Len()) || kept.Kind == call.Kind && 2*overlap > call.Len()
	case kept.Kind == gene.CDS:
		return overlap > min(keptOverlap, call.Len()/2) || reference.StopOf(c, kept) == reference.StopOf(c, call)
	}
	return kept.Kind == gene.Other && excludesGenes(kept) && 2*overlap > call.Len()
}
