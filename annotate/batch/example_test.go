package batch_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/cistron-hmm/cistron/annotate/batch"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "results")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	samples, err := batch.Collect([]string{"../../testdata/contig.gbk.gz"}, dir, nil)
	if err != nil {
		log.Fatal(err)
	}
	for range 2 { // The second run finds nothing to do.
		tally, err := batch.Run(context.Background(), batch.Batch{Dir: dir, Samples: samples})
		fmt.Printf("%+v %v\n", tally, err)
	}
	// Output:
	// {Annotated:1 Reused:0 Failed:0 Pending:0} <nil>
	// {Annotated:0 Reused:1 Failed:0 Pending:0} <nil>
}
