package seqio

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/biogo/biogo/feat"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio/internal/text"
)

func TestMatchSeqids(t *testing.T) {
	for _, test := range []struct {
		from, to string
		want     []int
	}{
		{"b a c", "a b", []int{1, 0, -1}},
		{"NC_010364 p", "p.1 NC_010364.1", []int{1, 0}},
		{"NC_000913.2", "NC_000913.3", []int{0}},
		{"NC_000913.2 NC_000913.3", "NC_000913.3", []int{-1, 0}},
		{"gi|123|gb|AAVN02000021.1|", "AAVN02000021", []int{0}},
		{"anydef", "chromosome", []int{0}},
		{"old", "new", []int{0}},
		{"anydef", "chromosome plasmid", nil},
		{"contig.2", "contig.3", nil},
		{"SRR123456.2", "SRR123456.3", nil},
		{"contig", "contig.1 contig.2", nil},
		{"contig.1 contig.2", "contig", nil},
		{"x|1", "y|1", nil},
	} {
		got, err := MatchSeqids(strings.Fields(test.from), strings.Fields(test.to), map[string]string{"old": "new"})
		if _, none := errors.AsType[*SeqidError](err); none != (test.want == nil) || !none && !slices.Equal(got, test.want) {
			t.Errorf("%s to %s: got %v, %v; want %v", test.from, test.to, got, err, test.want)
		}
	}
	_, err := MatchSeqids(strings.Fields("a b c d e"), []string{"x"}, nil)
	if want := `no sequence name matches: "a", "b", "c" and 2 more against "x"`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAttach(t *testing.T) {
	// Genes lie at 7..15 forward, at 16..24 reverse, and from 28 across the origin to 6.
	const bases = "AAATAA" + "ATGAAATAA" + "TTATTTCAT" + "CCC" + "ATG"
	gtf := func(place string) string { return `a|x|CDS|` + place + `|0|transcript_id "` + place[:1] + `";` }
	for _, test := range []struct {
		name, file, want string
		circular         bool
	}{
		{"GTF without stops", tabbed(gtf("7|12|.|+"), gtf("19|24|.|-")), "a.1:7..15+; a.1:16..24-", false},
		{"GTF with stops", tabbed(gtf("7|15|.|+"), gtf("16|24|.|-")), "a.1:7..15+; a.1:16..24-", false},
		{"a stated circle", tabbed("a|.|region|1|30|.|.|.|Is_circular=true", "a|.|CDS|29|33|.|+|0|."), "a.1:29..33+", true},
		{"a whole gene across the origin", tabbed("a|.|CDS|28|36|.|+|0|."), "a.1:28..36+", true},
		{"the same in two rows", tabbed("a|.|CDS|1|6|.|+|0|ID=x", "a|.|CDS|28|30|.|+|0|ID=x"), "a.1:28..36+", true},
		{"the same from Glimmer", ">a\norf1 28 6 +1 2.0\n", "a.1:28..36+", true},
		{"Glimmer off the end", ">a\norf1 25 33 +1 2.0\n", "a.1:25..30>+", false},
		{
			"pseudogenes with and without a CDS",
			tabbed("a|.|pseudogene|1|9|.|+|.|ID=p", "a|.|gene|11|19|.|+|.|pseudo=true", "a|.|CDS|12|19|.|+|0|pseudo=true"),
			"a.1:12..19+ pseudo; a.1:1..9+ pseudo", false,
		},
		{"past the end", tabbed("a|.|CDS|26|40|.|+|0|."), `in: the gene at 26..40 lies outside "a.1", which has 30 bases`, false},
		{"beyond a circle", tabbed("a|.|region|1|30|.|.|.|Is_circular=true", "a|.|CDS|31|39|.|+|0|."), "lies outside", true},
		{"no name matches", tabbed("z|.|CDS|1|9|.|+|0|."), `no sequence name matches: "z" against "a.1"`, false},
		{"one does not", tabbed("a|.|CDS|1|9|.|+|0|.", "z|.|CDS|1|9|.|+|0|."), `in has genes on "z", which match none`, false},
	} {
		a, err := ParseAnnotation(strings.NewReader(test.file), "in", nil)
		if err != nil {
			t.Fatal(test.name, err)
		}
		c := gene.NewContig("a.1", []byte(bases))
		err = a.Attach([]*gene.Contig{c})
		if got := showGenes(a.Genes); err == nil && got != test.want || err != nil && !strings.Contains(err.Error(), test.want) || gene.IsCircular(c) != test.circular {
			t.Errorf("%s: got %s, %v, %v; want %s", test.name, got, c.Conform, err, test.want)
		}
	}
}

const sampleAragorn = ">a.1 Some species\n2 genes found\n1   tRNA-Ala   c[11,20]\t34\t(tgc)\n2   tmRNA   [95,5]\t90,125\tANDE*\n" +
	">b\n0 genes found\n>end \t2 sequences 1 tRNA genes 1 tmRNA genes\n"

func readMask(source io.Reader) (*Mask, error) {
	r, err := text.NewReader(source, "in")
	if err != nil {
		return nil, err
	}
	return newMask(r, nil)
}

func TestMask(t *testing.T) {
	for _, test := range []struct {
		name, file string
		want       []gene.Span
		problem    string
	}{
		{"BED", tabbed("a|50|60", "a|10|20", "a|15|30", "b|0|5"), []gene.Span{{Left: 10, Right: 30}, {Left: 50, Right: 60}}, ""},
		{
			"GFF of any type",
			tabbed("a|.|region|1|100|.|+|.|.", "a|.|source|1|100|.|+|.|.", "a|.|region|1|5|.|+|.|.", "a|barrnap:0.9|rRNA|11|20|0|-|.|Name=5S_rRNA"),
			[]gene.Span{{Right: 5}, {Left: 10, Right: 20}}, "",
		},
		{"a gene that fills the contig", tabbed("a|.|rRNA|1|100|.|+|.|."), []gene.Span{{Right: 100}}, ""},
		{"across the origin", tabbed("a|.|tRNA|91|110|.|+|.|."), []gene.Span{{Right: 10}, {Left: 90, Right: 100}}, ""},
		{"ARAGORN", sampleAragorn, []gene.Span{{Right: 5}, {Left: 10, Right: 20}, {Left: 94, Right: 100}}, ""},
		{"GenBank", featureTable(100, "source 1..100", "tRNA complement(11..20)"), []gene.Span{{Left: 10, Right: 20}}, ""},
		{"a region row of another length", tabbed("##gff-version 3", "##sequence-region a 1 99", "a|.|region|1|99|.|+|.|."), nil, ""},
		{"no hits", "##gff-version 3\n", nil, ""},
		{"empty", "", nil, ""},
		{"other names", tabbed("z|1|9"), nil, `no sequence name matches: "z" against "a.1"`},
		{"another assembly", tabbed("a|200|300"), nil, `the region 201..300 lies outside "a.1"`},
	} {
		m, err := ReadMask(inputFile(t, []byte(test.file)), nil)
		if err != nil {
			t.Fatal(test.name, err)
		}
		c := gene.NewContig("a.1", make([]byte, 100))
		c.Conform = feat.Circular
		got, err := m.Spans(c), m.Check()
		if !slices.Equal(got, test.want) || (err != nil) != (test.problem != "") || err != nil && !strings.Contains(err.Error(), test.problem) {
			t.Errorf("%s: got %v, %v; want %v", test.name, got, err, test.want)
		}
	}
}

func TestMaskNameThatFitsTwoContigs(t *testing.T) {
	m, err := readMask(strings.NewReader("a\t1\t5\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"a.1", "a.2"} {
		m.Spans(gene.NewContig(id, make([]byte, 9)))
	}
	if err := m.Check(); err == nil || !strings.Contains(err.Error(), `"a" could mean "a.1" or "a.2"`) {
		t.Errorf("got %v", err)
	}
}

func TestMaskWarnsOfUnusedSequences(t *testing.T) {
	var warnings []string
	m, err := ReadMask(inputFile(t, []byte(tabbed("a|1|5", "typo|1|5"))), func(s string) { warnings = append(warnings, s) })
	if err != nil {
		t.Fatal(err)
	}
	m.Spans(gene.NewContig("a", make([]byte, 9)))
	if err := m.Check(); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], `regions on "typo", which`) {
		t.Errorf("got %q, %v", warnings, err)
	}
}
