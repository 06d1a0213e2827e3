package report

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
)

func row(seqid string, first, last int, product string) seqio.GFF3Row {
	return seqio.GFF3Row{
		Seqid: seqid, Type: "CDS", Span: gene.Span{Left: first - 1, Right: last}, Strand: gene.Forward,
		Attributes: []gene.Attribute{{Key: "product", Value: product}},
	}
}

func comparisonOf(t *testing.T, files ...[]seqio.GFF3Row) func(io.Writer) error {
	paths := make([]string, len(files))
	for i, rows := range files {
		text := []byte(seqio.GFF3Header)
		for _, r := range rows {
			text = r.Append(text)
		}
		paths[i] = filepath.Join(t.TempDir(), fmt.Sprint("tool", i))
		if err := os.WriteFile(paths[i], text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	c, err := compare.Files(t.Context(), paths[0], paths[1:], compare.Options{Labels: true})
	if err != nil {
		t.Fatal(err)
	}
	return func(w io.Writer) error { return WriteComparison(w, c) }
}

func TestComparisonInBrowser(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	seqid := strings.ReplaceAll(hostile, "\u2028", "")
	agreed, last := row("a", 1, 300, ""), row("a", 90001, 90300, "")
	reference := []seqio.GFF3Row{agreed, row("a", 10001, 10900, "kinase"), row("a", 50001, 50090, "toxin"), last, row(seqid, 1, 600, hostile)}
	b.open(comparisonOf(t, reference,
		[]seqio.GFF3Row{agreed, row("a", 10031, 10900, ""), row("a", 70001, 70150, ""), last, row(seqid, 1, 600, "")},
		[]seqio.GFF3Row{agreed, row("a", 10001, 10900, ""), last, row(seqid, 61, 600, "")}))
	b.reads("#summary tbody", "tool154301118"+"0.0%80.0%")
	b.reads("#pairs tbody", "tool1tool24210")
	// Two of the four stops that all have differ in their starts, though the bar is broken.
	b.expect(`(([, all, agreed]) => agreed.getBBox().height / all.getBBox().height)(document.querySelectorAll("#agreement .group rect"))`, "0.5")
	positions := func(want string) {
		t.Helper()
		b.expect(`[...document.querySelectorAll("#differences tbody tr")].map((row) => row.cells[1].textContent).join(" ")`, want)
	}
	positions("10,001 50,001 70,001 1")

	b.click("#differences tbody tr:nth-child(2)")
	b.at("a:48,001-52,090")
	b.reads("#details", "toxin\nReference: 50,001-50,090, 90 bp\u2003·\u2003tool1: missed")
	b.click("#differences tbody tr:nth-child(4)")
	b.at(seqid + ":1-600")
	b.reads("#details", hostile)
	b.reads("#differences tbody tr.chosen", "shorter by 60"+hostile)
	b.expect(`[window.hacked, document.images.length]`, ",0")
	b.enter("locus", "a:70,001-70,150\r")
	b.do(chromedp.MouseClickXY(b.point("canvas", 0.5, 94)))
	b.reads("#details", "tool1: 70,001-70,150, 150 bp, extra")

	b.click("#differences th:nth-child(4) button")
	positions("50,001 70,001 1 10,001")
	b.click("#differences th:nth-child(4) button")
	positions("10,001 1 70,001 50,001")
	b.enter("search", "KINA")
	positions("10,001")
	b.enter("search", "\b")
	b.do(chromedp.SendKeys(chromedp.CSS("#kind"), "W"))
	positions("10,001 1")
	b.do(chromedp.SendKeys(chromedp.CSS("#source"), "tool2"))
	positions("1")
	b.eval(`byId("kind").value = byId("source").value = ""`)
	b.click("#agreement .group:last-of-type")
	positions("70,001")
	b.click("#group")
	positions("10,001 1 70,001 50,001")

	segment := row("a", 1, 500, "")
	segment.Type, segment.Strand = "CDS_region", gene.NoStrand
	b.open(comparisonOf(t, reference, []seqio.GFF3Row{segment}))
	b.reads("#summary tbody", "tool11–")
	b.open(comparisonOf(t, reference, reference))
	b.reads("#count", "None")

	for contigs, want := range map[int]string{1: "on the 1 of 1 sequence", 5000: "on the 2,000 of 5,000 sequences"} {
		var many []seqio.GFF3Row
		for i := range maxCalls/2 + 1000 {
			many = append(many, row(fmt.Sprint("contig", i%contigs), 100*i+1, 100*i+90, fmt.Sprint(i, "<<<<<<<<<<<<<<<")))
		}
		if size := b.open(comparisonOf(t, many, many[:1])); size > 10e6 {
			t.Errorf("the page has %d bytes", size)
		}
		b.reads("#notes", want)
		b.click("#next")
		b.reads("#count", "101–200 of ")
	}
}
