package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Target is the range that a figure must be in.
type Target struct {
	text      string
	low, high float64
}

// NoTarget is for figures that are only recorded.
var NoTarget = Target{}

// AtLeast is the target of a figure that must not fall below low.
func AtLeast(low float64) Target { return Target{"≥ " + number(low), low, math.Inf(1)} }

// AtMost is the target of a figure that must not exceed high.
func AtMost(high float64) Target { return Target{"≤ " + number(high), math.Inf(-1), high} }

// Report prints a row of the table. A missed target fails the run, but the
// suite goes on.
func (b *Bench) Report(measure string, figure float64, unit string, target Target) {
	verdict := target.text
	if met := target.low <= figure && figure <= target.high; target != NoTarget && !met {
		verdict += "  MISSED"
		b.failures = append(b.failures, fmt.Errorf("missed the target for %s", measure))
	}
	printRow(measure, number(figure)+" "+unit, verdict)
}

// printRow uses fixed columns, so that each row shows as soon as it is measured.
func printRow(measure, figure, target string) {
	fmt.Println(strings.TrimRight(fmt.Sprintf("  %-64s %-18s %s", measure, figure, target), " "))
}

// number keeps all the digits before the point, and otherwise three.
func number(x float64) string {
	if math.Abs(x) >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}
