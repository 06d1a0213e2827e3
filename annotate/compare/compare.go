// Package compare judges predicted genes against a reference annotation.
//
// Two genes match when they share sequence, strand and stop codon, once both
// are trimmed to whole codons. Reference genes with one stop are one gene, and
// any of their starts is right. The reference's pseudogenes, partial genes and
// joined genes are not judged, nor is an unmatched prediction that lies more
// than half inside one of them on the same strand. Each piece of a joined
// prediction is judged as a gene. In GFF, the marks that count are pseudo=true,
// partial=true and an ID that rows share.
// Coding segments count by base only.
//
// [Files] compares annotation files of any format; [Genes] scores genes that
// are in memory.
package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cistron-hmm/cistron/seqio"
)

// MaxPredictions is the most predictions in one comparison.
const MaxPredictions = 250

// Options control a comparison of files. The zero value gives all the figures.
type Options struct {
	// Renames gives the reference's name for a prediction's seqid. A pair that
	// is plainly the other way round is turned.
	Renames map[string]string
	// Labels keeps the name and product of each gene, which Loci and
	// WriteDifferences then show.
	Labels bool
	// Threads bounds the files that are read at once. Zero is one for each core.
	Threads int
}

// A Comparison holds predictions that have been judged against a reference.
type Comparison struct {
	Reference   *Annotation
	Predictions []Prediction
	// Sequences are the reference's, and then those that only predictions have.
	Sequences []seqio.Sequence
	Agreement Agreement
	// Notes tell of whatever may make the figures mislead, such as seqids that
	// differ in version, or different genetic codes.
	Notes []string
	// LengthsKnown is false if no file gives the length of some sequence. It is
	// then taken to end with its last gene, for Matthews' correlation.
	LengthsKnown bool

	annotations []*Annotation // The reference, then the predictions.
}

// A Prediction is an annotation with its figures.
type Prediction struct {
	*Annotation
	Figures
	// ByGene is false if it or the reference holds only coding segments. Of the
	// figures, only Bases is then set.
	ByGene bool

	// Stops of its own that the reference reads through, and the reverse.
	earlyStops, lateStops int
}

// Files reads the annotations at the given paths, of which one may be "-" for
// standard input, and judges each prediction against the reference. It is an
// error if a prediction has genes on none of the reference's sequences; where
// the seqids are to blame, it wraps a *[seqio.SeqidError].
func Files(ctx context.Context, reference string, predictions []string, options Options) (*Comparison, error) {
	paths := append([]string{reference}, predictions...)
	if len(predictions) == 0 || len(predictions) > MaxPredictions {
		return nil, fmt.Errorf("give from 1 to %d predictions at a time, not %d", MaxPredictions, len(predictions))
	}
	if first := slices.Index(paths, "-"); first >= 0 && slices.Contains(paths[first+1:], "-") {
		return nil, errors.New("standard input can be read only once; give the other annotations as files")
	}
	drafts, err := readAll(ctx, paths, options)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Reference: drafts[0].Annotation}
	for _, d := range drafts {
		c.annotations = append(c.annotations, d.Annotation)
		c.Notes = append(c.Notes, d.warnings...)
	}
	if n := drafts[0].unflagged; n > 0 {
		c.notef("%s: pseudogenes whose CDS rows do not say exactly pseudo=true are judged as genes (%s of them); add it to leave them out", c.Reference.Name, commas(n))
	}
	if err := c.align(drafts, options.Renames); err != nil {
		return nil, err
	}
	c.judge(drafts)
	c.Agreement = c.agreement()
	return c, ctx.Err()
}

// judge fills in the predictions' figures, and the verdicts of their calls.
func (c *Comparison) judge(drafts []*draft) {
	for _, a := range c.annotations[1:] {
		c.Predictions = append(c.Predictions, Prediction{Annotation: a, Figures: newFigures(), ByGene: a.hasGenes() && c.Reference.hasGenes()})
	}
	c.LengthsKnown = true
	var genes matcher
	var bases baseCounter
	for sequence := range c.Sequences {
		reference, length := c.Reference.calls.on(sequence), c.Sequences[sequence].Length
		c.LengthsKnown = c.LengthsKnown && length > 0
		genes.reset(reference)
		bases.reset(reference, length)
		for i := range c.Predictions {
			p := &c.Predictions[i]
			if !drafts[0].names[sequence] && !drafts[i+1].names[sequence] {
				continue // Only another prediction has it.
			}
			p.Bases.Add(bases.count(p.calls.on(sequence)))
			if p.ByGene {
				genes.match(p.calls.on(sequence), func(o outcome) { p.record(o, c.Reference) })
			}
		}
	}
	for i, p := range c.Predictions {
		// Many files state no genetic code, but the wrong one leaves this mark.
		const likely = "%s: %s of its genes end at a codon that %s reads through, so the two probably use different genetic codes; run the finders with one code"
		switch least := max(5, p.Genes()/20); {
		case drafts[i+1].otherCode:
		case p.earlyStops >= least:
			c.notef(likely, p.Name, commas(p.earlyStops), c.Reference.Name)
		case p.lateStops >= least:
			c.notef(likely, c.Reference.Name, commas(p.lateStops), p.Name)
		}
	}
}

func (p *Prediction) record(o outcome, reference *Annotation) {
	p.count(o.verdict, o.length())
	if o.predicted != nil {
		o.predicted.verdict = o.verdict
	}
	if o.verdict == Extra && o.predicted.hasStop && reference.calls.readsThrough(o.predicted) {
		p.earlyStops++
	} else if o.verdict == Missed && o.reference.hasStop && p.calls.readsThrough(o.reference) {
		p.lateStops++
	}
}

func (c *Comparison) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}
