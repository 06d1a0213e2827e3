package profile_test

import (
	"context"
	"fmt"
	"log"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq"
	"github.com/biogo/biogo/seq/linear"
	"github.com/biogo/biogo/seq/multi"

	"github.com/cistron-hmm/cistron/hmmcore/profile"
)

func Example() {
	protein := func(id, letters string) *linear.Seq {
		return linear.NewSeq(id, alphabet.BytesToLetters([]byte(letters)), alphabet.Protein)
	}
	alignment, err := multi.NewMulti("walker_a", []seq.Sequence{
		protein("a", "GEIVGIIGPNGAGKSTLLKLI"),
		protein("b", "GEFVAILGPSGSGKSTLLNIL"),
		protein("c", "GEIFGLLGPNG-GKTTTIRMI"),
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	p, err := profile.Build(alignment, nil)
	if err != nil {
		log.Fatal(err)
	}
	library, err := profile.NewLibrary([]*profile.Profile{p}, 0)
	if err != nil {
		log.Fatal(err)
	}
	hits, err := library.Search(context.Background(), []*linear.Seq{
		protein("unrelated", "MKRILIVDDSAVFRKILSLHLSNSSFDILEAVDGQDGLDKLQND"),
		protein("transporter", "MLEVKNLSFHYRKGEILGLIGESGSGKSTLARAIMGLEPPT"),
	}, profile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range hits {
		fmt.Println(hit.Target, hit.Profile.Name, hit.Best().From, hit.Best().To)
	}
	// Output: transporter walker_a 13 34
}
