package cds

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/adapt"
	"github.com/cistron-hmm/cistron/internal/cds/coding"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
)

// An organism is what a run knows of the one that its contigs come from. The zero value knows nothing.
type organism struct {
	code         gene.Code
	tables       *adapt.Tables
	chosen       []uint8           // The start of each candidate when the signals were counted.
	counts       *genemodel.Native // Nil unless the run is learning.
	copies       int               // See adapt.CountCodons.
	upstreamBias float32
}

// A Frozen is a saved model, ready to be applied by any number of runs at once.
type Frozen struct{ known organism }

// Freeze prepares a saved model.
func Freeze(params *Params, n *genemodel.Native) *Frozen {
	return &Frozen{organism{code: n.Code, tables: adapt.NewTables(params.Tables, n, 1).WithSignals(n, 1), upstreamBias: n.UpstreamBias}}
}

func (f *Frozen) organism() organism {
	if f == nil {
		return organism{}
	}
	return f.known
}

// Learn returns what the contigs and their labels teach, or nil if that is too little.
func Learn(params *Params, contigs []*gene.Contig, opts Options) *genemodel.Native {
	run := Find(params, contigs, opts)
	if run.Learned != nil {
		run.Learned.UpstreamBias = run.Labels.UpstreamBias(run.Candidates)
	}
	return run.Learned
}

func learnCodons(list *orf.List, labels *adapt.Labels, code gene.Code) organism {
	counts, copies := adapt.CountCodons(list, labels, code)
	if counts.Codons() < int64(max(fewestCodons, bases(list)/basesPerCodon)) {
		return organism{}
	}
	return organism{code: code, counts: counts, copies: copies}
}

// coding returns the native table of each fold, or nil.
func (o organism) coding() []coding.Table {
	if o.tables == nil {
		return nil
	}
	return o.tables.Coding
}

// withSignals returns o with what the candidates' starts teach, if it is learning.
func (o organism) withSignals(candidates []orf.Candidate, labels *adapt.Labels, threads int) organism {
	if o.counts != nil {
		o.counts = adapt.CountSignals(*o.counts, candidates, labels, o.copies, threads)
		o.tables = o.tables.WithSignals(o.counts, threads)
		o.chosen = make([]uint8, len(candidates))
		for i := range candidates {
			o.chosen[i] = candidates[i].Chosen
		}
	}
	return o
}

// withNeutralStarts returns o with a first idea of its starts that owes nothing to the
// built-in habits, if it is learning.
func (o organism) withNeutralStarts(candidates []orf.Candidate) organism {
	if o.counts != nil {
		o.tables = o.tables.WithNeutralStarts(candidates)
	}
	return o
}

// agreesWith reports whether nearly all sure genes still have the starts that o's signals
// were counted from. In most ordinary genomes they do so at once.
func (o organism) agreesWith(candidates []orf.Candidate) bool {
	sure, moved := 0, 0
	for i, chosen := range o.chosen {
		if c := &candidates[i]; c.Sure() {
			sure++
			if c.Chosen != chosen {
				moved++
			}
		}
	}
	const percent, slack = 9, 8 // The slack is for small inputs.
	return 100*(moved-slack) <= percent*sure
}
