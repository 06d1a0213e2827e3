package seqio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/biogo/biogo/feat"
	"github.com/biogo/biogo/io/featio/bed"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/testenv"
)

type annotated struct {
	contig *gene.Contig
	genes  []gene.Gene
}

func formatGenes(t testing.TB, options WriterOptions, contigs ...annotated) []byte {
	t.Helper()
	var text bytes.Buffer
	w, err := NewGeneWriter(&text, options)
	noError(t, err)
	for _, a := range contigs {
		noError(t, w.Write(a.contig, a.genes))
	}
	noError(t, w.Flush())
	return text.Bytes()
}

// plantGenes makes a contig of real reading frames on both strands. It is a
// circle that begins anywhere, or else cut inside its first and last gene.
func plantGenes(random *rand.Rand, id string, count int, circle bool) annotated {
	var bases []byte
	var genes []gene.Gene
	for range count {
		frame := []byte([]string{"ATG", "GTG", "TTG"}[random.IntN(3)])
		for range 20 + random.IntN(600) {
			frame = append(frame, "ACG"[random.IntN(3)], "ACGT"[random.IntN(4)], "ACGT"[random.IntN(4)])
		}
		frame = append(frame, "TAA"...)
		g := gene.Gene{Seqid: id, Strand: gene.Forward, Code: gene.Bacterial, Score: 5, Probability: 0.99, StartProbability: 0.5}
		if random.IntN(2) == 0 {
			g.Strand = gene.Reverse
			gene.ReverseComplement(frame)
		}
		g.Span = gene.Span{Left: len(bases), Right: len(bases) + len(frame)}
		bases, genes = append(bases, frame...), append(genes, g)
	}
	// The origin may fall inside a start or a stop codon.
	cut := []int{1, 2, 3, 4, 5, 30, genes[0].Len() - 1}[random.IntN(7)]
	if circle {
		bases = slices.Concat(bases[cut:], bases[:cut])
		genes[0].Span = gene.Span{Left: len(bases), Right: len(bases) + genes[0].Right}
	} else {
		cut = 3 + random.IntN(9)
		first, last, end := &genes[0], &genes[count-1], 3+random.IntN(9)
		bases = bases[cut : len(bases)-end]
		first.Left, first.OpenLeft, last.Right, last.OpenRight = cut, true, last.Right-end, true
		if first.Strand == gene.Forward {
			first.Phase = uint8(2 * cut % 3)
		}
		if last.Strand == gene.Reverse {
			last.Phase = uint8(2 * end % 3)
		}
	}
	for i := range genes {
		genes[i].Left, genes[i].Right = genes[i].Left-cut, genes[i].Right-cut
	}
	slices.SortFunc(genes, gene.Compare)
	c := gene.NewContig(id, bases)
	if circle {
		c.Conform = feat.Circular
	}
	return annotated{c, genes}
}

func plantContigs(circles bool, ids ...string) (contigs []annotated) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		ids = append(ids, "contig"+strings.Repeat("_", i))
	}
	for i, id := range ids {
		contigs = append(contigs, plantGenes(random, id, 1+i%5, circles && i%2 == 0))
	}
	return contigs
}

// awkwardContigs have the names and descriptions that break careless writers.
func awkwardContigs() []annotated {
	contigs := plantContigs(true, `a;b=c,d%41&"e"`, "gi|1|ref|NC_1.1|", "read/1", "#1", "séquence", "a", "a_1", "a_1_gene")
	for i, text := range []string{`"quoted" ` + strings.Repeat(`/a "b" `, 30), "tab\tand\nline; x=1,2", strings.Repeat("long", 50), "β 100%"} {
		contigs[i].contig.Desc = text
		contigs[i].genes[0].Attributes = []gene.Attribute{{Key: "product", Value: text}, {Key: "family", Value: text}}
	}
	return contigs
}

