package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train/fit/dataset"
)

func init() {
	register("pseudo", "pseudogenes and programmed events, and what mending costs clean genomes", benchPseudo)
}

func benchPseudo(b *Bench) {
	var mended, plain []string
	var with, without, highest, touched float64
	for _, genome := range b.Glob("genomes/dev/*.fna.gz") {
		contigs, err := seqio.ReadContigs(genome, nil)
		b.Check(err)
		run := func(plainFrames bool) (path string, seconds float64, results []annotate.Result) {
			seconds = b.BestCall(9, func() {
				results, _, err = annotate.Contigs(context.Background(), contigs, annotate.Options{Threads: 1, PlainFrames: plainFrames})
				b.Check(err)
			})
			path = b.Temp(fmt.Sprint(nameOf(genome), plainFrames, ".gff"))
			b.Check(os.WriteFile(path, proteinRows(results), 0o666))
			return path, seconds, results
		}
		labels := readGenes(b, beside(genome, ".gff.gz"))
		path, seconds, results := run(true)
		touched += splitWithCalls(labels, results)
		plain = append(plain, beside(genome, ".gff.gz"), path)
		without += seconds
		path, seconds, results = run(false)
		mended = append(mended, beside(genome, ".gff.gz"), path)
		with += seconds
		highest = max(highest, results[0].IndelRate)

		if least := map[string]float64{"Escherichia_coli": 4, "Bacillus_subtilis": 1, "Haemophilus_influenzae": 3}[nameOf(genome)]; least > 0 {
			b.Report("whole selenoproteins and prfB of "+nameOf(genome), wholeEvents(labels, results[0].Genes), "", AtLeast(least))
		}
	}
	figures := lastRow(b, "score_names.py", mended...)
	b.Report("split pseudogenes found", 100*figures["found"]/figures["split"], "%", AtLeast(50))
	b.Report("  met by a plain call on their strand", 100*touched/figures["split"], "%", NoTarget)
	b.Report("intact genes marked as pseudogenes", 100*figures["marked"]/figures["intact"], "%", AtMost(0.3))
	b.Report("rise in errors", 100*(float64(score(b, mended...).total())/float64(score(b, plain...).total())-1), "%", AtMost(1))
	b.Report("rise in time", 100*(with/without-1), "%", AtMost(15))
	b.Report("highest estimate of indels", 1e6*highest, "a Mb", AtMost(1e6*annotate.HighIndelRate))
}

// wholeEvents counts the calls with a programmed event that have both ends of a label.
func wholeEvents(labels, calls []gene.Gene) (count float64) {
	for _, g := range calls {
		isSame := func(label gene.Gene) bool { return label.Span == g.Span && label.Strand == g.Strand }
		if g.Kind == gene.CDS && !g.Pseudo && g.Marks != nil && slices.ContainsFunc(labels, isSame) {
			count++
		}
	}
	return count
}

// splitWithCalls counts the split pseudogenes that share bases with a call on their strand.
func splitWithCalls(labels []gene.Gene, results []annotate.Result) (count float64) {
	for _, r := range results {
		for _, label := range labels {
			meets := func(g gene.Gene) bool {
				return g.Kind == gene.CDS && g.Strand == label.Strand && g.Overlap(label.Span) > 0
			}
			if label.Seqid == r.Contig.ID && dataset.IsSplit(label) && slices.ContainsFunc(r.Genes, meets) {
				count++
			}
		}
	}
	return count
}

// proteinRows returns the protein genes as the scorers read them, with a row for each part.
func proteinRows(results []annotate.Result) (rows []byte) {
	for _, r := range results {
		for i, g := range r.Genes {
			if g.Kind != gene.CDS {
				continue
			}
			parts, read := g.Parts, -int(g.Phase)
			if parts == nil {
				parts = []gene.Span{g.Span}
			}
			for _, part := range parts {
				rows = fmt.Appendf(rows, "%s\t.\tCDS\t%d\t%d\t.\t%c\t%d\tID=%d;pseudo=%v\n",
					r.Contig.ID, part.Left+1, part.Right, g.Strand.Symbol(), (3-read%3)%3, i, g.Pseudo)
				read += part.Len()
			}
		}
	}
	return rows
}
