package profile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/biogo/biogo/seq/multi"
)

func alignmentOf(rows ...string) *multi.Multi {
	m := new(multi.Multi)
	for i, row := range rows {
		m.Seq = append(m.Seq, sequence(fmt.Sprint("row", i), []byte(row)))
	}
	return m
}

func mustBuild(t testing.TB, a *Alphabet, rows ...string) *Profile {
	t.Helper()
	p, err := Build(alignmentOf(rows...), a)
	if err == nil {
		err = p.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// The example of Henikoff and Henikoff (1994), whose weights are 4, 4, 3 and 4 fifteenths.
func TestPositionBasedWeights(t *testing.T) {
	m, _ := newAligned(alignmentOf("GYVGS", "GFDGF", "GYDGF", "GYQGG"), Protein())
	m.weigh(m.consensusColumns())
	for i, want := range []float64{4, 4, 3, 4} {
		if got := 15 * m.rows[i].weight; math.Abs(got-want) > 1e-6 {
			t.Errorf("row %d weighs %v fifteenths, want %v", i, got, want)
		}
	}
}

func TestCountsOfPaths(t *testing.T) {
	type steps = [len(Transitions{})]float64
	mm, md, dm := steps{MatchMatch: 1}, steps{MatchDelete: 1}, steps{DeleteMatch: 1}
	for row, want := range map[string][]steps{
		"AC---DE": {mm, mm, mm, mm, mm},
		"ACkk-DE": {mm, mm, {MatchInsert: 1, InsertInsert: 1, InsertMatch: 1}, mm, mm},
		"A-kk-DE": {mm, mm, {MatchInsert: 1, InsertMatch: 1}, mm, mm}, // One k fills the deletion.
		"ACkkk--": {mm, mm, {MatchInsert: 1, InsertInsert: 1, InsertMatch: 1}, md, dm},
		"-C---D-": {{}, {}, mm, {}, {}}, // A fragment.
		"A-----E": {mm, md, {DeleteDelete: 1}, dm, mm},
	} {
		m, _ := newAligned(alignmentOf(row), Protein())
		if got := m.count([]int{0, 1, 5, 6}).transitions; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", row, got, want)
		}
	}
}

func TestCopiesDoNotOutvote(t *testing.T) {
	rows := append(slices.Repeat([]string{"ACDEFGHIK--LMNPQ"}, 20), "WWYYVVTTSRRAACCD", "YYWWTTVVCRRDDEEF")
	if p := mustBuild(t, nil, rows...); p.Len() != 16 || p.Sequences != 22 {
		t.Errorf("%d nodes from %d sequences, want 16 from 22", p.Len(), p.Sequences)
	}
}

func TestAlphabetIsGuessed(t *testing.T) {
	for row, want := range map[string]*Alphabet{
		"ACGU-acgu.NNNNNNNN": DNA(), "ACGTACGTRYACGTACGT": DNA(), "MKVLAAGT": Protein(), "GASTNDKRHGCA": Protein(), "XXXXW*": Protein(),
	} {
		if got := mustBuild(t, nil, row).Alphabet; got != want {
			t.Errorf("%s is taken for %v", row, got)
		}
	}
}

func TestRowsWithOffsets(t *testing.T) {
	placed := alignmentOf("MKVLEFGHW", "VLEYGH")
	if err := placed.Seq[1].SetOffset(2); err != nil {
		t.Fatal(err)
	}
	if got, err := Build(placed, nil); err != nil || !reflect.DeepEqual(got, mustBuild(t, nil, "MKVLEFGHW", "--VLEYGH-")) {
		t.Errorf("an offset differs from gaps: %v", err)
	}
}

func TestBuildErrors(t *testing.T) {
	for want, rows := range map[string][]string{
		"no residues":       {"---", "..."},
		"align the":         {"MKV", "MK"},
		"'?' at position 2": {"M?V"},
		"the limit is":      {strings.Repeat("W", MaxNodes+1)},
	} {
		if _, err := Build(alignmentOf(rows...), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}

func TestPValuesAreCalibrated(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for _, a := range []*Alphabet{Protein(), DNA()} {
		p, _ := family(t, r, a, 90)
		var d decoder
		d.load(p)
		seq, draw, significant := make([]byte, 250), a.sampler(), 0
		for range 3000 {
			draw(seq)
			if p.PValue(d.score(seq)) < 0.01 {
				significant++
			}
		}
		if significant < 10 || significant > 60 {
			t.Errorf("%v: %d of 3000 random sequences have P < 0.01", a, significant)
		}
	}
}
