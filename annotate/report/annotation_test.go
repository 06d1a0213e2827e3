package report

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/biogo/biogo/feat"
	"github.com/chromedp/chromedp"
	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

// planted returns random bases with a gene of 600 in each thousand, on strands
// in turn. Each begins with GTG, seven bases after AGGAGG.
func planted(id string, genes int) annotate.Result {
	random := rand.New(rand.NewPCG(1, 2))
	r := annotate.Result{Code: gene.Bacterial}
	var bases []byte
	for i := range genes {
		block := make([]byte, 1000)
		for j := range block {
			block[j] = "ACGT"[random.IntN(4)]
		}
		copy(block[187:], "AGGAGG")
		copy(block[200:], "GTG")
		g := gene.Gene{Seqid: id, Span: gene.Span{Left: 1000*i + 200, Right: 1000*i + 800}, Strand: gene.Forward, Probability: 0.95, StartProbability: 0.5}
		if i%2 == 1 {
			gene.ReverseComplement(block)
			g.Strand = gene.Reverse
		}
		bases, r.Genes = append(bases, block...), append(r.Genes, g)
	}
	r.Contig = gene.NewContig(id, bases)
	return r
}

func annotationOf(kind genemodel.Kind, results ...annotate.Result) func(io.Writer) error {
	page := NewAnnotationPage(hostile)
	summary := annotate.Summary{Kind: kind, Mode: annotate.Single, Reason: "one genome", Codes: map[gene.Code]int{}, GC: 0.5}
	for _, r := range results {
		page.Add(r)
		summary.Contigs++
		summary.Codes[r.Code]++
		summary.Bases += r.Contig.Len()
		summary.Genes += len(r.Genes)
	}
	return func(w io.Writer) error { return page.Write(w, summary) }
}

func TestAnnotationInBrowser(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	second := planted(hostile, 20)
	second.Contig.Desc = hostile
	second.Genes[0].Attributes = []gene.Attribute{{Key: "product", Value: hostile}}
	b.open(annotationOf(genemodel.Genes, planted("first", 80), second))
	b.reads("h1", hostile)
	b.reads("#figures", "Size100 kbContigs2N5080 kbGC50.0%Genes100")
	b.reads("#decisions", "Mode: single (one genome).\u2003Genetic code: 11.")
	b.reads("#notes:empty", "")
	b.reads("#codons", "GTG100 genes100.0%")
	b.reads("#lengths", "540 to 629 bases: 100")
	// The tallest letters of the logo spell the planted site.
	b.expect(`[...byId("logo").querySelectorAll("path")].filter((p) => p.getBoundingClientRect().height > 60)
		.map((p) => "ACGT"[LETTERS.findIndex((l) => l.d === p.getAttribute("d"))]).join("")`, "AGGAGG")

	b.at("first:1-15,000")
	b.enter("locus", "1001-2000\r")
	b.at("first:1,001-2,000")
	const forwardLane, reverseLane = 155, 195
	b.do(chromedp.MouseClickXY(b.point("canvas", 0.5, reverseLane)))
	b.reads("#details", "Gene 2 · first:1,201-1,800 (−) · 600 bp · starts with GTG · probability 0.950")
	b.click("#zoom-out")
	b.at("first:501-2,500")
	b.click("#pan-right")
	b.at("first:1,501-3,500")
	x, y := b.point("canvas", 0.5, 60)
	end, _ := b.point("canvas", 0, 60)
	b.do(chromedp.DragAndDropXY(x, y, end, y, 4))
	b.at("first:2,501-4,500")
	b.click("#zoom-all")
	b.at("first:1-80,000")

	b.do(chromedp.MouseClickXY(b.point("#map", 0.9, 60)))
	b.at(hostile + ":1-20,000")
	b.do(chromedp.MouseClickXY(b.point("canvas", 0.025, forwardLane)))
	b.reads("#details", "product: "+hostile)
	b.reads("#track-hint", hostile)
	b.expect(`[window.hacked, document.images.length]`, ",0")

	for kind, strand := range map[genemodel.Kind]gene.Strand{genemodel.EightState: gene.NoStrand, genemodel.TwelveState: gene.Forward} {
		r := planted("a", 1)
		r.Code, r.Genes[0].Kind, r.Genes[0].Strand = 0, gene.CodingRegion, strand
		b.open(annotationOf(kind, r))
		b.do(chromedp.MouseClickXY(b.point("canvas", 0.5, 54)))
		b.reads("#details", "Segment 1 · a:201-800")
	}
	b.open(annotationOf(genemodel.Genes))
	b.open(annotationOf(genemodel.Genes, annotate.Result{Contig: gene.NewContig("a", []byte("N"))}, annotate.Result{Contig: gene.NewContig("b", nil)}))
	b.reads("#figures", "Genes0")

	many := make([]annotate.Result, 3*maxContigs)
	for i := range many {
		many[i] = planted(fmt.Sprint(i, strings.Repeat("<", 1000)), 1+i/(2*maxContigs))
		many[i].Contig.Desc = many[i].Contig.ID
		many[i].Genes[0].Attributes = []gene.Attribute{{Value: many[i].Contig.ID}}
	}
	if size := b.open(annotationOf(genemodel.Genes, many...)); size > 10e6 {
		t.Errorf("the page has %d bytes", size)
	}
	b.reads("#notes", "only the longest 1,000 contigs. They leave out 2,000 contigs and 2 Mb")
	b.reads("#codons", "GTG4,000 genes")
}

