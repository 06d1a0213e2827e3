package report

import (
	"io"
	"maps"
	"slices"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// An AnnotationPage gathers results as they are found, in bounded memory. Its
// figures and charts cover every contig, and its map and track the longest.
type AnnotationPage struct {
	title string
	tally tally
	shown longest
}

// NewAnnotationPage returns an empty page. The title is usually the input's name.
func NewAnnotationPage(title string) *AnnotationPage {
	return &AnnotationPage{title: title, tally: tally{contigLengths: map[int]int{}}}
}

// Add takes in one contig's result, which it may keep and does not change. It
// is not safe for concurrent use.
func (p *AnnotationPage) Add(r annotate.Result) {
	p.tally.add(r)
	p.shown.add(r)
}

// annotationData is what annotation.js reads.
type annotationData struct {
	Kind       genemodel.Kind `json:"kind"`
	Segments   bool           `json:"segments"` // The model calls coding segments, not genes.
	Mode       annotate.Mode  `json:"mode"`
	Reason     string         `json:"reason"`
	Codes      [][2]int       `json:"codes"` // Each genetic code, with its number of contigs.
	Contigs    int            `json:"contigs"`
	Circles    int            `json:"circles"`
	Bases      int            `json:"bases"`
	GC         float64        `json:"gc"`
	Genes      int            `json:"genes"`
	Coding     int            `json:"coding"`
	N50        int            `json:"n50"`
	LengthStep int            `json:"lengthStep"`
	*tally

	Shown   []contigData `json:"shown"`
	Step    int          `json:"step"`    // Bases for each value of coding potential.
	MinORF  int          `json:"minORF"`  // The shortest open reading frame that is drawn.
	Texts   []string     `json:"texts"`   // Genes refer to these by number.
	NoTexts bool         `json:"noTexts"` // Some did not fit.
}

// Write writes the page, given the summary of the whole input.
func (p *AnnotationPage) Write(w io.Writer, s annotate.Summary) error {
	data := annotationData{
		Kind: s.Kind, Segments: s.Kind != genemodel.Genes, Mode: s.Mode, Reason: s.Reason, Codes: [][2]int{},
		Contigs: s.Contigs, Circles: s.Circles, Bases: s.Bases, GC: s.GC, Genes: s.Genes, Coding: s.Coding,
		N50: p.tally.n50(), LengthStep: lengthStep, tally: &p.tally,
	}
	for _, code := range slices.Sorted(maps.Keys(s.Codes)) {
		if code != 0 {
			data.Codes = append(data.Codes, [2]int{int(code), s.Codes[code]})
		}
	}
	data.addContigs(p.shown.inInputOrder())
	return writePage(w, "annotation", p.title, data)
}

func isCall(g *gene.Gene) bool { return g.Kind == gene.CDS || g.Kind == gene.CodingRegion }
