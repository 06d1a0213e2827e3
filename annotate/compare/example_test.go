package compare_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

func ExampleGenes() {
	forward := func(left, right int) gene.Gene {
		return gene.Gene{Seqid: "contig", Span: gene.Span{Left: left, Right: right}, Strand: gene.Forward}
	}
	reference := []gene.Gene{forward(0, 300), forward(400, 700), forward(800, 890)}
	predicted := []gene.Gene{forward(0, 300), forward(430, 700)}

	score := compare.Genes(reference, predicted, map[string]int{"contig": 1000})
	fmt.Printf("%v\n", score.Reference)
	fmt.Printf("sensitivity %.2f by gene, %.2f by base\n", score.Sensitivity(), score.Bases.Sensitivity())
	// Output:
	// [exact shorter missed]
	// sensitivity 0.67 by gene, 0.83 by base
}

func ExampleFiles() {
	// The GenBank file holds one of the seven contigs of the GFF3 file.
	c, err := compare.Files(context.Background(), "../../testdata/genome.gff3.gz", []string{"../../testdata/contig.gbk.gz"}, compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p := c.Predictions[0]
	fmt.Printf("%s (%s): %d exact, %d extra\n", p.Name, p.Format, p.Exact, p.Extra)
	// Output: contig.gbk.gz (GenBank): 81 exact, 0 extra
}
