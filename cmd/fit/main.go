// Fit makes the built-in parameters of the genes model from annotated genomes.
//
//	go run ./cmd/fit [-genomes DIR] [-o FILE]
//
// Each NAME.fna.gz in the folder needs NAME.gff.gz beside it. The same genomes
// always give the same bytes. Measure the result with the accuracy and meta suites
// of cmd/bench.
package main

import (
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/cistron-hmm/cistron/annotate/finder/fit"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train"
)

func main() {
	folder := flag.String("genomes", "../shared/genomes/train", "the `folder` of genomes to fit on")
	output := flag.String("o", "genemodel/candidate/builtin.bin", "the `file` to write")
	flag.Parse()
	log.SetFlags(log.Ltime)
	debug.SetGCPercent(fit.GCPercent)
	if err := run(*folder, *output); err != nil {
		log.Fatal(err)
	}
}

func run(folder, output string) error {
	paths, err := filepath.Glob(filepath.Join(folder, "*.fna.gz"))
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("%s holds no *.fna.gz; name the folder of genomes with -genomes", folder)
	}
	out, err := seqio.Create(output)
	if err != nil {
		return err
	}
	defer out.Discard()
	genomes := make([]train.Genome, len(paths))
	for i, path := range paths {
		if genomes[i], err = readGenome(path); err != nil {
			return err
		}
	}
	if err := fit.Params(genomes, log.Printf).Write(out); err != nil {
		return err
	}
	return out.Commit()
}

func readGenome(path string) (train.Genome, error) {
	contigs, err := seqio.ReadContigs(path, nil)
	if err != nil {
		return train.Genome{}, err
	}
	labels, err := seqio.ReadAnnotation(strings.TrimSuffix(path, ".fna.gz")+".gff.gz", nil)
	if err == nil {
		err = labels.Attach(contigs)
	}
	if err != nil {
		return train.Genome{}, err
	}
	return train.Genome{Contigs: contigs, Genes: labels.Genes}, nil
}
