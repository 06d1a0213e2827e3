package seqio

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

func randomDNA(rng *rand.Rand, n int) []byte {
	bases := make([]byte, n)
	for i := range bases {
		bases[i] = "ACGT"[rng.IntN(4)]
	}
	return bases
}

func randomFASTA(records, length int) []byte {
	rng := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for i := range records {
		text = appendWrapped(fmt.Appendf(text, ">k141_%d flag=1 len=%d\n", i, length), randomDNA(rng, length), 80)
	}
	return text
}

func gzipOf(content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(content)
	_ = w.Close()
	return packed.Bytes()
}

func inputFile(tb testing.TB, content []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "input")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func BenchmarkReadSequences(b *testing.B) {
	genome := func() []byte { return randomFASTA(1, 4_600_000) }
	for _, input := range []struct {
		name string
		make func() []byte
	}{
		{"phage", func() []byte { return randomFASTA(1, 50_000) }},
		{"phage.gz", func() []byte { return gzipOf(randomFASTA(1, 50_000)) }},
		{"genome", genome},
		{"genome.gz", func() []byte { return gzipOf(genome()) }},
		{"genome.crlf", func() []byte { return bytes.ReplaceAll(genome(), []byte("\n"), []byte("\r\n")) }},
		{"million", func() []byte { return randomFASTA(1_000_000, 150) }},
		{"million.fastq", func() (text []byte) {
			bases, qualities := randomDNA(rand.New(rand.NewPCG(1, 2)), 150), strings.Repeat("I", 150)
			for i := range 1_000_000 {
				text = fmt.Appendf(text, "@A00123:45:HXXXX:1:1101:%d 1:N:0:ACGT\n%s\n+\n%s\n", i, bases, qualities)
			}
			return text
		}},
	} {
		b.Run(input.name, func(b *testing.B) {
			path := inputFile(b, input.make())
			b.ReportAllocs()
			for b.Loop() {
				r, err := OpenSequences(path, nil)
				for err == nil {
					_, err = r.Read()
				}
				if !errors.Is(err, io.EOF) || r.Close() != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// genesAsGFF3 returns gene and CDS rows as long as NCBI's.
func genesAsGFF3(genes, perContig int) []byte {
	text := []byte("##gff-version 3\n")
	for i := range genes {
		seqid, left := i/perContig, i%perContig*1000+1
		text = fmt.Appendf(text, "NZ_%08d.1\tRefSeq\tgene\t%d\t%d\t.\t+\t.\tID=gene-RS%07d;Name=dnaA;gbkey=Gene;gene_biotype=protein_coding;locus_tag=RS%07[4]d\n",
			seqid, left, left+899, i)
		text = fmt.Appendf(text, "NZ_%08d.1\tProtein Homology\tCDS\t%d\t%d\t.\t+\t0\tID=cds-WP_%09d.1;Parent=gene-RS%07[4]d;Dbxref=Genbank:WP_%09[4]d.1;"+
			"Name=WP_%09[4]d.1;gbkey=CDS;inference=COORDINATES: similar to AA sequence:RefSeq:WP_000000001.1;locus_tag=RS%07[4]d;"+
			"product=chromosomal replication initiator protein DnaA;protein_id=WP_%09[4]d.1;transl_table=11\n", seqid, left, left+899, i)
	}
	return text
}

func BenchmarkReadAnnotation(b *testing.B) {
	path := inputFile(b, genesAsGFF3(5000, 5000))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ReadAnnotation(path, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkScanAnnotation(b *testing.B) {
	for _, size := range [][2]int{{5000, 5000}, {500_000, 5}} {
		b.Run(fmt.Sprint(size[0]), func(b *testing.B) {
			path := inputFile(b, genesAsGFF3(size[0], size[1]))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := ScanAnnotation(path, nil, func(int, *gene.Gene) error { return nil }, "product"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
