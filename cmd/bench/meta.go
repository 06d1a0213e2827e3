package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/train"
)

func init() {
	register("meta", "errors and speed on pieces, phages and plasmids, beside prodigal -p meta", benchMeta)
	register("meta-memory", "memory on a metagenome of 1 Gb, from a pipe", benchMetaMemory)
	register("codes", "detection of genetic codes", benchCodes)
	register("noise", "calls on DNA that has no genes", benchNoise)
}

// shredded cuts pieces from each genome, and returns the path that the sequence
// and its reference genes share.
func shredded(b *Bench, genomes []string, length, count int) string {
	prefix := b.Temp("pieces" + strconv.Itoa(length))
	b.Output(slices.Concat([]string{"python3", b.Shared("tools/shred.py"), strconv.Itoa(length), strconv.Itoa(count), prefix}, genomes)...)
	return prefix
}

func reportErrors(b *Bench, name string, ours, peer mistakes, target Target) {
	b.Report(fmt.Sprintf("%s: %v against %v", name, ours, peer), float64(ours.total())/float64(peer.total()), "×", target)
	b.Report("  missed genes alone", float64(ours.missed)/float64(peer.missed), "×", AtMost(1.1))
}

func benchMeta(b *Bench) {
	for _, set := range []struct {
		length, count int
		errors        Target
	}{{150, 3000, NoTarget}, {300, 1500, AtMost(0.9)}, {1000, 500, AtMost(0.85)}, {5000, 100, AtMost(0.85)}, {50_000, 10, NoTarget}} {
		prefix := shredded(b, b.Glob("genomes/dev/*.fna.gz"), set.length, set.count)
		ours := b.Best(7, b.Cistron, "annotate", "-o", prefix+".gff3", prefix+".fna")
		peer := b.Best(1, "prodigal", "-q", "-p", "meta", "-f", "gff", "-i", prefix+".fna", "-o", prefix+".prodigal")
		reportErrors(b, fmt.Sprintf("%d bases", set.length), score(b, prefix+".gff", prefix+".gff3"), score(b, prefix+".gff", prefix+".prodigal"), set.errors)
		b.Report(fmt.Sprintf("  speed: %.0f ms against %.1f s", 1000*ours.Seconds, peer.Seconds), peer.Seconds/ours.Seconds, "×", AtLeast(50))
	}
	var ours, peers []string
	for _, genome := range b.Glob("genomes/small/*.fna.gz") {
		reference, our, peer := beside(genome, ".gff.gz"), b.Temp(nameOf(genome)+".gff3"), b.Temp(nameOf(genome)+".prodigal")
		b.Output(b.Cistron, "annotate", "-o", our, genome)
		b.Output("prodigal", "-q", "-p", "meta", "-f", "gff", "-i", b.Plain(genome), "-o", peer)
		ours, peers = append(ours, reference, our), append(peers, reference, peer)
	}
	reportErrors(b, "phages and plasmids", score(b, ours...), score(b, peers...), AtMost(0.9))
	lambda := b.Plain(b.Shared("genomes/small/Phage_lambda.fna.gz"))
	b.Report("phage lambda, whole process", 1000*b.Best(20, b.Cistron, "annotate", "-o", b.Temp("lambda.gff3"), lambda).Seconds, "ms", AtMost(15))
}

func benchMetaMemory(b *Bench) {
	for _, length := range []int{150, 5000} {
		const each = 500_000
		genomes := b.Glob("genomes/dev/*.fna.gz")
		prefix, copies := shredded(b, genomes, length, each/length), 1e9/each/len(genomes)+1
		usage := b.Best(1, "sh", "-c", `for i in $(seq "$1"); do sed "s/^>/>c$i./" "$2"; done | "$3" annotate -`, "sh", strconv.Itoa(copies), prefix+".fna", b.Cistron)
		b.Report(fmt.Sprintf("pieces of %d bases, in %.0f s", length, usage.Seconds), usage.PeakMB/1.048576, "MiB", AtMost(256))
	}
}

