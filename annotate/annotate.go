package annotate

import (
	"cmp"
	"context"
	"io"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
	"github.com/cistron-hmm/cistron/internal/naming"
)

// A Source gives contigs one by one, then io.EOF.
type Source interface {
	Read() (*gene.Contig, error)
}

// Contigs annotates contigs that are in memory, and returns a Result for each.
func Contigs(ctx context.Context, contigs []*gene.Contig, opts Options) ([]Result, Summary, error) {
	results := make([]Result, 0, len(contigs))
	summary, err := Stream(ctx, &replay{held: contigs}, opts, func(r Result) error {
		results = append(results, r)
		return nil
	})
	return results, summary, err
}

// Stream annotates the contigs of src and passes the results to emit, one at
// a time and in input order. Emit may keep them, and may be called from another
// goroutine.
//
// One organism's contigs are all held in memory. A metagenome, or input to a
// given model, streams.
func Stream(ctx context.Context, src Source, opts Options, emit func(Result) error) (Summary, error) {
	if err := opts.settle(); err != nil {
		return Summary{}, err
	}
	findsGenes := opts.Model == nil || opts.Model.Kind == genemodel.Genes
	if findsGenes && opts.Threads > 1 { // Reading leaves a thread idle.
		go func() { _, _, _ = cds.BuiltIn(), mend.BuiltIn(), naming.BuiltIn() }()
	}
	src = &admitted{src, &opts}
	summary := Summary{Kind: genemodel.Genes, Mode: opts.Mode, Reason: "as asked", Codes: map[gene.Code]int{}}
	check := suitability{opts: &opts, emit: emit}
	deliver := func(b *batch) error {
		summary.add(b)
		return cmp.Or(check.pass(b.results), ctx.Err())
	}
	var err error
	if opts.Model != nil {
		summary.Kind, summary.Mode, summary.Reason = opts.Model.Kind, Single, "with the given "+string(opts.Model.Kind)+" model"
		err = opts.applyModel(ctx, src, deliver)
	} else {
		err = opts.adapt(ctx, src, &summary, deliver)
	}
	if err == nil {
		err = check.finish()
	}
	summary.Warnings = append(summary.Warnings, check.warnings()...)
	return summary, err
}

// adapt annotates src as one genome or as a metagenome, and puts in summary which it is.
func (o *Options) adapt(ctx context.Context, src Source, summary *Summary, deliver func(*batch) error) error {
	held, err := o.chooseMode(ctx, src, summary)
	if err != nil {
		return err
	}
	if summary.Mode == Meta {
		if o.Code == 0 {
			o.population = cds.Survey(cds.BuiltIn(), held, o.Threads)
		}
		return inBatches(ctx, &replay{held: held, rest: src, release: true}, o.Threads, o.annotateApart, deliver)
	}
	b := &batch{}
	b.results, err = o.scope(true, o.Threads).annotate(ctx, held)
	if err != nil {
		return err
	}
	b.count()
	if o.Mode == Auto && (len(held) == 0 || b.results[0].coding == nil) {
		summary.Reason = "too few genes to self-train"
	}
	return deliver(b)
}

// A replay gives the contigs that it holds, then those of rest, if there is one.
type replay struct {
	held    []*gene.Contig
	rest    Source
	release bool // Lets each contig be collected once it is done with.
}

func (r *replay) Read() (*gene.Contig, error) {
	if len(r.held) == 0 {
		if r.rest == nil {
			return nil, io.EOF
		}
		return r.rest.Read()
	}
	c := r.held[0]
	if r.release {
		r.held[0] = nil
	}
	r.held = r.held[1:]
	return c, nil
}

// admitted is a Source whose contigs have been through Options.admit.
type admitted struct {
	src  Source
	opts *Options
}

func (a *admitted) Read() (*gene.Contig, error) {
	c, err := a.src.Read()
	if err != nil {
		return nil, err
	}
	return a.opts.admit(c)
}

// applyModel annotates src with the given model.
func (o *Options) applyModel(ctx context.Context, src Source, deliver func(*batch) error) error {
	if o.Model.Kind == genemodel.Genes {
		o.frozen = cds.Freeze(cds.BuiltIn(), o.Model.Native)
		return inBatches(ctx, src, o.Threads, func(ctx context.Context, contigs []*gene.Contig, threads int) ([]Result, error) {
			return o.scope(true, threads).annotate(ctx, contigs)
		}, deliver)
	}
	segmenter, err := newSegmenter(o.Model)
	if err != nil {
		return err
	}
	return inBatches(ctx, src, o.Threads, func(ctx context.Context, contigs []*gene.Contig, threads int) ([]Result, error) {
		results := make([]Result, len(contigs))
		for i, c := range contigs {
			segments, err := segmenter.segments(ctx, c, threads, o.ChunkSize)
			if err != nil {
				return nil, err
			}
			results[i] = Result{Contig: c, Genes: segments}
		}
		return results, nil
	}, deliver)
}
