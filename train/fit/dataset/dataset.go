// Package dataset reads the public data that the built-in parameters are fitted and
// measured on.
package dataset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train"
)

// A Genome is the path of a NAME.fna.gz. Its labels, if any, are in NAME.gff.gz beside it.
type Genome string

// List returns the genomes of some sets in the data folder, such as "train", in order.
func List(shared string, sets ...string) (genomes []Genome, err error) {
	for _, set := range sets {
		folder := filepath.Join(shared, "genomes", set)
		paths, err := filepath.Glob(filepath.Join(folder, "*.fna.gz"))
		if err != nil || len(paths) == 0 {
			return nil, fmt.Errorf("%s holds no *.fna.gz; name the data folder with -shared", folder)
		}
		for _, path := range paths {
			genomes = append(genomes, Genome(path))
		}
	}
	return genomes, nil
}

// Name returns the name of the organism, with _ for a space.
func (g Genome) Name() string { return filepath.Base(g.Beside("")) }

// Beside returns the path of the genome's file that ends in suffix.
func (g Genome) Beside(suffix string) string {
	return strings.TrimSuffix(string(g), ".fna.gz") + suffix
}

// Labels returns the path of the genome's annotation, or "" if it has none.
func (g Genome) Labels() string {
	if _, err := os.Stat(g.Beside(".gff.gz")); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return g.Beside(".gff.gz")
}

// Read returns the contigs with their labelled protein genes.
func (g Genome) Read() (train.Genome, error) {
	contigs, err := seqio.ReadContigs(string(g), nil)
	if err != nil || g.Labels() == "" {
		return train.Genome{Contigs: contigs}, err
	}
	labels, err := seqio.ReadAnnotation(g.Labels(), nil)
	if err != nil {
		return train.Genome{}, err
	}
	err = labels.Attach(contigs)
	return train.Genome{Contigs: contigs, Genes: labels.Genes}, err
}

// IsSplit reports whether a label is of a pseudogene whose only defects are breaks.
func IsSplit(label gene.Gene) bool {
	defect := label.Attribute("defect")
	return defect != "" && !strings.Contains(defect, "incomplete")
}

// SplitByGenus deals the genera of sorted genomes into folds, and leaves one out.
func SplitByGenus(genomes []Genome, fold, folds int) (kept, left []Genome) {
	genera, last := -1, ""
	for _, g := range genomes {
		if genus, _, _ := strings.Cut(g.Name(), "_"); genus != last {
			genera++
			last = genus
		}
		if genera%folds == fold {
			left = append(left, g)
		} else {
			kept = append(kept, g)
		}
	}
	return kept, left
}

// Digest returns a SHA-256 of the genomes, their labels and any further files, in order.
func Digest(genomes []Genome, files ...string) (string, error) {
	for _, g := range genomes {
		files = append(files, string(g))
		if g.Labels() != "" {
			files = append(files, g.Labels())
		}
	}
	sum := sha256.New()
	for _, path := range files {
		data, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		sum.Write(data)
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}
