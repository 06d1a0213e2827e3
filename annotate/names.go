package annotate

import (
	"context"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/naming"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// nameProteins is the stage that gives built-in names to the proteins that have none.
func nameProteins(_ context.Context, s scope, results []Result) ([]Result, error) {
	if s.CDSOnly {
		return results, nil
	}
	type protein struct {
		*gene.Gene
		contig *gene.Contig
	}
	var unnamed []protein
	for _, r := range results {
		for i := range r.Genes {
			if g := &r.Genes[i]; g.Kind == gene.CDS && g.Attribute(gene.Product) == "" {
				unnamed = append(unnamed, protein{g, r.Contig})
			}
		}
	}
	parallel.Workers(len(unnamed), s.threads, func() func(from, to int) {
		var bases, residues []byte
		return func(from, to int) {
			for _, p := range unnamed[from:to] {
				bases = p.AppendBases(bases[:0], gene.Bases(p.contig))
				residues = p.AppendProtein(residues[:0], bases)
				naming.BuiltIn().Match(residues).Give(p.Gene)
			}
		}
	})
	return results, nil
}
