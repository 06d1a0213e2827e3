package compare

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
)

// WriteDifferences writes each disagreement of each prediction as a row of
// GFF3, under the reference's seqids and sorted for indexing.
func (c *Comparison) WriteDifferences(w io.Writer) error {
	text := []byte(seqio.GFF3Header)
	var rows []seqio.GFF3Row
	walker, number := c.newWalker(), 0
	for sequence, s := range c.Sequences {
		rows = rows[:0]
		for walker.begin(sequence); walker.next(); {
			locus := walker.locus()
			for i := range locus {
				if locus[i].Differs() {
					rows = append(rows, c.difference(s.ID, locus, &locus[i]))
				}
			}
		}
		slices.SortStableFunc(rows, func(a, b seqio.GFF3Row) int { return byLeft(a.Span, b.Span) })
		for i := range rows {
			number++
			rows[i].Attributes[0].Value = "difference_" + strconv.Itoa(number)
			if text = rows[i].Append(text); len(text) > 1<<16 {
				if _, err := w.Write(text); err != nil {
					return err
				}
				text = text[:0]
			}
		}
	}
	_, err := w.Write(text)
	return err
}

// difference leaves the ID to be filled in, once the rows are in order.
func (c *Comparison) difference(seqid string, locus []Call, own *Call) seqio.GFF3Row {
	kind, colour, name := own.Verdict.String(), "#6d45b0", own.Verdict.String()
	var shift, start string
	if own.Verdict == Missed {
		colour = "#cf3f32"
	} else if own.Verdict.WrongStart() {
		shift = strconv.Itoa(own.Shift)
		kind, colour, name, start = "wrong_start", "#e8a317", name+" by "+strings.TrimPrefix(shift, "-"), kind
	}
	var reference Call
	var agreeing []string
	for _, other := range locus {
		if other.Source == 0 && other.Verdict == Exact && other.reach == own.reach-own.Shift || other.Source == 0 && reference.Len() == 0 {
			reference = other
		} else if other.Source != 0 && other.Source != own.Source && other.Verdict == own.Verdict && other.Shift == own.Shift {
			agreeing = append(agreeing, c.annotations[other.Source].Name)
		}
	}
	var referenceSpan, predicted string
	if reference.Len() > 0 {
		referenceSpan = strconv.Itoa(reference.Left+1) + ".." + strconv.Itoa(reference.Right)
	}
	if own.Verdict != Missed {
		predicted = own.Name
	}
	source := c.annotations[own.Source].Name
	// Tools would take CDS rows for genes. Browsers show Name, and IGV obeys color.
	return seqio.GFF3Row{Seqid: seqid, Source: source, Type: "ORF", Span: own.Span, Strand: own.Strand, Attributes: []gene.Attribute{
		{Key: "ID"},
		{Key: "Name", Value: name},
		{Key: "difference", Value: kind},
		{Key: "start", Value: start},
		{Key: "shift", Value: shift},
		{Key: "prediction", Value: source},
		{Key: "predicted_gene", Value: predicted},
		{Key: "reference_gene", Value: reference.Name},
		{Key: "reference_span", Value: referenceSpan},
		{Key: "product", Value: cmp.Or(reference.Product, own.Product)},
		{Key: "shared_with", Value: strings.Join(agreeing, " ")},
		{Key: "color", Value: colour},
	}}
}
