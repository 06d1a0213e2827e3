package seqio_test

import (
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
)

func ExampleOpenSequences() {
	r, err := seqio.OpenSequences("../testdata/contig.gbk.gz", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	for {
		contig, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(contig.ID, contig.Len(), gene.IsCircular(contig))
	}
	// Output: NZ_AHMY02000066.1 103097 false
}

func ExampleAnnotation_Attach() {
	warn := func(message string) { log.Print(message) }
	contigs, err := seqio.ReadContigs("../testdata/genome.fna.gz", warn)
	if err != nil {
		log.Fatal(err)
	}
	annotation, err := seqio.ReadAnnotation("../testdata/genome.gff3.gz", warn)
	if err != nil {
		log.Fatal(err)
	}
	if err := annotation.Attach(contigs); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(annotation.Genes), "genes on", len(contigs), "contigs")
	// Output: 829 genes on 7 contigs
}

func ExampleScanAnnotation() {
	pseudogenes := 0
	_, err := seqio.ScanAnnotation("../testdata/genome.gff3.gz", nil, func(_ int, g *gene.Gene) error {
		if g.Pseudo {
			pseudogenes++
		}
		return nil
	})
	fmt.Println(pseudogenes, err)
	// Output: 61 <nil>
}

func ExampleMatchSeqids() {
	fmt.Println(seqio.MatchSeqids(
		[]string{"pA", "NC_000913", "scaffold9"},
		[]string{"NC_000913.3", "plasmid_A"},
		map[string]string{"pA": "plasmid_A"},
	))
	// Output: [1 0 -1] <nil>
}
