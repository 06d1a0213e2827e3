// Package train turns labelled genes, or a decoder's own calls, into a model.
package train

import "github.com/cistron-hmm/cistron/genemodel/gene"

// A Genome is sequence with the genes on it. Each gene's Seqid is the ID of one
// of the contigs.
type Genome struct {
	Contigs []*gene.Contig
	Genes   []gene.Gene
}