func TestLongestCutsAContigThatCannotFit(t *testing.T) {
	r := annotate.Result{Contig: gene.NewContig("a", make([]byte, 10*maxGenes+100))}
	for i := range maxGenes + 10 {
		r.Genes = append(r.Genes, gene.Gene{Span: gene.Span{Left: 10 * i, Right: 10*i + 15}})
	}
	var l longest
	l.add(planted("before", 2))
	l.add(r)
	l.add(planted("after", 1))
	if c := l.contigs[0]; len(l.contigs) != 1 || c.Contig.Len() != 10*maxGenes || len(c.Genes) != maxGenes-1 || c.length != r.Contig.Len() {
		t.Errorf("kept %d contigs, the first with %d bases and %d genes", len(l.contigs), c.Contig.Len(), len(c.Genes))
	}
}

func TestBeforeStartCrossesOnlyTheOriginOfACircle(t *testing.T) {
	c := gene.NewContig("a", []byte("CATGCCCCAG"))
	forward := gene.Gene{Span: gene.Span{Left: 1, Right: 7}, Strand: gene.Forward}
	reverse := gene.Gene{Span: gene.Span{Left: 7, Right: 13}, Strand: gene.Reverse}
	if got := beforeStart(nil, &forward, c, 3); got != nil {
		t.Errorf("on a line: %s", got)
	}
	c.Conform = feat.Circular
	if got := fmt.Sprintf("%s %s", beforeStart(nil, &forward, c, 3), beforeStart(nil, &reverse, c, 3)); got != "AGCATG GGCATG" {
		t.Errorf("on a circle: %s", got)
	}
}

func TestOpenFramesEqualsNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SliceOfN(rapid.SampledFrom([]byte("TTAAGC")), 0, 200).Draw(t, "letters")
		const minLength = 9
		for frame, pairs := range openFrames(letters, gene.Bacterial, minLength) {
			var got, want []gene.Span
			for at := frame % 3; len(pairs) > 0; pairs = pairs[2:] {
				got = append(got, gene.Span{Left: at + 3*pairs[0], Right: at + 3*(pairs[0]+pairs[1])})
				at = got[len(got)-1].Right
			}
			stops := []string{"TAA TAG TGA", "TTA CTA TCA"}[frame/3]
			for left, at := frame%3, frame%3; at <= len(letters); at += 3 {
				if at+3 > len(letters) || bytes.Contains([]byte(stops), letters[at:at+3]) {
					if at-left >= minLength {
						want = append(want, gene.Span{Left: left, Right: at})
					}
					left = at + 3
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("frame %d: %v, want %v", frame, got, want)
			}
		}
	})
}
