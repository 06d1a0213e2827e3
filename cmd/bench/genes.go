package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

func init() {
	register("genes", "speed and memory on whole genomes, beside Prodigal", benchGenes)
	register("breaks", "flags on genes broken by single-base indels", benchBreaks)
}

func benchGenes(b *Bench) {
	var peers, two, one, plainGo, peak float64
	for _, genome := range b.Glob("genomes/dev/*.fna.gz") {
		input, output := b.Plain(genome), b.Temp("genes.gff3")
		peer := b.Best(1, prodigalOn(b, genome, b.Temp("prodigal.gff"))...).Seconds
		ours := b.Best(9, b.Cistron, "annotate", "-o", output, input)
		alone := b.Best(5, b.Cistron, "annotate", "--threads", "1", "-o", output, input).Seconds
		plainGo += b.Best(3, "env", "GODEBUG=cpu.all=off", b.Cistron, "annotate", "--threads", "1", "-o", output, input).Seconds
		peers, two, one, peak = peers+peer, two+ours.Seconds, one+alone, max(peak, ours.PeakMB)

		allCores, oneCore := NoTarget, NoTarget
		if info, err := os.Stat(input); err == nil && info.Size() > 3e6 {
			allCores, oneCore = AtLeast(25), AtLeast(15)
		}
		b.Report(fmt.Sprintf("%.26s: %.0f ms against %.2f s", nameOf(genome), 1000*ours.Seconds, peer), peer/ours.Seconds, "×", allCores)
		b.Report(fmt.Sprintf("  on one thread: %.0f ms", 1000*alone), peer/alone, "×", oneCore)
	}
	b.Report(fmt.Sprintf("all genomes: %.2f s against %.1f s", two, peers), peers/two, "×", AtLeast(25))
	b.Report("  on one thread", peers/one, "×", AtLeast(15))
	b.Report("  on one thread, without vector instructions", peers/plainGo, "×", AtLeast(8))
	b.Report("peak memory", peak/1.048576, "MiB", AtMost(80))
}

// benchBreaks puts an indel into every tenth gene, at any place in it.
func benchBreaks(b *Bench) {
	var broken, split, flagged, intact, falseFlags, all, suspect int
	random := rand.New(rand.NewPCG(1, 1))
	for _, path := range b.Glob("genomes/dev/*.fna.gz") {
		genome := annotated(b, path)
		undamaged, _ := callGenes(b, genome.Contigs, annotate.Options{})
		all += len(undamaged)
		suspect += len(slices.DeleteFunc(undamaged, func(g gene.Gene) bool { return g.BreakLeft|g.BreakRight == gene.Intact }))
		var contigs []*gene.Contig
		var genes []gene.Gene
		for _, c := range genome.Contigs {
			own := slices.DeleteFunc(slices.Clone(genome.Genes), func(g gene.Gene) bool { return g.Seqid != c.ID || g.Pseudo || g.Parts != nil || g.Right > c.Len() })
			slices.SortFunc(own, gene.Compare)
			contigs, genes = append(contigs, gene.NewContig(c.ID, withIndels(gene.Bases(c), own, random))), append(genes, own...)
		}
		calls, _ := callGenes(b, contigs, annotate.Options{})
		for _, g := range genes {
			pieces, flags := 0, 0
			for i := range calls {
				if call := &calls[i]; call.Strand == g.Strand && 2*call.Overlap(g.Span) > call.Len() && call.Seqid == g.Seqid {
					pieces++
					flags += int(min(call.BreakLeft|call.BreakRight, 1))
				}
			}
			if g.Pseudo {
				broken, split, flagged = broken+1, split+min(pieces/2, 1), flagged+min(flags/2, 1)
			} else {
				intact, falseFlags = intact+1, falseFlags+min(flags, 1)
			}
		}
	}
	b.Report(fmt.Sprintf("of %d genes with an indel, called in two pieces or more", broken), 100*float64(split)/float64(broken), "%", NoTarget)
	b.Report("  of those, flagged", 100*float64(flagged)/float64(split), "%", NoTarget)
	b.Report(fmt.Sprintf("of %d intact genes, flagged", intact), 100*float64(falseFlags)/float64(intact), "%", NoTarget)
	b.Report("calls flagged with no indels put in, pseudogenes included", 100*float64(suspect)/float64(all), "%", NoTarget)
}

// withIndels damages every tenth of the sorted genes and marks it Pseudo. It moves
// all of them to their new places.
func withIndels(bases []byte, genes []gene.Gene, random *rand.Rand) (damaged []byte) {
	at := 0
	for i := range genes {
		g, shift := &genes[i], len(damaged)-at
		if site := g.Left + random.IntN(g.Len()); i%10 == 0 && site >= at {
			g.Pseudo, damaged, at = true, append(damaged, bases[at:site]...), site+1
			if random.IntN(2) == 0 {
				damaged = append(damaged, bases[site], bases[site])
			}
		}
		g.Left, g.Right = g.Left+shift, g.Right+len(damaged)-at
	}
	return append(damaged, bases[at:]...)
}
