package finder

import (
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/genemodel/network"
)

// flagBreaks marks the calls that are most likely two pieces of one gene.
func (r *Run) flagBreaks() {
	var pairs [][2]*candidate.Frame
	for i := range r.Pieces {
		r.Pieces[i].Joinable(func(first, second *candidate.Frame) { pairs = append(pairs, [2]*candidate.Frame{first, second}) })
	}
	net, evidence := &r.Scorer().Break, make([]float32, len(pairs))
	r.Parallel(len(pairs), func(from, to int) {
		var view candidate.View
		for i := from; i < to; i++ {
			evidence[i] = net.Eval(view.BreakInput(r.Set, pairs[i][0], pairs[i][1]))
		}
	})
	prior := candidate.Logit(usualBreaks)
	if r.Pooled {
		prior = breakPrior(evidence)
	}
	for i, pair := range pairs {
		if first, second := pair[0], pair[1]; evidence[i]+prior > 0 {
			reason := gene.Frameshift
			if second.Begin == first.End+3 {
				reason = gene.InternalStop
			}
			first.BreakAfter, second.BreakBefore = reason, reason
		}
	}
}

// usualBreaks is the share of joinable calls that are one gene, for want of better.
const usualBreaks = 0.1

// breakPrior estimates the log-odds that two joinable calls are one gene, by
// expectation-maximisation. It is a hundred times higher in an unpolished long-read
// assembly than in a finished genome.
func breakPrior(evidence []float32) float32 {
	const unit, usualWeight = 1 << 12, 20 // Whole units add up alike in any order.
	prior := candidate.Logit(usualBreaks)
	for range 4 {
		broken := 0
		for _, e := range evidence {
			broken += int(network.Sigmoid(e+prior) * unit)
		}
		prior = candidate.Logit((float32(float32(broken)/unit) + usualWeight*usualBreaks) / float32(len(evidence)+usualWeight))
	}
	return prior
}