func saveGenes(t *testing.T, path string, format OutputFormat, contigs []annotated) {
	t.Helper()
	noError(t, os.WriteFile(path, formatGenes(t, WriterOptions{Format: format}, contigs...), 0o666))
}

// judge runs a program that must succeed without complaint.
func judge(t *testing.T, command ...string) string {
	t.Helper()
	var complaint bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil || complaint.Len() > 0 && !strings.HasPrefix(complaint.String(), "FASTA index file") {
		t.Fatalf("%s: %v\n%.2000s", command[0], err, &complaint)
	}
	return string(out)
}

func appendWrapped(dst, letters []byte, width int) []byte {
	for line := range slices.Chunk(letters, width) {
		dst = append(append(dst, line...), '\n')
	}
	return dst
}

func fastaRecords(text string) map[string]string {
	records := map[string]string{}
	for _, record := range strings.Split("\n"+text, "\n>")[1:] {
		title, letters, _ := strings.Cut(record, "\n")
		records[strings.TrimSuffix(strings.Fields(title)[0], "_gene")] = strings.ReplaceAll(letters, "\n", "")
	}
	return records
}

func TestGenomeToolsAcceptsGFF3(t *testing.T) {
	gt := testenv.Tool(t, "gt")
	t.Chdir(t.TempDir())
	saveGenes(t, "genes.gff3", OutputGFF3, append(awkwardContigs(), layoutSample()...))
	judge(t, gt, "gff3validator", "-typecheck", "so", "genes.gff3")
}

func TestGffreadExtractsOurSequences(t *testing.T) {
	gffread := testenv.Tool(t, "gffread")
	t.Chdir(t.TempDir())
	contigs := plantContigs(false, "gi|1|ref|NC_1.1|", "read/1", "sample#1#contig") // It knows no circles.
	var genome []byte
	for _, a := range contigs {
		genome = appendWrapped(fmt.Appendf(genome, ">%s\n", a.contig.ID), gene.Bases(a.contig), 70)
	}
	noError(t, os.WriteFile("genome.fna", genome, 0o666))
	want := fastaRecords(string(formatGenes(t, WriterOptions{Format: OutputProteins}, contigs...)))
	for _, format := range []OutputFormat{OutputGFF3, OutputGTF} {
		saveGenes(t, "genes", format, contigs)
		got := fastaRecords(judge(t, gffread, "-g", "genome.fna", "-y", "-", "genes"))
		if len(got) != len(want) || len(got) < 100 {
			t.Fatalf("%s: gffread found %d proteins, want %d", format, len(got), len(want))
		}
		for name, protein := range got {
			if protein[1:] != want[name][1:] {
				t.Errorf("%s: %s is\n%s, but gffread has\n%s", format, name, want[name], protein)
			}
		}
	}
}

