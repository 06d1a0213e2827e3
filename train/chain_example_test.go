package train_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/train"
)

func ExampleChainTrainer() {
	genome, _, err := train.Vet(train.Genome{
		Contigs: []*gene.Contig{gene.NewContig("c", []byte("CCATGAAAGCATAACC"))},
		Genes:   []gene.Gene{{Seqid: "c", Span: gene.Span{Left: 2, Right: 14}, Strand: gene.Forward}},
	}, genemodel.TwelveState, 0)
	if err != nil {
		log.Fatal(err)
	}
	trainer, _ := train.NewChainTrainer(genemodel.TwelveState, train.ChainOptions{})
	if err := trainer.Add(context.Background(), genome); err != nil {
		log.Fatal(err)
	}
	m, _ := trainer.Model()
	fmt.Println(m.States[4], "leads to", m.States[8:12], "with", m.Transition[4][8:12])
	// Output: A1 leads to [A2 C2 G2 T2] with [0.5 0 0 0.5]
}
