package report_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/annotate/report"
	"github.com/cistron-hmm/cistron/seqio"
)

func ExampleAnnotationPage() {
	contigs, err := seqio.OpenSequences("../../testdata/contig.gbk.gz", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer contigs.Close()

	page := report.NewAnnotationPage("Leptospira")
	summary, err := annotate.Stream(context.Background(), contigs, annotate.Options{}, func(r annotate.Result) error {
		page.Add(r)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	var html strings.Builder
	if err := page.Write(&html, summary); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(html.String(), "<h1>Leptospira</h1>"))
	// Output: true
}