func TestBiopythonReadsFlatFiles(t *testing.T) {
	python := testenv.Python(t, "Bio")
	t.Chdir(t.TempDir())
	contigs := append(awkwardContigs(), layoutSample()...)
	saveGenes(t, "genes.gbk", OutputGenBank, contigs)
	saveGenes(t, "genes.embl", OutputEMBL, contigs)
	saveGenes(t, "genes.faa", OutputProteins, contigs)
	saveGenes(t, "genes.fna", OutputNucleotides, contigs)
	got := judge(t, python, "-W", "error::Warning", "-W", "ignore::ResourceWarning", "-c", `
from urllib.parse import unquote
from Bio import SeqIO
proteins, genes = ({unquote(r.id): r.seq for r in SeqIO.parse(f, "fasta")} for f in ("genes.faa", "genes.fna"))
for record, embl in zip(SeqIO.parse("genes.gbk", "genbank"), SeqIO.parse("genes.embl", "embl"), strict=True):
    print(record.annotations["topology"], record.seq)
    assert (unquote(record.name), record.seq, record.annotations["topology"]) == (unquote(embl.id), embl.seq, embl.annotations["topology"])
    for f, other in zip(record.features, embl.features, strict=True):
        q = {key: values[0] for key, values in f.qualifiers.items() if key != "note"}
        theirs = {key: values[0] for key, values in other.qualifiers.items() if key != "note"}
        if any(sign in q.get("product", "") for sign in "'?%"):  # A submission mends these.
            theirs["product"] = q["product"]
        assert (f.type, f.location, q) == (other.type, other.location, theirs), q
        assert "probability" not in str(other.qualifiers), other
        if f.type not in ("CDS", "tRNA", "rRNA"):
            continue
        dna = genes.pop(unquote(q["locus_tag"]))
        if "pseudo" in q:
            assert "translation" not in q, q
            continue
        assert f.extract(record.seq) == dna, q
        if f.type == "CDS":
            protein = proteins[unquote(q["locus_tag"])]
            assert q["translation"] == protein, q
            coding = dna[int(q["codon_start"]) - 1:]
            assert coding[:len(coding) // 3 * 3].translate(q["transl_table"]).rstrip("*")[1:] == protein[1:].replace("U", "*"), q
assert list(genes) == ["srp"], genes  # It has no locus tag.
`)
	var want strings.Builder
	for _, a := range contigs {
		fmt.Fprintf(&want, "%s %s\n", map[bool]string{false: "linear", true: "circular"}[gene.IsCircular(a.contig)], gene.Bases(a.contig))
	}
	if got != want.String() {
		t.Error("Biopython read other sequences")
	}
}

// TestTbl2asnTakesUnusualGenes has each contig in one code, and genes in others.
func TestTbl2asnTakesUnusualGenes(t *testing.T) {
	tbl2asn := testenv.Tool(t, "tbl2asn")
	t.Chdir(t.TempDir())
	var contigs []annotated
	for _, host := range []gene.Code{gene.Bacterial, gene.Amber, gene.Mycoplasma} {
		var bases []byte
		var genes []gene.Gene
		for i, own := range []struct {
			code               gene.Code
			start, inner, stop string
		}{
			{host, "ATT", "AAA", "TAA"}, {11, "CTG", "AAA", "TAG"}, {11, "GTG", "AAA", "TGA"}, {15, "TTG", "TAG", "TGA"},
			{4, "ATA", "TGA", "TAG"}, {25, "ATC", "TGA", "TAA"}, {15, "ATG", "TAG", "TAA"},
		} {
			frame := []byte(own.start + strings.Repeat("GCTGAAAAGCTG"+own.inner, 12) + own.stop)
			g := gene.Gene{Span: gene.Span{Left: len(bases), Right: len(bases) + len(frame)}, Strand: gene.Forward, Code: own.code}
			if i%2 == 1 {
				g.Strand = gene.Reverse
				gene.ReverseComplement(frame)
			}
			bases, genes = append(bases, frame...), append(genes, g)
		}
		for _, carried := range []string{"CATI", "CTAX", "CTAO", "TCAU", "TCAX", "TCAW", "TGCA"} { // An anticodon and its amino acid.
			left := len(bases)
			bases = append(bases, strings.Repeat("GCA", 11)+carried[:3]+strings.Repeat("GCA", 12)...)
			name := map[byte]string{'I': "Ile", 'X': "OTHER", 'O': "Pyl", 'U': "Sec", 'W': "Trp", 'A': "Ala"}[carried[3]]
			genes = append(genes, gene.Gene{
				Span: gene.Span{Left: left, Right: len(bases)}, Strand: gene.Forward, Kind: gene.TRNA,
				Marks:      []gene.Mark{{Span: gene.Span{Left: left + 33, Right: left + 36}, Kind: gene.Anticodon, AminoAcid: carried[3]}},
				Attributes: []gene.Attribute{{Key: gene.Product, Value: "tRNA-" + name}},
			})
		}
		contigs = append(contigs, annotated{gene.NewContig(fmt.Sprint("code", host), bases), genes})
	}
	for path, format := range map[string]OutputFormat{"g.tbl": OutputTable, "g.fsa": OutputContigs} {
		noError(t, os.WriteFile(path, formatGenes(t, WriterOptions{Format: format, LocusTag: "ABC", Organism: "Escherichia coli"}, contigs...), 0o666))
	}
	noError(t, exec.Command(tbl2asn, "-i", "g.fsa", "-M", "n", "-Z", "g.dr").Run())
	for _, path := range []string{"g.val", "g.dr"} {
		report, err := os.ReadFile(path)
		noError(t, err)
		for _, fault := range regexp.MustCompile(`(?m)^(ERROR|REJECT|FATAL).*`).FindAll(report, 5) {
			t.Errorf("%s", fault)
		}
	}
}

