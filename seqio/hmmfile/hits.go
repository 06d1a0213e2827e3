package hmmfile

import (
	"bufio"
	"io"
	"strconv"

	"github.com/cistron-hmm/cistron/hmmcore/profile"
	"github.com/cistron-hmm/cistron/seqio"
)

const hitsHeader = "target\tprofile\tbits\tevalue\ttarget_from\ttarget_to\tprofile_from\tprofile_to\tstrand\tdomains\tbias\taccession\tdescription\n"

// WriteHits writes a tab-separated table with a header and a row for each hit.
// The coordinates are those of its best domain: 1-based, with both ends included.
func WriteHits(w io.Writer, hits []profile.Hit) error {
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(hitsHeader) // Flush returns the first error.
	for i := range hits {
		h, d := &hits[i], hits[i].Best()
		row := append(out.AvailableBuffer(), seqio.Cell(h.Target, '\t')+"\t"+seqio.Cell(h.Profile.Name, '\t')+"\t"...)
		row = append(strconv.AppendFloat(row, h.Bits, 'f', 2, 64), '\t')
		row = append(strconv.AppendFloat(row, h.EValue, 'g', 2, 64), '\t')
		for _, position := range [...]int{d.From + 1, d.To, d.ProfileFrom + 1, d.ProfileTo} {
			row = append(strconv.AppendInt(row, int64(position), 10), '\t')
		}
		switch {
		case h.Profile.Alphabet != profile.DNA():
			row = append(row, ".\t"...)
		case h.Reverse:
			row = append(row, "-\t"...)
		default:
			row = append(row, "+\t"...)
		}
		row = append(strconv.AppendInt(row, int64(len(h.Domains)), 10), '\t')
		row = append(strconv.AppendFloat(row, h.Bias, 'f', 2, 64), '\t')
		_, _ = out.Write(append(row, seqio.Cell(h.Profile.Accession, '\t')+"\t"+seqio.Cell(h.Profile.Description, '\t')+"\n"...))
	}
	return out.Flush()
}
