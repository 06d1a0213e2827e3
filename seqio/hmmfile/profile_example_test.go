package hmmfile_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

func ExampleLoadProfiles() {
	profiles, err := hmmfile.LoadProfiles(context.Background(), "../../testdata/profiles/families.hmm")
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range profiles {
		fmt.Println(p.Name, p.Alphabet, p.Sequences)
	}
	// Output:
	// receiver protein 12
	// ABC_ATPase protein 7
	// antagonist protein 3
}