func TestBiogoReadsBED(t *testing.T) {
	contigs := plantContigs(false)
	r, err := bed.NewReader(bytes.NewReader(formatGenes(t, WriterOptions{Format: OutputBED}, contigs...)), 6)
	noError(t, err)
	for _, a := range contigs {
		for i, g := range a.genes {
			row, err := r.Read()
			noError(t, err)
			if got, want := fmt.Sprint(row.Location().Name(), row.Start(), row.End(), row.Name()),
				fmt.Sprint(g.Seqid, g.Left, g.Right, fmt.Sprintf("%s_%d", g.Seqid, i+1)); got != want {
				t.Fatalf("read %s, want %s", got, want)
			}
		}
	}
}

func TestOurReadersGetTheGenesBack(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, format := range []OutputFormat{OutputGFF3, OutputGTF, OutputGenBank} {
		contigs := plantContigs(format != OutputGTF) // GTF cannot say that a contig is a circle.
		saveGenes(t, "genes", format, contigs)
		read, err := ReadAnnotation("genes", func(warning string) { t.Error(warning) })
		noError(t, err)
		var all []*gene.Contig
		var got, want []string
		describe := func(g gene.Gene) string {
			return fmt.Sprint(g.Seqid, g.Span, g.Parts, g.Strand, g.Phase, g.Code, g.OpenLeft, g.OpenRight)
		}
		for _, a := range contigs {
			all = append(all, a.contig)
			for _, g := range a.genes {
				want = append(want, describe(g))
			}
		}
		noError(t, read.Attach(all))
		for _, g := range read.Genes {
			got = append(got, describe(g))
		}
		slices.Sort(got)
		slices.Sort(want)
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Errorf("%s: read %q, want %s", format, got[min(i, len(got)):min(i+1, len(got))], want[i])
				break
			}
		}
	}
}

func TestRowsAreSortedForTheIndex(t *testing.T) {
	contigs := append(awkwardContigs(), layoutSample()...)
	for _, format := range []OutputFormat{OutputGFF3, OutputGTF, OutputBED} {
		index := tabixIndex{bed: format == OutputBED}
		index.scan(formatGenes(t, WriterOptions{Format: format, ForIndex: true}, contigs...))
		if index.err != nil || len(index.contigs) < len(contigs)-1 {
			t.Errorf("%s: %d contigs, %v", format, len(index.contigs), index.err)
		}
	}
}

// TestGFF3HasNoCommentsAmongItsRows goes past what is held back for the header.
func TestGFF3HasNoCommentsAmongItsRows(t *testing.T) {
	one := plantGenes(rand.New(rand.NewPCG(1, 2)), "", 10, false)
	contigs := make([]annotated, 5000)
	for i := range contigs {
		contigs[i] = annotated{gene.NewContig(fmt.Sprint("c", i), gene.Bases(one.contig)), one.genes}
	}
	text := formatGenes(t, WriterOptions{}, contigs...)
	header, rows, _ := bytes.Cut(text, []byte("\nc0\t"))
	declared, regions := bytes.Count(header, []byte("##sequence-region")), bytes.Count(rows, []byte("\tregion\t"))
	if bytes.Contains(rows, []byte("\n#")) || declared < 1000 || regions == 0 || declared+regions != len(contigs) {
		t.Errorf("%d contigs are declared and %d have a row; the first comment is at %d", declared, regions, bytes.Index(rows, []byte("\n#")))
	}
	if n := bytes.Count(text, []byte("\tCDS\t")); n != 10*len(contigs) {
		t.Errorf("%d genes are left", n)
	}
}

