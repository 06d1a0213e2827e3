package compare

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cistron-hmm/cistron/internal/testenv"
)

// crowdedGFF draws short genes of every sort onto little room, so that stops,
// starts and overlaps coincide far more often than in a genome.
func crowdedGFF(random *rand.Rand) string {
	marks := []string{
		"ID=g%d", "ID=g%d", "ID=g%d", "ID=g%d;pseudo=true", "ID=g%d;partial=true", "ID=g%d;partial=10", "ID=g%d;pseudo=True",
		"ID=g%d;pseudogene=unitary", "ID=g%d;start_range=.,1", "ID=shared%d", "ID=shared%d;pseudo=true", "Parent=p%d", "ID=shared%d;Parent=p",
	}
	text := "##gff-version 3\n##sequence-region a 1 250\n"
	for i := range 200 {
		mark, left := marks[random.IntN(len(marks))], 100+random.IntN(200)
		if !strings.HasPrefix(mark, "ID=g") {
			i = random.IntN(15)
		}
		row := fmt.Sprintf("%c\t.\tCDS\t%d\t%d\t.\t%c\t%d\t"+mark+"\n",
			"ab"[random.IntN(2)], left, left+2+random.IntN(40), "+-"[random.IntN(2)], random.IntN(3), i)
		text += strings.Repeat(row, 1+random.IntN(10)/9)
	}
	return text
}

// The project's accuracy targets are stated in the terms of an independent scorer.
func TestEqualsTheIndependentScorer(t *testing.T) {
	python, dev := testenv.Python(t, "gzip"), testenv.Shared(t, "genomes/dev")
	run := func(command ...string) string {
		out, err := exec.CommandContext(t.Context(), command[0], command[1:]...).Output()
		if err != nil {
			t.Fatal(command, err)
		}
		return string(out)
	}
	var pairs []string
	for _, species := range []string{"Escherichia_coli", "Halobacterium_salinarum", "Mycobacterium_tuberculosis"} {
		stem := filepath.Join(dev, species)
		pairs = append(pairs, stem+".gff.gz", stem+".gms2.gff.gz", stem+".verified.gff.gz", stem+".gms2.gff.gz", stem+".gms2.gff.gz", stem+".gff.gz")
	}
	small, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "genomes/small"), "*.gff.gz"))
	samples, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "formats"), "[bnp]*.gff*")) // Bakta's, NCBI's and Prokka's.
	for _, path := range append(small, samples...) {                                        // They have genes in pieces and across the origin.
		pairs = append(pairs, path, path)
	}
	shreds := filepath.Join(t.TempDir(), "shreds")
	run(python, testenv.Shared(t, "tools/shred.py"), "700", "150", shreds, filepath.Join(dev, "Leptospira_kirschneri.fna.gz"))
	calls := write(t, "prodigal.gff", run(testenv.Tool(t, "prodigal"), "-q", "-p", "meta", "-f", "gff", "-i", shreds+".fna"))
	pairs = append(pairs, shreds+".gff", calls, calls, shreds+".gff")
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		pairs = append(pairs, write(t, "crowded.gff", crowdedGFF(random)))
	}

	rows := strings.Split(run(append([]string{python, testenv.Shared(t, "tools/score.py")}, pairs...)...), "\n")
	for i := 0; i < len(pairs); i += 2 {
		c, err := Files(t.Context(), pairs[i], pairs[i+1:i+2], Options{})
		if err != nil {
			t.Fatal(err)
		}
		var tsv strings.Builder
		if err := c.WriteTSV(&tsv); err != nil {
			t.Fatal(err)
		}
		header, row, _ := strings.Cut(tsv.String(), "\n")
		if want := rows[1+i/2]; !strings.HasPrefix(header, rows[0]+"\t") || !strings.HasPrefix(row, want+"\t") {
			t.Errorf("against %s:\n got %s\nwant %s", pairs[i], row, want)
		}
	}
}
