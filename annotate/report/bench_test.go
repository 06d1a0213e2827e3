package report

import (
	"io"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/internal/testenv"
	"github.com/cistron-hmm/cistron/seqio"
)

// BenchmarkOpen times a genome's pages in Chromium, from the request to the first full frame.
func BenchmarkOpen(b *testing.B) {
	file := func(extension string) string { return testenv.Shared(b, "genomes/dev/Escherichia_coli"+extension) }
	contigs, err := seqio.OpenSequences(file(".fna.gz"), nil)
	if err != nil {
		b.Fatal(err)
	}
	defer contigs.Close()
	page := NewAnnotationPage("E. coli")
	summary, err := annotate.Stream(b.Context(), contigs, annotate.Options{}, func(r annotate.Result) error { page.Add(r); return nil })
	if err != nil {
		b.Fatal(err)
	}
	c, err := compare.Files(b.Context(), file(".gff.gz"), []string{file(".gms2.gff.gz"), file(".verified.gff.gz")}, compare.Options{Labels: true})
	if err != nil {
		b.Fatal(err)
	}
	for name, write := range map[string]func(io.Writer) error{
		"annotation": func(w io.Writer) error { return page.Write(w, summary) },
		"comparison": func(w io.Writer) error { return WriteComparison(w, c) },
	} {
		b.Run(name, func(b *testing.B) {
			browser := newBrowser(b)
			browser.open(write)
			for b.Loop() {
				browser.load(chromedp.Reload())
			}
		})
	}
}