// layoutSample has one of everything that a format must express.
func layoutSample() []annotated {
	draft := gene.NewContig("draft", []byte("CGCNAAATAATGGCCTGA"+"CC"+"TTAGGGCAA"+strings.Repeat("N", 50)+"TCATTTGGGCC"))
	draft.Desc = "a draft contig"
	ring := gene.NewContig("ring", []byte("ATTTCAT"+"CCCC"+"CTATC"))
	ring.Conform = feat.Circular
	span := func(left, right int) gene.Span { return gene.Span{Left: left, Right: right} }
	call := func(g gene.Gene, code gene.Code) gene.Gene {
		g.Code, g.Score, g.Probability, g.StartProbability = code, 2.26, 0.9055, 0.5
		return g
	}
	return []annotated{
		{draft, []gene.Gene{
			call(gene.Gene{Span: span(0, 10), Strand: gene.Forward, Phase: 1, OpenLeft: true}, 11),
			call(gene.Gene{Span: span(9, 18), Strand: gene.Forward}, 11),
			{Span: span(18, 20), Kind: gene.Intergenic},
			call(gene.Gene{Span: span(20, 29), Strand: gene.Reverse, Attributes: []gene.Attribute{{Key: "product", Value: "kinase; 50%"}}}, 11),
			{Span: span(29, 79), Kind: gene.Gap},
			call(gene.Gene{Span: span(79, 90), Strand: gene.Reverse, Phase: 2, OpenRight: true}, 11),
		}},
		{ring, []gene.Gene{call(gene.Gene{Span: span(11, 23), Strand: gene.Reverse}, 4)}},
		{gene.NewContig("segments", []byte("ACGTACGT")), []gene.Gene{
			{Span: span(0, 5), Kind: gene.CodingRegion, Strand: gene.Reverse, Phase: 1}, {Span: span(5, 8), Kind: gene.CodingRegion},
		}},
		{gene.NewContig("bare", []byte("ACGT")), nil},
		wholeSample(call),
	}
}

