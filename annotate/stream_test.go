package annotate_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/testenv"
	"github.com/cistron-hmm/cistron/seqio"
)

type sourceFunc func() (*gene.Contig, error)

func (f sourceFunc) Read() (*gene.Contig, error) { return f() }

func TestModeFollowsTheInput(t *testing.T) {
	read := func(name string) []*gene.Contig {
		contigs, err := seqio.ReadContigs(testenv.Shared(t, "genomes/dev/"+name+".fna.gz"), nil)
		if err != nil {
			t.Fatal(err)
		}
		return contigs
	}
	pieces := func(contigs []*gene.Contig, length int) []*gene.Contig {
		return cutUp(gene.Bases(contigs[0])[:200_000], length)
	}
	a, b := read("Haemophilus_influenzae"), read("Methanocaldococcus_jannaschii")
	for name, c := range map[string]struct {
		contigs []*gene.Contig
		want    annotate.Mode
	}{
		"a draft": {sample().Contigs, annotate.Single}, "reads of one genome": {pieces(a, 150), annotate.Single},
		"a host with unlike plasmids": {read("Halobacterium_salinarum"), annotate.Single},
		"two genomes":                 {slices.Concat(a, b), annotate.Meta}, "their pieces": {slices.Concat(pieces(a, 1000), pieces(b, 1000)), annotate.Meta},
	} {
		if _, summary := find(t, annotate.Options{}, c.contigs...); summary.Mode != c.want {
			t.Errorf("%s: %v", name, summary)
		}
	}
}

func TestEachContigOfAMetagenomeStandsAlone(t *testing.T) {
	contigs := append(cutUp(stretch(80_000), 1500), cutUp(stretch(40_000), 20_000)...)
	contigs[3], contigs[len(contigs)-1] = contigs[len(contigs)-1], contigs[3]
	var want []gene.Gene
	for _, c := range contigs {
		genes, _ := find(t, annotate.Options{Mode: annotate.Meta}, c)
		want = append(want, genes...)
	}
	if got, _ := find(t, annotate.Options{Mode: annotate.Meta}, contigs...); !reflect.DeepEqual(got, want) {
		t.Error("contigs have other genes in company")
	}
}

func TestLargeInputStreamsInOrder(t *testing.T) {
	const count, length = 400, 100_000
	bases := bytes.Repeat([]byte("N"), length)
	var read atomic.Int64
	emitted := 0
	summary, err := annotate.Stream(t.Context(), sourceFunc(func() (*gene.Contig, error) {
		if read.Load() == count {
			return nil, io.EOF
		}
		return gene.NewContig(fmt.Sprint(read.Add(1)), bases), nil
	}), annotate.Options{Threads: 2}, func(r annotate.Result) error {
		if emitted++; r.Contig.ID != fmt.Sprint(emitted) || emitted > count/2 && int(read.Load())-emitted > 30 {
			return fmt.Errorf("result %d is contig %s, with %d read", emitted, r.Contig.ID, read.Load())
		}
		return nil
	})
	if err != nil || emitted != count || summary.Mode != annotate.Meta {
		t.Errorf("%v after %d results: %v", err, emitted, summary)
	}
}

func TestErrorsEndAnEndlessStream(t *testing.T) {
	failure, c := errors.New("failure"), gene.NewContig("c", stretch(5000))
	for _, failing := range []string{"source", "emit", "context"} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reads, want := 0, failure
		if failing == "context" {
			want = context.Canceled
		}
		_, err := annotate.Stream(ctx, sourceFunc(func() (*gene.Contig, error) {
			if reads++; failing == "source" && reads > 100 {
				return nil, failure
			}
			return c, nil
		}), annotate.Options{Mode: annotate.Meta}, func(annotate.Result) error {
			switch failing {
			case "emit":
				return failure
			case "context":
				cancel()
			}
			return nil
		})
		if !errors.Is(err, want) {
			t.Errorf("a failing %s gives %v", failing, err)
		}
	}
}

func TestContradictoryOptionsAreRefused(t *testing.T) {
	for _, opts := range []annotate.Options{{Code: 7}, {Code: 200}, {Mode: "both"}, {Circular: true, Linear: true}} {
		if _, _, err := annotate.Contigs(t.Context(), sample().Contigs, opts); err == nil {
			t.Errorf("%+v is accepted", opts)
		}
	}
}