func benchCodes(b *Bench) {
	right, all := 0, slices.Concat(b.Glob("genomes/dev/*.fna.gz"), b.Glob("genomes/small/*.fna.gz"))
	for _, path := range all {
		genome := annotated(b, path)
		if _, summary := callGenes(b, genome.Contigs, annotate.Options{}); len(summary.Codes) == 1 && summary.Code() == codeOf(genome) {
			right++
		}
	}
	b.Report("genomes, phages and plasmids given the right code", float64(right), "", AtLeast(float64(len(all))))

	for _, length := range []int{300, 1000, 5000, 20_000} {
		pieces, changed := map[gene.Code]int{}, map[gene.Code]int{}
		for _, path := range b.Glob("genomes/dev/*.fna.gz") {
			genome := annotated(b, path)
			var contigs []*gene.Contig
			for _, c := range genome.Contigs {
				for at := 0; at+length <= c.Len(); at += length {
					contigs = append(contigs, gene.NewContig("piece", gene.Bases(c)[at:at+length]))
				}
			}
			_, summary := callGenes(b, contigs, annotate.Options{Mode: annotate.Meta})
			pieces[codeOf(genome)] += len(contigs)
			changed[codeOf(genome)] += len(contigs) - summary.Codes[gene.Bacterial]
		}
		for _, code := range []gene.Code{gene.Mycoplasma, gene.Bacterial} {
			b.Report(fmt.Sprintf("pieces of %d bases with code %d, not given code 11", length, code), 100*float64(changed[code])/float64(pieces[code]), "%", NoTarget)
		}
	}

	random := rand.New(rand.NewPCG(1, 1))
	for _, share := range []float64{0.1, 0.2, 0.3, 0.5} {
		detected, phages := 0, 0
		for _, path := range b.Glob("genomes/small/Phage_*.fna.gz") {
			if genome := annotated(b, path); codeOf(genome) == gene.Bacterial {
				recode(genome, share, random)
				_, summary := callGenes(b, genome.Contigs, annotate.Options{})
				detected, phages = detected+summary.Codes[gene.Amber], phages+1
			}
		}
		b.Report(fmt.Sprintf("simulated code 15, %.0f%% of CAG recoded: of %d phages", 100*share, phages), float64(detected), "detected", NoTarget)
	}
}

// recode turns a share of the CAG codons in a phage's genes into TAG.
func recode(phage train.Genome, share float64, random *rand.Rand) {
	bases := gene.Bases(phage.Contigs[0])
	for _, g := range phage.Genes {
		for at := g.Left; g.Parts == nil && at+3 <= min(g.Right, len(bases)); at += 3 {
			from, to := "CAG", "TAG"
			if g.Strand == gene.Reverse {
				from, to = "CTG", "CTA"
			}
			if string(bases[at:at+3]) == from && random.Float64() < share {
				copy(bases[at:], to)
			}
		}
	}
}

func benchNoise(b *Bench) {
	const size = 2_000_000
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(n int, gc float64) []byte {
		bases := make([]byte, n)
		for i := range bases {
			if bases[i] = "AT"[random.IntN(2)]; random.Float64() < gc {
				bases[i] = "GC"[random.IntN(2)]
			}
		}
		return bases
	}
	// rate returns the calls per Mb on contigs of one length.
	rate := func(length int, mode annotate.Mode, contig func(length int) []byte) float64 {
		var contigs []*gene.Contig
		for range size / length {
			contigs = append(contigs, gene.NewContig("noise", contig(length)))
		}
		calls, _ := callGenes(b, contigs, annotate.Options{Mode: mode})
		return float64(len(calls)) * 1e6 / size
	}
	worst := func(name string, contig func(length int) []byte) {
		most := 0.0
		for _, length := range []int{150, 1000, 5000, 50_000, size} {
			most = max(most, rate(length, annotate.Auto, contig))
		}
		b.Report(name, most, "calls/Mb", AtMost(20))
	}
	mixed := func(length int) []byte { return draw(length, 0.2+0.6*random.Float64()) }
	for _, length := range []int{150, 300, 1000, 5000, 50_000} {
		b.Report(fmt.Sprintf("random contigs of %d bases, each scored on its own", length), rate(length, annotate.Meta, mixed), "calls/Mb", NoTarget)
	}
	worst("random contigs, each of its own GC", mixed)
	for gc := 0.15; gc < 0.9; gc += 0.1 {
		worst(fmt.Sprintf("random bases, %.0f%% GC", 100*gc), func(length int) []byte { return draw(length, gc) })
	}
	for _, mutated := range []float64{0, 0.03} {
		worst(fmt.Sprintf("tandem repeats of 1 to 40 bases, %.0f%% mutated", 100*mutated), func(length int) (bases []byte) {
			for len(bases) < length {
				unit := draw(1+random.IntN(1+random.IntN(40)), 0.5)
				bases = append(bases, slices.Repeat(unit, 2000/len(unit))...)
			}
			for range int(mutated * float64(length)) {
				bases[random.IntN(length)] = "ACGT"[random.IntN(4)]
			}
			return bases[:length]
		})
	}
}