// wholeSample has the features beyond plain protein genes, on a circle.
func wholeSample(call func(gene.Gene, gene.Code) gene.Gene) annotated {
	c := gene.NewContig("whole", []byte("CCTAA"+"AGGAGGCCCCC"+"ATGAAACCCTTTTGACGGGTAA"+"TTACCCTCATTTCAC"+"TTAGGCTTTTACAT"+
		"GGGTTGAAAACCCC"+"ACGTACGT"+"GTTTCAGTTTCA"+"GTGTAGTAA"+"CCCCCC"+"ATGAAAAC"))
	c.Desc, c.Conform = "[organism=[Clostridium] innocuum] [strain=K-1] a chromosome", feat.Circular
	span := func(left, right int) gene.Span { return gene.Span{Left: left, Right: right} }
	attributes := func(pairs ...string) (all []gene.Attribute) {
		for pair := range slices.Chunk(pairs, 2) {
			all = append(all, gene.Attribute{Key: pair[0], Value: pair[1]})
		}
		return all
	}
	genes := []gene.Gene{
		call(gene.Gene{
			Span: span(16, 38), Strand: gene.Forward, Marks: []gene.Mark{{Span: span(27, 28), Kind: gene.Slippage}},
			Parts: []gene.Span{span(16, 28), span(29, 38)}, Attributes: attributes("product", "release factor, 2", "gene", "prfB", "inference", "protein motif:x:1"),
		}, 11),
		call(gene.Gene{Span: span(38, 53), Strand: gene.Reverse, Marks: []gene.Mark{{Span: span(44, 47), Kind: gene.Recoded, AminoAcid: 'U'}}}, 11),
		call(gene.Gene{
			Span: span(53, 67), Strand: gene.Reverse, Pseudo: true, Parts: []gene.Span{span(58, 67), span(53, 59)},
			Marks: []gene.Mark{{Span: span(61, 64), Kind: gene.InternalStop, AminoAcid: 'X'}, {Span: span(58, 59), Kind: gene.Frameshift}},
		}, 11),
		{
			Span: span(67, 81), Kind: gene.TRNA, Strand: gene.Forward, Parts: []gene.Span{span(67, 73), span(77, 81)}, Score: 40,
			Marks: []gene.Mark{{Span: span(70, 73), Kind: gene.Anticodon, AminoAcid: 'Q'}}, Attributes: attributes("product", "tRNA-Gln"),
		},
		{Span: span(81, 89), Kind: gene.RRNA, Strand: gene.Reverse, OpenLeft: true, Attributes: attributes("product", "5S ribosomal RNA")},
		{Span: span(89, 101), Kind: gene.CRISPR, Attributes: attributes("rpt_unit_seq", "gtttca", "spacers", "1")},
		{
			ID: "cds-1", Span: span(101, 110), Strand: gene.Forward, Code: gene.Amber,
			Attributes: attributes("locus_tag", "OLD_7", "Parent", "gene-1", "note", "=one", "EC_number", "1.1.1.1", "note", "two",
				"Dbxref", "GO:1,GO:2", "gene", "yabC", "inference", "ab initio prediction:x:1,similar to sequence:INSD:A1,INSD:B2"),
		},
		{ID: "OLD_7", Span: span(101, 104), Kind: gene.Other, Strand: gene.Forward, Attributes: attributes("type", "sig_peptide", "locus_tag", "OLD_7")},
		{ID: "srp", Span: span(110, 116), Kind: gene.Other, Strand: gene.Forward, Attributes: attributes("type", "SRP_RNA", "gene", "ffs")},
		call(gene.Gene{
			Span: span(116, 129), Strand: gene.Forward, Pseudo: true, Parts: []gene.Span{span(116, 122), span(123, 129)},
			Marks: []gene.Mark{{Span: span(121, 122), Kind: gene.Frameshift}},
		}, 11),
	}
	slices.SortFunc(genes, gene.Compare)
	return annotated{c, genes}
}

// TestLayouts compares every format with a file that was checked against the
// specifications. CISTRON_UPDATE=1 rewrites it.
func TestMarkingTheLastRecordChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	contigs := []annotated{plantGenes(random, "a", 1500, true), plantGenes(random, "b", 1500, false)}
	var text bytes.Buffer
	w, err := NewGeneWriter(&text, WriterOptions{})
	noError(t, err)
	for i, a := range contigs {
		noError(t, w.WriteRecord(Record{Contig: a.contig, Genes: a.genes, Last: i == len(contigs)-1}))
	}
	noError(t, w.Flush())
	if !bytes.Equal(text.Bytes(), formatGenes(t, WriterOptions{}, contigs...)) {
		t.Error("the GFF3 differs")
	}
}

