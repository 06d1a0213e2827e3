package annotate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/feat"
	"github.com/biogo/biogo/seq/linear"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train"
)

// Contigs are biogo's sequences, and genes are its features.
func ExampleContigs() {
	// The gene for ribosomal protein L36 of Escherichia coli, with a ribosome site.
	const dna = "TAATTAAGGAGAGTAAAAATGAAAGTTCGTGCTTCCGTCAAGAAATTATGCCGTAACTGCAAAATCGTTAAGCGTGATGGTGTC" +
		"ATCCGTGTGATTTGCAGTGCCGAGCCGAAGCATAAACAGCGCCAAGGCTGATTTTTTCGCATATTTTTCTTGCAAAG"
	contig := linear.NewSeq("rpmJ", alphabet.BytesToLetters([]byte(dna)), alphabet.DNAredundant)
	results, _, err := annotate.Contigs(context.Background(), []*linear.Seq{contig}, annotate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, g := range results[0].Genes {
		var feature feat.Feature = &g
		fmt.Printf("%d-%d %s\n", feature.Start(), feature.End(), g.AppendProtein(nil, g.AppendBases(nil, gene.Bases(contig))))
	}
	// Output: 18-135 MKVRASVKKLCRNCKIVKRDGVIRVICSAEPKHKQRQG
}

func ExampleStream() {
	reader, err := seqio.OpenSequences("../testdata/genome.fna.gz", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer reader.Close()
	longest := 0
	summary, err := annotate.Stream(context.Background(), reader, annotate.Options{}, func(r annotate.Result) error {
		for _, g := range r.Genes {
			longest = max(longest, g.Len())
		}
		return nil
	})
	fmt.Println(summary.Mode, summary.Code(), summary.Contigs, longest > 5000, err)
	// Output: single 11 7 true <nil>
}

// A model learned from one isolate calls others alike.
func ExampleTrainGenes() {
	contigs, labels, err := seqio.ReadGenome("../testdata/contig.gbk.gz", nil)
	if err != nil {
		log.Fatal(err)
	}
	model, err := annotate.TrainGenes(context.Background(), []train.Genome{{Contigs: contigs, Genes: labels.Genes}}, annotate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_, summary, err := annotate.Contigs(context.Background(), contigs, annotate.Options{Model: model})
	fmt.Println(summary.Reason, err)
	// Output: with the given genes model <nil>
}
