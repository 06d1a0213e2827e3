package main

import (
	"os"
	"strconv"
	"strings"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/seqio"
)

func init() { register("mend", "proteins from nanopore drafts and damaged genomes", benchMend) }

// lastRow runs a scorer, and returns the numbers of its last row by the names in its first.
func lastRow(b *Bench, tool string, args ...string) map[string]float64 {
	rows := strings.Split(strings.TrimSpace(string(b.Output(append([]string{"python3", b.Shared("tools/" + tool)}, args...)...))), "\n")
	values, figures := strings.Split(rows[len(rows)-1], "\t"), map[string]float64{}
	for i, name := range strings.Split(rows[0], "\t") {
		figures[name], _ = strconv.ParseFloat(values[i], 64) // The first column may be a path.
	}
	return figures
}

// reportProteins annotates damaged DNA, and scores its proteins against those of a genome.
func reportProteins(b *Bench, name, genome, input string, whole, recall, precision Target) {
	proteins := b.Temp("proteins.faa")
	b.Output(b.Cistron, "annotate", "--proteins", proteins, input)
	figures := lastRow(b, "score_proteins.py", genome, proteins)
	b.Report(name+": whole", 100*figures["whole"]/figures["genes"], "%", whole)
	b.Report("  recall", figures["recall"], "", recall)
	b.Report("  precision", figures["precision"], "", precision)
}

// damaged returns the path of a genome's copy with errors. The arguments are those of damage.py.
func damaged(b *Bench, args ...string) string {
	path := b.Temp("damaged.fna")
	b.Check(os.WriteFile(path, b.Output(append([]string{"python3", b.Shared("tools/damage.py")}, args...)...), 0o666))
	return path
}

func reportMendingSpeed(b *Bench, input string) {
	peer := b.Best(1, "prodigal", "-q", "-i", input)
	b.Report("  speed against Prodigal", peer.Seconds/b.Best(3, b.Cistron, "annotate", input).Seconds, "×", AtLeast(15))
	b.Report("  on one thread, by CPU time", peer.CPU/b.Best(3, b.Cistron, "annotate", "--threads", "1", input).CPU, "×", NoTarget)
}

func benchMend(b *Bench) {
	for _, draft := range b.Glob("genomes/nanopore/*.draft.fna.gz") {
		genome := strings.Replace(draft, ".draft", "", 1)
		reportProteins(b, "draft of "+nameOf(genome), genome, draft, AtLeast(96), NoTarget, AtLeast(0.95))
		reportMendingSpeed(b, b.Plain(draft))
	}
	var genomes []string
	for i, genus := range []string{"Haemophilus", "Corynebacterium", "Caulobacter", "Pelagibacter"} {
		genome := b.Shared("genomes/dev/" + genus + "*.fna.gz")
		genomes = append(genomes, genome)
		target := func(low float64) Target { // The last two, of high and low GC, are only recorded.
			if i >= 2 {
				return NoTarget
			}
			return AtLeast(low)
		}
		reportProteins(b, genus+", 0.003% indels", genome, damaged(b, "0.00003", genome), NoTarget, NoTarget, NoTarget)
		input := damaged(b, "0.001", genome)
		reportProteins(b, genus+", 0.1% indels", genome, input, target(94), NoTarget, target(0.92))
		reportMendingSpeed(b, input)
		input = damaged(b, "0.01", genome)
		reportProteins(b, genus+", 1% indels", genome, input, NoTarget, target(0.78), target(0.72))
		reportMendingSpeed(b, input)
		reportProteins(b, genus+", 1% in reads", genome, damaged(b, "0.01", genome, "10000"), NoTarget, target(0.78), target(0.72))
	}
	mixture := b.Temp("mixture.fna.gz")
	for _, suffix := range []string{".fna.gz", ".gff.gz"} {
		var joined []byte // Gzip files may follow each other.
		for _, genome := range genomes {
			data, err := os.ReadFile(beside(genome, suffix))
			b.Check(err)
			joined = append(joined, data...)
		}
		b.Check(os.WriteFile(beside(mixture, suffix), joined, 0o666))
	}
	reportProteins(b, "reads of all four, 1% indels", mixture, damaged(b, "0.01", mixture, "10000"), NoTarget, AtLeast(0.78), AtLeast(0.72))

	reads, err := seqio.ReadContigs(b.Shared("genomes/nanopore/Phage_lambda.reads.fna.gz"), nil)
	b.Check(err)
	_, summary := callGenes(b, reads, annotate.Options{})
	b.Report("warnings about the very noisy reads of lambda", float64(len(summary.Warnings)), "", AtLeast(1))
}