func TestLayouts(t *testing.T) {
	const path = "testdata/layouts.txtar"
	var got txtar.Archive
	add := func(options WriterOptions, contigs ...annotated) {
		got.Files = append(got.Files, txtar.File{
			Name: strings.TrimSpace(string(options.Format) + " " + options.LocusTag), Data: formatGenes(t, options, contigs...),
		})
	}
	sample := layoutSample()
	for _, format := range []OutputFormat{
		OutputGFF3, OutputGTF, OutputBED, OutputTSV, OutputGenBank, OutputEMBL, OutputTable, OutputContigs, OutputProteins, OutputNucleotides,
	} {
		add(WriterOptions{Format: format, Header: []gene.Attribute{{Key: "processor", Value: "cistron v9"}}}, sample...)
	}
	add(WriterOptions{Format: OutputGFF3, LocusTag: "TAG", Taken: map[string]bool{"TAG_00002": true}, EmbedFASTA: true, CDSOnly: true}, sample[1], sample[1])
	var weighed bytes.Buffer
	w, err := NewGeneWriter(&weighed, WriterOptions{Format: OutputCandidates})
	noError(t, err)
	calls := sample[0].genes
	candidates := []gene.Gene{calls[0], calls[1], calls[1], calls[3]}
	candidates[2].Left, candidates[3].Strand = 12, gene.Forward // Another start, and a frame that lost.
	noError(t, errors.Join(w.WriteRecord(Record{Contig: sample[0].contig, Genes: calls, Candidates: candidates}), w.Flush()))
	got.Files = append(got.Files, txtar.File{Name: "candidates", Data: weighed.Bytes()})
	for _, format := range []OutputFormat{ProdigalGFF, ProdigalGBK, ProdigalSCO, ProdigalStarts, ProdigalProteins, ProdigalNucleotides} {
		add(WriterOptions{Format: format}, sample[3], sample[0])
	}
	if os.Getenv("CISTRON_UPDATE") != "" {
		noError(t, os.WriteFile(path, txtar.Format(&got), 0o666))
	}
	want, err := txtar.ParseFile(path)
	noError(t, err)
	for i, file := range got.Files {
		if !bytes.Equal(file.Data, want.Files[i].Data) {
			t.Errorf("%s is\n%s\nwant\n%s", file.Name, file.Data, want.Files[i].Data)
		}
	}
}

func TestOutputFormatOf(t *testing.T) {
	for path, want := range map[string]OutputFormat{
		"": OutputGFF3, "gtf": OutputGFF3, "a.gtf/b": OutputGFF3, "a.gff": OutputGFF3, "a.GTF.gz": OutputGTF,
		"a.b.bed.bgz": OutputBED, "a.gbff": OutputGenBank, "a.tbl": OutputTable, "a.faa": "", "a.fna.gz": "",
	} {
		if got := OutputFormatOf(path); got != want {
			t.Errorf("%q is %s, want %s", path, got, want)
		}
	}
}

func ExampleGeneWriter() {
	contig := gene.NewContig("phage", []byte("CCATGAAATAACC"))
	genes := []gene.Gene{{Span: gene.Span{Left: 2, Right: 11}, Strand: gene.Forward}}

	out, err := Create("-") // Or a file, which appears on Commit.
	if err != nil {
		panic(err)
	}
	defer out.Discard()
	w, err := NewGeneWriter(out, WriterOptions{Format: OutputProteins})
	if err != nil {
		panic(err)
	}
	if err := errors.Join(w.Write(contig, genes), w.Flush()); err != nil {
		panic(err)
	}
	if err := out.Commit(); err != nil {
		panic(err)
	}
	// Output:
	// >phage_1 phage:3-11(+)
	// MK
}

func BenchmarkGeneWriter(b *testing.B) {
	genome := plantGenes(rand.New(rand.NewPCG(1, 2)), "NC_000913.3", 5000, false)
	for _, format := range []OutputFormat{
		OutputGFF3, OutputGTF, OutputBED, OutputTSV, OutputGenBank, OutputEMBL, OutputTable, OutputProteins, OutputNucleotides, ProdigalGFF, ProdigalProteins,
	} {
		b.Run(string(format), func(b *testing.B) {
			b.SetBytes(int64(genome.contig.Len()))
			for b.Loop() {
				w, err := NewGeneWriter(io.Discard, WriterOptions{Format: format})
				noError(b, err)
				noError(b, errors.Join(w.Write(genome.contig, genome.genes), w.Flush()))
			}
		})
	}
}
