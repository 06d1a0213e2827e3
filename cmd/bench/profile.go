package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

func init() {
	register("profile", "profile search and building, beside HMMER", benchProfile)
	register("families", "naming genes with a library the size of Pfam", benchFamilies)
}

// significant is the E-value up to which hits are compared.
const significant = 1e-5

func benchProfile(b *Bench) {
	proteomes := devProteomes(b)
	all := concatenate(b, "dev.faa", proteomes...)
	alignments := gatherFamilies(b)
	theirs, ours := b.Temp("hmmbuild.hmm"), b.Temp("built.hmm")
	peer := b.Best(1, "hmmbuild", "--amino", "--cpu", "0", theirs, alignments)
	own := b.Best(3, b.Cistron, "profile", "build", "--threads", "1", "-o", ours, alignments)
	b.Report("build speed against hmmbuild, one core", peer.Seconds/own.Seconds, "×", NoTarget)

	examples := hmmerExamples(b)
	var want hitTable
	for _, set := range [][2]string{{"HMMER's examples", examples}, {"gathered families", theirs}} {
		want = benchProfileSearch(b, set[0], set[1], all)
	}
	b.Report("hits of our profiles against hmmbuild's, by hmmsearch",
		100*float64(len(runHmmsearch(b, ours, all).significant()))/float64(len(want.significant())), "%", NoTarget)

	coli := proteomes[slices.IndexFunc(proteomes, func(path string) bool { return strings.Contains(path, "coli") })]
	for _, name := range []string{"fn3", "Pkinase"} {
		one := hmmerExamplesDir + "tutorial/" + name + ".hmm"
		peer = b.Best(50, "hmmsearch", "--noali", one, coli)
		b.Report(name+" alone, on E. coli: speed against hmmsearch",
			peer.Seconds/b.Best(50, b.Cistron, "profile", "search", one, coli).Seconds, "×", AtLeast(1))
	}

	library := concatenate(b, "library.hmm", examples, theirs)
	small := slices.MinFunc(proteomes, func(x, y string) int { return int(1e6 * (b.megabytes(x) - b.megabytes(y))) })
	got := runProfileSearch(b, "--no-prefilter", "--no-bias-correction", "-E", "100", library, small)
	exact, agreeing := runHmmsearch(b, "--max", "--nonull2", library, small), 0
	for pair, hit := range exact {
		if math.Abs(got[pair].bits-hit.bits) <= 0.1 {
			agreeing++
		}
	}
	b.Report(fmt.Sprintf("of %d scores, within 0.1 bit of --max --nonull2", len(exact)), 100*float64(agreeing)/float64(len(exact)), "%", AtLeast(99))

	simple, count := simpleProteins(b)
	b.Report(fmt.Sprintf("hits in %d low-complexity proteins", count), float64(len(runProfileSearch(b, library, simple).significant())), "", AtMost(0))
	b.Report("the same for hmmsearch", float64(len(runHmmsearch(b, library, simple).significant())), "", NoTarget)
}

// benchProfileSearch returns hmmsearch's hits.
func benchProfileSearch(b *Bench, name, profiles, proteins string) hitTable {
	table := b.Temp("timed.tbl")
	search := []string{b.Cistron, "profile", "search", profiles, proteins}
	peer := b.Best(1, "hmmsearch", "--noali", "--cpu", "0", "--tblout", table, profiles, proteins)
	oneCore := append(slices.Clone(search), "--threads", "1")
	b.Report(name+": speed against hmmsearch, one core", peer.Seconds/b.Best(2, oneCore...).Seconds, "×", AtLeast(2))
	b.Report(name+": the same without AVX-512",
		peer.Seconds/b.Best(2, append([]string{"env", "GODEBUG=cpu.avx512bw=off"}, oneCore...)...).Seconds, "×", AtLeast(2))
	peer = b.Best(1, "hmmsearch", "--noali", "--cpu", strconv.Itoa(runtime.GOMAXPROCS(0)), profiles, proteins)
	b.Report(name+": speed against hmmsearch, all cores", peer.Seconds/b.Best(2, search...).Seconds, "×", AtLeast(2))

	want, got := readHmmsearchTable(b, table), runProfileSearch(b, profiles, proteins).significant()
	found := 0
	for _, pair := range want.significant() {
		if slices.Contains(got, pair) {
			found++
		}
	}
	total := len(want.significant())
	b.Report(fmt.Sprintf("%s: found, of hmmsearch's %d hits", name, total), 100*float64(found)/float64(total), "%", AtLeast(98))
	b.Report(name+": further hits", float64(len(got)-found), "", NoTarget)
	return want
}

