// Package mend fits the parameters of internal/cds/mend: codon usages by GC, the
// programmed events, and the networks that weigh links in finished genomes and the ends
// of genes in damaged copies of them.
package mend

import (
	"context"
	"log"
	"slices"
	"strings"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
	"github.com/cistron-hmm/cistron/internal/naming"
	"github.com/cistron-hmm/cistron/train/fit/dataset"
	"github.com/cistron-hmm/cistron/train/fit/names"
)

// A genome is a training genome.
type genome struct {
	name    string
	contigs []*gene.Contig
	labels  [][]gene.Gene // By contig, in the order of gene.Compare.
	fold    int
	// names were fitted without its fold, so that they know it no better than a user's.
	names *naming.Signatures
}

// folds is the number of sets that the genera are dealt into.
const folds = 2

// Fit returns the file of parameters, given the folder of data.
func Fit(shared string) ([]byte, error) {
	paths, err := dataset.List(shared, "train")
	if err != nil {
		return nil, err
	}
	genomes, err := read(shared, paths)
	if err != nil {
		return nil, err
	}
	params := &mend.Params{Usages: fitUsages(genomes)}
	fitProgrammed(params, genomes)
	if err := fitLinks(params, genomes); err != nil {
		return nil, err
	}
	if err := fitJunctions(params, genomes); err != nil {
		return nil, err
	}
	digest, err := dataset.Digest(paths)
	return params.Bytes(digest), err
}

func read(shared string, paths []dataset.Genome) (genomes []*genome, err error) {
	for fold := range folds {
		_, left := dataset.SplitByGenus(paths, fold, folds)
		signatures, err := namesWithout(shared, left)
		if err != nil {
			return nil, err
		}
		for _, path := range left {
			whole, err := path.Read()
			if err != nil {
				return nil, err
			}
			g := &genome{name: path.Name(), contigs: whole.Contigs, fold: fold, names: signatures}
			for _, c := range g.contigs {
				labels := slices.DeleteFunc(slices.Clone(whole.Genes), func(label gene.Gene) bool { return label.Seqid != c.ID })
				slices.SortStableFunc(labels, gene.Compare)
				g.labels = append(g.labels, labels)
			}
			genomes = append(genomes, g)
		}
	}
	return genomes, nil
}

// namesWithout fits signatures that leave out the genera of some genomes.
func namesWithout(shared string, left []dataset.Genome) (*naming.Signatures, error) {
	data, err := names.Read(shared)
	if err != nil {
		return nil, err
	}
	isLeft := map[string]bool{}
	for _, path := range left {
		genus, _, _ := strings.Cut(path.Name(), "_")
		isLeft[genus] = true
	}
	log.Printf("mend: fitting names without %d genera", len(isLeft))
	signatures, err := names.Build(data.Without(func(genus string) bool { return isLeft[genus] }), names.TableWords)
	if err != nil {
		return nil, err
	}
	signatures.Thresholds = naming.BuiltIn().Thresholds
	return signatures, nil
}

// withNames returns a copy of the parameters so far, for use on g.
func (g *genome) withNames(p *mend.Params) *mend.Params {
	return &mend.Params{
		Usages: p.Usages, Link: p.Link, NamedLink: p.NamedLink, Fresh: p.Fresh, Seen: p.Seen, LeastLogOdds: p.LeastLogOdds,
		Profiles: p.Profiles, LeastProfileScore: p.LeastProfileScore, Slip: p.Slip, TwoFrames: p.TwoFrames, Names: g.names,
	}
}

// call returns contigs with the finder's plain calls.
func call(contigs []*gene.Contig, mode annotate.Mode) ([]mend.Contig, error) {
	opts := annotate.Options{Mode: mode, CDSOnly: true, PlainFrames: true, Threads: 1}
	results, _, err := annotate.Contigs(context.Background(), contigs, opts)
	called := make([]mend.Contig, len(results))
	for i, r := range results {
		called[i] = mend.Contig{Bases: gene.Bases(r.Contig), Circular: gene.IsCircular(r.Contig), Code: r.Code}
		for k := range r.Genes {
			called[i].Calls = append(called[i].Calls, &r.Genes[k])
		}
	}
	return called, err
}

// usage returns the genome's usage, and its share of G and C.
func (g *genome) usage() (*mend.Usage, float64) {
	var tally mend.Tally
	var buffer []byte
	gc, known := 0, 0
	for i, c := range g.contigs {
		bases := gene.Bases(c)
		some, of := gene.CountGC(bases)
		gc += some
		known += of
		for _, label := range g.labels[i] {
			if !label.Pseudo {
				buffer = tally.AddGene(&label, bases, gene.IsCircular(c), 1, buffer)
			}
		}
	}
	return tally.Shares(), float64(gc) / float64(known)
}

// fitUsages gives each band the mean usage of the genomes, weighted by how near their GC is.
func fitUsages(genomes []*genome) []mend.Usage {
	const spread = 0.03
	usages, gcs := make([]*mend.Usage, len(genomes)), make([]float64, len(genomes))
	for i, g := range genomes {
		usages[i], gcs[i] = g.usage()
	}
	bands := make([]mend.Usage, mend.Bands)
	for band := range bands {
		weights, sum := make([]float64, len(genomes)), 0.0
		for i, gc := range gcs {
			distance := (gc - mend.BandGC(band)) / spread
			weights[i] = portable.Exp(-distance * distance / 2)
			sum += weights[i]
		}
		for i, u := range usages {
			bands[band].Mix(u, float32(weights[i]/sum))
		}
	}
	return bands
}

// overlapping returns the labels on a strand that meet a span.
func overlapping(labels []gene.Gene, span gene.Span, strand gene.Strand) (found []*gene.Gene) {
	const lookBack = 8 // Labels that may begin inside a longer one.
	end, _ := slices.BinarySearchFunc(labels, span.Right, func(g gene.Gene, at int) int { return g.Left - at })
	for i, missed := end-1, 0; i >= 0 && missed < lookBack; i-- {
		if labels[i].Overlap(span) <= 0 {
			missed++
		} else if labels[i].Strand == strand {
			found = append(found, &labels[i])
		}
	}
	return found
}
