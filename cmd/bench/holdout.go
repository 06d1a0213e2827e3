package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/annotate/finder"
	"github.com/cistron-hmm/cistron/annotate/finder/fit"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train"
)

func init() {
	register("holdout", "errors on training genera that a refit leaves out, in a quarter of an hour", benchHoldout)
}

// A match holds our mistakes and Prodigal's on the same genes.
type match struct{ ours, peer mistakes }

func mistakesOf(reference, calls []gene.Gene) mistakes {
	s := compare.Genes(reference, calls, nil)
	return mistakes{missed: s.Missed, extra: s.Extra, wrongStart: s.WrongStart()}
}

func (m *mistakes) add(more mistakes) {
	m.missed, m.extra, m.wrongStart = m.missed+more.missed, m.extra+more.extra, m.wrongStart+more.wrongStart
}

func (m *match) add(more match) {
	m.ours.add(more.ours)
	m.peer.add(more.peer)
}

func benchHoldout(b *Bench) {
	const folds, basesEach = 4, 250_000
	defer debug.SetGCPercent(debug.SetGCPercent(fit.GCPercent))
	paths, peerOutput := b.Glob("genomes/train/*.fna.gz"), b.Temp("prodigal.gff")
	play := func(params *candidate.Params, genome train.Genome, together bool) match {
		calls := finder.Find(params, genome.Contigs, finder.Options{Together: together}).Genes()
		return match{mistakesOf(genome.Genes, slices.Concat(calls...)), mistakesOf(genome.Genes, genesIn(b, peerOutput))}
	}
	var whole match
	var worst float64
	pieces := []struct {
		length int
		target float64
		match
	}{{length: 300, target: 0.9}, {length: 1000, target: 0.85}, {length: 5000, target: 0.85}}
	for fold := range folds {
		kept, left := splitByGenus(paths, fold, folds)
		var genomes []train.Genome
		for _, path := range kept {
			genomes = append(genomes, annotated(b, path))
		}
		params := fit.Params(genomes, func(string, ...any) {})
		for _, path := range left {
			b.Output(prodigalOn(b, path, peerOutput)...)
			m := play(params, annotated(b, path), true)
			whole.add(m)
			worst = max(worst, float64(m.ours.total())/float64(m.peer.total()))
		}
		for i, set := range pieces {
			prefix := shredded(b, left, set.length, basesEach/set.length)
			b.Output("prodigal", "-q", "-p", "meta", "-f", "gff", "-i", prefix+".fna", "-o", peerOutput)
			contigs, err := seqio.ReadContigs(prefix+".fna", nil)
			b.Check(err)
			pieces[i].add(play(params, train.Genome{Contigs: contigs, Genes: genesIn(b, prefix+".gff")}, false))
		}
	}
	// The targets are those of the dev genomes, as ratios to Prodigal's counts there.
	against := func(name string, ours, peer int, target float64) {
		b.Report(fmt.Sprintf("%s: %d against %d", name, ours, peer), float64(ours)/float64(peer), "×", AtMost(target))
	}
	against("missed", whole.ours.missed, whole.peer.missed, 1)
	against("extra", whole.ours.extra, whole.peer.extra, 0.652)
	against("wrong start", whole.ours.wrongStart, whole.peer.wrongStart, 0.892)
	b.Report("all errors, on the worst genome", worst, "×", AtMost(1.05))
	for _, set := range pieces {
		reportErrors(b, fmt.Sprintf("%d bases", set.length), set.ours, set.peer, AtMost(set.target))
	}
}

// splitByGenus deals the genera of the sorted paths into folds, and leaves one out.
func splitByGenus(paths []string, fold, folds int) (kept, left []string) {
	genera, last := -1, ""
	for _, path := range paths {
		if genus, _, _ := strings.Cut(nameOf(path), "_"); genus != last {
			genera, last = genera+1, genus
		}
		if genera%folds == fold {
			left = append(left, path)
		} else {
			kept = append(kept, path)
		}
	}
	return kept, left
}

func genesIn(b *Bench, path string) []gene.Gene {
	annotation, err := seqio.ReadAnnotation(path, nil)
	b.Check(err)
	return annotation.Genes
}
