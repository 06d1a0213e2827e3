package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/annotate/job"
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/internal/hmmlearn"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train"
)

func init() {
	register("codon", "the 12-state model's speed, beside hmmlearn and Prodigal", benchCodon)
	register("codon-bases", "coding bases that the 8-state and 12-state models find", benchCodonBases)
}

// A labelledGenome is one of the development set.
type labelledGenome struct {
	train.Genome
	files []string
}

func loadLabelled(b *Bench, species string) labelledGenome {
	files := []string{b.Shared("genomes/dev/" + species + ".fna.gz"), b.Shared("genomes/dev/" + species + ".gff.gz")}
	contigs, err := seqio.ReadContigs(files[0], nil)
	b.Check(err)
	labels, err := seqio.ReadAnnotation(files[1], nil)
	b.Check(err)
	b.Check(labels.Attach(contigs))
	return labelledGenome{train.Genome{Contigs: contigs, Genes: labels.Genes}, files}
}

func (g labelledGenome) chain(b *Bench, kind genemodel.Kind, order int) *genemodel.Model {
	m, err := job.Train(context.Background(), job.Training{Inputs: g.files, Kind: kind, ChainOptions: train.ChainOptions{Order: order}})
	b.Check(err)
	return m
}

func (g labelledGenome) bases(b *Bench, m *genemodel.Model) compare.BaseCounts {
	results, _, err := annotate.Contigs(context.Background(), g.Contigs, annotate.Options{Model: m})
	b.Check(err)
	var coding []gene.Gene
	lengths := map[string]int{}
	for _, r := range results {
		lengths[r.Contig.ID] = r.Contig.Len()
		coding = append(coding, slices.DeleteFunc(r.Genes, func(g gene.Gene) bool { return g.Kind != gene.CodingRegion })...)
	}
	return compare.Genes(g.Genes, coding, lengths).Bases
}

func benchCodonBases(b *Bench) {
	describe := func(name string, c compare.BaseCounts) {
		b.Report(fmt.Sprintf("%s (%.3f / %.3f), Matthews", name, c.Sensitivity(), c.Precision()), c.Matthews(), "", NoTarget)
	}
	// Sensitivity and precision of the 8-state and 12-state models under hmmlearn.
	for _, c := range []struct {
		species string
		known   [2][2]float64
	}{
		{"Escherichia_coli", [2][2]float64{{0.897, 0.895}, {0.912, 0.950}}},
		{"Bacillus_subtilis", [2][2]float64{{0.908, 0.894}, {0.937, 0.941}}},
		{"Mycobacterium_tuberculosis", [2][2]float64{{0.983, 0.897}, {0.948, 0.951}}},
	} {
		g, name, furthest := loadLabelled(b, c.species), c.species[:1]+". "+strings.Split(c.species, "_")[1], 0.0
		for i, kind := range []genemodel.Kind{genemodel.EightState, genemodel.TwelveState} {
			counts := g.bases(b, g.chain(b, kind, 1))
			describe(name+", "+string(kind), counts)
			furthest = max(furthest, math.Abs(counts.Sensitivity()-c.known[i][0]), math.Abs(counts.Precision()-c.known[i][1]))
		}
		b.Report(name+", furthest from hmmlearn's figures", furthest, "", AtMost(0.02))
		for _, order := range []int{2, 5} {
			describe(fmt.Sprintf("%s, 12-state, order %d", name, order), g.bases(b, g.chain(b, genemodel.TwelveState, order)))
		}
	}

	target, source := loadLabelled(b, "Bacillus_subtilis"), loadLabelled(b, "Escherichia_coli")
	for _, order := range []int{1, 2, 5} {
		m, done := source.chain(b, genemodel.TwelveState, order), 0
		for _, iterations := range []int{0, 1, train.RefineIterations, 10, 30} {
			if iterations > 0 {
				var err error
				m, _, err = train.Refine(context.Background(), m, target.Contigs, hmmcore.TrainOptions{Iterations: iterations - done})
				b.Check(err)
			}
			done = iterations
			describe(fmt.Sprintf("E. coli's order %d on B. subtilis, refined %d×", order, iterations), target.bases(b, m))
		}
	}
}

func benchCodon(b *Bench) {
	g := loadLabelled(b, "Escherichia_coli")
	benchCodonKernel(b, g.chain(b, genemodel.TwelveState, 1).HMM(), genemodel.Reading{Bases: gene.Bases(g.Contigs[0]), Strand: gene.Forward})

	genome, model := b.Plain(g.files[0]), b.Temp("model.json")
	training := b.Best(20, b.Cistron, "train", "-q", "--kind", "12-state", "-o", model, genome, b.Plain(g.files[1]))
	run := func(n int, input string) Usage {
		return b.Best(n, b.Cistron, "annotate", "-q", "--model", model, "-o", b.Temp("out.gff3"), input)
	}
	ours, peer := run(20, genome), b.Best(1, "prodigal", "-q", "-f", "gff", "-i", genome)
	b.Report(fmt.Sprintf("annotate (%.1f ms), against Prodigal", 1000*ours.Seconds), peer.Seconds/ours.Seconds, "×", AtLeast(60))
	b.Report("annotate, peak memory", ours.PeakMB*1e6/(1<<20), "MiB", AtMost(64))
	b.Report(fmt.Sprintf("train (%.1f ms), as a multiple of annotate", 1000*training.Seconds), training.Seconds/ours.Seconds, "×", AtMost(2))

	text, err := os.ReadFile(genome)
	b.Check(err)
	header, bases, _ := strings.Cut(string(text), "\n")
	before := ours.Seconds
	for _, copies := range []int{10, 100} {
		b.Check(os.WriteFile(genome, []byte(header+"\n"+strings.Repeat(bases, copies)), 0o666))
		u := run(3, genome)
		b.Report(fmt.Sprintf("%d× as long (%.2f s, %.0f MB), against a tenth of that", copies, u.Seconds, u.PeakMB), u.Seconds/before, "×", AtMost(11))
		before = u.Seconds
	}
}

func benchCodonKernel(b *Bench, m *hmmcore.Model, strand genemodel.Reading) {
	h, err := hmmcore.New(m)
	b.Check(err)
	seq := make([]hmmcore.Symbol, strand.Len())
	strand.Read(seq, 0)
	peer := b.hmmlearn(hmmlearn.Request{Model: m, Sequences: [][]hmmcore.Symbol{seq}, Tasks: []hmmlearn.Task{hmmlearn.Viterbi}, Repeats: 2})
	_, logProb, err := h.Decode(context.Background(), seq, hmmcore.Options{})
	b.Check(err)
	b.Report("log probability of the path, from hmmlearn's", math.Abs(logProb-peer.PathLogProb), "nats", AtMost(0.01))

	// From letters to a path in memory, traceback included.
	path := make([]hmmcore.State, len(seq))
	decode := func(threads int) float64 {
		return b.BestCall(1, func() {
			_, err := hmmcore.DecodeChunks(context.Background(), h, strand, hmmcore.Options{Threads: threads},
				func(from int, states []hmmcore.State) int { return copy(path[from:], states) })
			b.Check(err)
		})
	}
	one, two := math.Inf(1), math.Inf(1)
	for range 100 { // In turns, so that a busy moment cannot fall on one alone.
		one, two = min(one, decode(1)), min(two, decode(2))
	}
	b.Report(fmt.Sprintf("Viterbi on one core (%.0f Mb/s), against hmmlearn", float64(len(seq))/one/1e6), peer.ViterbiSeconds/one, "×", AtLeast(25))
	b.Report("Viterbi on two cores, against one", one/two, "×", AtLeast(1.7))
}