func benchFamilies(b *Bench) {
	// Copies stand in for distinct families: the search does not know the difference.
	const profiles = 20_000
	text := string(b.Output(b.Cistron, "profile", "build", gatherFamilies(b)))
	records := strings.SplitAfter(strings.TrimSuffix(text, "\n"), "\n//")
	records = slices.DeleteFunc(records, func(r string) bool { return r == "" || strings.Count(r, "\n") > 3*500 })
	nodes := 0
	library := b.writeText("large.hmm", func(w *bufio.Writer) {
		for i := range profiles {
			nodes += strings.Count(records[i%len(records)], " - - -\n")
			_, _ = w.WriteString(strings.Replace(records[i%len(records)], "NAME  ", fmt.Sprintf("NAME  %d_", i), 1) + "\n")
		}
	})
	b.Report("library of 20,000 profiles: nodes", float64(nodes)/1e6, "million", NoTarget)
	b.Report("its size", b.megabytes(library), "MB", NoTarget)
	tiny := b.writeText("tiny.faa", func(w *bufio.Writer) { _, _ = w.WriteString(">tiny\nMKV\n") })
	b.Report("loading it", b.Best(2, b.Cistron, "profile", "search", library, tiny).Seconds, "s", NoTarget)
	run := b.Best(1, b.Cistron, "annotate", "--profiles", library, b.Shared("genomes/dev/Escherichia_coli.fna.gz"))
	b.Report("annotating E. coli with it", run.Seconds, "s", NoTarget)
	b.Report("its processor time", run.CPU, "s", NoTarget)
	b.Report("peak memory", run.PeakMB, "MB", NoTarget)
}

type tableHit struct{ bits, evalue float64 }

// A hitTable is indexed by target and profile.
type hitTable map[[2]string]tableHit

func (t hitTable) significant() (pairs [][2]string) {
	for pair, hit := range t {
		if hit.evalue <= significant {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// parseHits takes the columns of the profile, the bits and the E-value.
func parseHits(b *Bench, text string, profile, bits, evalue int) hitTable {
	hits := hitTable{}
	for line := range strings.Lines(text) {
		if f := strings.Fields(line); line[0] != '#' && f[0] != "target" {
			var hit tableHit
			_, err := fmt.Sscan(f[bits]+" "+f[evalue], &hit.bits, &hit.evalue)
			b.Check(err)
			hits[[2]string{f[0], f[profile]}] = hit
		}
	}
	return hits
}

func runProfileSearch(b *Bench, args ...string) hitTable {
	return parseHits(b, string(b.Output(append([]string{b.Cistron, "profile", "search"}, args...)...)), 1, 2, 3)
}

func runHmmsearch(b *Bench, args ...string) hitTable {
	b.Output(append([]string{"hmmsearch", "--noali", "--tblout", b.Temp("hits.tbl")}, args...)...)
	return readHmmsearchTable(b, b.Temp("hits.tbl"))
}

func readHmmsearchTable(b *Bench, path string) hitTable {
	text, err := os.ReadFile(path)
	b.Check(err)
	return parseHits(b, string(text), 2, 5, 4)
}
