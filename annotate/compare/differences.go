package compare

import (
	"bufio"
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
	// Loci come in the order of their stops, so a sequence's rows wait to be sorted.
	type row struct {
		left int
		text string
	}
	var rows []row
	var text []byte
	out, walker, number := bufio.NewWriterSize(w, 1<<16), c.newWalker(), 0
	_, _ = out.WriteString(seqio.GFF3Header) // Flush reports the first error.
	for sequence, s := range c.Sequences {
		rows = rows[:0]
		for walker.begin(sequence); walker.next(); {
			locus := walker.locus()
			for i := range locus {
				if own := &locus[i]; own.differs() {
					number++
					feature := c.difference(number, s.ID, locus, own)
					text = feature.Append(text[:0])
					rows = append(rows, row{own.Left, string(text)})
				}
			}
		}
		slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.left, b.left) })
		for _, r := range rows {
			if _, err := out.WriteString(r.text); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

func (c *Comparison) difference(number int, seqid string, locus []Call, own *Call) seqio.GFF3Row {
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
		{Key: "ID", Value: "difference_" + strconv.Itoa(number)},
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
