package mend

import (
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
	"github.com/cistron-hmm/cistron/train/fit/dataset"
)

// An outcome is how mended genes compare with the labels.
type outcome struct {
	split, found   int // Split pseudogenes, and those that are marked.
	intact, marked int
	errors, added  int // Of the plain calls, and the more that mending makes.
}

// addJoins mends a finished genome, and counts what comes of it.
func (o *outcome) addJoins(params *mend.Params, s specimen) {
	joined := make([][]mend.Joined, len(s.called))
	for _, j := range mend.Survey(params, s.called, 1).Join() {
		joined[j.Contig] = append(joined[j.Contig], j)
	}
	for i, c := range s.called {
		o.add(s.labels[i], c.Calls, joined[i])
	}
}

// add counts the calls on a contig and the genes that were joined from them.
func (o *outcome) add(labels []gene.Gene, calls []*gene.Gene, joined []mend.Joined) {
	for _, label := range labels {
		covered := 0
		for i := range joined {
			if j := &joined[i]; j.Pseudo && j.Strand == label.Strand && 2*j.Overlap(label.Span) >= label.Len() {
				covered = 1
			}
		}
		if !label.Pseudo {
			o.intact++
			o.errors++ // It is missed until a call matches it.
			o.marked += covered
		} else if dataset.IsSplit(label) {
			o.split++
			o.found += covered
		}
	}
	for _, call := range calls {
		o.errors += errorsOf(call, labels)
	}
	for _, j := range joined {
		o.added += errorsOf(&j.Gene, labels)
		for _, piece := range j.Pieces {
			o.added -= errorsOf(piece, labels)
		}
	}
}

// errorsOf returns what a call adds to the genes that are missed, extra or wrongly begun.
// Each of its parts counts as a call, as for a reader that knows nothing of joins.
func errorsOf(call *gene.Gene, labels []gene.Gene) (errors int) {
	parts := call.Parts
	if parts == nil {
		parts = []gene.Span{call.Span}
	}
	for _, part := range parts {
		least := 1
		for _, label := range overlapping(labels, part, call.Strand) {
			judged := !label.Pseudo && label.Parts == nil
			sameStop := call.Strand == gene.Forward && part.Right == label.Right || call.Strand == gene.Reverse && part.Left == label.Left
			if judged && part == label.Span {
				least = -1
			} else if judged && sameStop || !judged && 2*label.Overlap(part) >= part.Len() {
				least = min(least, 0)
			}
		}
		errors += least
	}
	return errors
}
