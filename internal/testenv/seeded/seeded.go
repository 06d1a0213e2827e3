// Package seeded makes property tests draw the same cases at every run, so that a
// failure belongs to the change that caused it. Tests import it for that effect.
// The flag -rapid.seed=0 explores new cases.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // Registers the flag.
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
