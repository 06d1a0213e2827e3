package seqio

import "github.com/cistron-hmm/cistron/genemodel/gene"

// GTF 2.2, in which the stop codon lies outside the CDS. The gene, transcript
// and exon rows include it; read counters and aligners look for those. A
// feature across the origin has a row for each piece, numbered in "part".

var (
	gtfName  = controlsAnd(` ";\`)
	gtfValue = controlsAnd(`";\`)
)

func (w *GeneWriter) gtf(c *gene.Contig, genes []gene.Gene) {
	w.seqid = appendSeqid(w.seqid[:0], c.ID, &oneWord)
	w.writeRows(c, genes, w.gtfRows)
}

func (w *GeneWriter) gtfRows(c *gene.Contig, g *gene.Gene) {
	w.spans = appendPlainSpans(w.spans[:0], g, c.Len())
	if g.Kind != gene.CDS {
		piece := *g
		for _, piece.Span = range w.spans {
			w.hold(piece.Left, append(w.appendSegmentColumns(w.scratch, &piece), "gene_id \"\"; transcript_id \"\";\n"...))
		}
		return
	}
	length := 0
	for _, span := range w.spans {
		length += span.Len()
	}
	coding := length
	if g.HasStop() {
		coding -= 3
	}

	// Each row's attributes are a prefix of the CDS row's.
	name := w.nextName(c, g, &gtfName)
	a := append(append(append(w.text[:0], `gene_id "`...), name...), `";`...)
	ofGene := len(a)
	a = append(append(append(a, ` transcript_id "`...), name...), `";`...)
	ofTranscript := len(a)
	if g.Partial() {
		a = append(a, ` partial "true";`...)
	}
	if g.Pseudo {
		a = append(a, ` pseudo "true";`...)
	}
	if g.Code != 0 {
		a = append(appendInt(append(a, ` transl_table "`...), int(g.Code)), `";`...)
	}
	a = appendFacts(a, c, g, " ", ` "`, `";`)
	for _, attribute := range g.Attributes {
		a = append(gtfName.append(append(a, ' '), attribute.Key), ` "`...)
		a = append(gtfValue.append(a, attribute.Value), `";`...)
	}
	w.text = a

	const noPhase = -1
	w.gtfFeature(g, "gene", 0, length, noPhase, a[:ofGene])
	w.gtfFeature(g, "transcript", 0, length, noPhase, a[:ofTranscript])
	w.gtfFeature(g, "exon", 0, length, noPhase, a[:ofTranscript])
	w.gtfFeature(g, "CDS", 0, coding, int(g.Phase), a)
	if g.HasStart() {
		w.gtfFeature(g, "start_codon", 0, 3, 0, a[:ofTranscript])
	}
	w.gtfFeature(g, "stop_codon", coding, length, 0, a[:ofTranscript])
}

// gtfFeature holds the rows for the bases from and up to those of g, counted
// from its 5' end along w.spans.
func (w *GeneWriter) gtfFeature(g *gene.Gene, kind string, from, to, phase int, attributes []byte) {
	for i, span := range w.spans {
		skip, end := max(from, 0), min(to, span.Len())
		from, to = from-span.Len(), to-span.Len()
		if skip >= end {
			continue
		}
		piece := gene.Span{Left: span.Left + skip, Right: span.Left + end}
		if g.Strand == gene.Reverse {
			piece = gene.Span{Left: span.Right - end, Right: span.Right - skip}
		}
		frame := byte('.')
		if phase >= 0 {
			frame, phase = byte('0'+phase), (phase+3-piece.Len()%3)%3
		}
		b := append(append(append(w.scratch, w.seqid...), "\tcistron\t"...), kind...)
		b = appendScore(append(appendRange(append(b, '\t'), piece, '\t'), '\t'), g)
		b = append(append(b, '\t', g.Strand.Symbol(), '\t', frame, '\t'), attributes...)
		if len(w.spans) > 1 {
			b = append(appendInt(append(b, ` part "`...), i+1), `";`...)
		}
		w.hold(piece.Left, append(b, '\n'))
	}
}
