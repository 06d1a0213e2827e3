package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/cistron-hmm/cistron/annotate/compare"
)

// The most that a comparison's table and track show: enough for ten
// predictions on a large genome.
const (
	maxCalls     = 120_000
	maxSequences = 2000
	maxGroups    = 16
	maxNotes     = 100
	maxPaired    = 12 // Predictions whose pairs are shown.
)

// comparisonData is what comparison.js reads.
type comparisonData struct {
	Summary *compare.Comparison `json:"summary"`
	Groups  int                 `json:"groups"` // Before any were left out.
	Shown   []sequenceData      `json:"shown"`
	Cut     bool                `json:"cut"`     // Some were left out.
	Texts   []string            `json:"texts"`   // Calls refer to these by number.
	NoTexts bool                `json:"noTexts"` // Some did not fit.

	calls int
}

type sequenceData struct {
	ID     string `json:"id"`
	Length int    `json:"length"`
	// Each of Loci holds a strand and a position, then seven numbers for each
	// call: source, left end from that position, length, status, shift, name and product.
	Loci [][]int `json:"loci"`

	number int
}

// A call's status is its compare.Verdict, or one of these.
const (
	pseudogeneStatus = int(compare.Missed) + 1 + iota
	segmentStatus
)

// WriteComparison writes the page for c. Genes have names in it if c was made
// with Options.Labels.
func WriteComparison(w io.Writer, c *compare.Comparison) error {
	summary := *c
	summary.Notes = c.Notes[:min(len(c.Notes), maxNotes)]
	summary.Agreement.Groups = c.Agreement.Groups[:min(len(c.Agreement.Groups), maxGroups)]
	if len(c.Predictions) > maxPaired {
		summary.Agreement.Pairs = nil
	}
	data := comparisonData{Summary: &summary, Groups: len(c.Agreement.Groups)}
	data.addSequences(c)
	subject := c.Predictions[0].Name
	if len(c.Predictions) > 1 {
		subject = fmt.Sprint(len(c.Predictions), " predictions")
	}
	return writePage(w, "comparison", subject+" against "+c.Reference.Name, data)
}

// addSequences adds the sequences with the most calls, until the page is full.
func (d *comparisonData) addSequences(c *compare.Comparison) {
	order, sizes := make([]int, len(c.Sequences)), make([]int, len(c.Sequences))
	for i := range order {
		order[i], sizes[i] = i, c.CallsOn(i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) })
	texts := newTextTable(2 << 20)
	for _, number := range order {
		if sizes[number] == 0 {
			break
		}
		if d.Cut = len(d.Shown) == maxSequences || d.calls > 0 && d.calls+sizes[number] > maxCalls; d.Cut {
			break
		}
		s := sequenceData{ID: clip(c.Sequences[number].ID), Length: c.Sequences[number].Length, number: number}
		end := 0
		for locus := range c.Loci(number) {
			if d.Cut = d.calls+len(locus) > maxCalls; d.Cut {
				s.Length = 0
				break
			}
			d.calls += len(locus)
			s.Loci = append(s.Loci, locusRow(locus, texts))
			for _, call := range locus {
				end = max(end, call.Right)
			}
		}
		if s.Length = cmp.Or(s.Length, end); len(s.Loci) > 0 {
			d.Shown = append(d.Shown, s)
		}
		if d.Cut {
			break
		}
	}
	slices.SortFunc(d.Shown, func(a, b sequenceData) int { return cmp.Compare(a.number, b.number) })
	d.Texts, d.NoTexts = texts.texts, texts.full
}

func locusRow(locus []compare.Call, texts *textTable) []int {
	row := append(make([]int, 0, 2+7*len(locus)), int(locus[0].Strand), locus[0].Left)
	for _, call := range locus {
		status := int(call.Verdict)
		if call.Segment {
			status = segmentStatus
		} else if call.Pseudo && call.Verdict == compare.NotJudged {
			status = pseudogeneStatus
		}
		if call.Source > 0 && call.Verdict == compare.Exact {
			call.Name, call.Product = "", "" // The reference's say enough.
		}
		row = append(row, call.Source, call.Left-locus[0].Left, call.Len(), status, call.Shift, texts.number(call.Name), texts.number(call.Product))
	}
	return row
}
