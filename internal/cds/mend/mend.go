// Package mend makes broken genes whole.
//
// A Survey looks at the ends of the plain calls for links: frameshifts and stops beyond
// which a gene seems to go on. In clean DNA it makes the few that are convincing. Where
// they are common, or calls are scarce, the DNA may have sequencing errors. Then every base
// is decoded, and the errors are undone in a copy, on which the caller finds genes again.
package mend

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/network"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// The fewest bases, in a group and in each of its contigs, that can give enough evidence of a break.
const (
	ShortestGroup  = 2000
	ShortestContig = 600
)

// A Contig is a sequence with its plain calls.
type Contig struct {
	Bases    []byte
	Circular bool
	Code     gene.Code
	Calls    []*gene.Gene // Protein genes with plain reading frames. Survey sorts them.
	Avoid    []gene.Span  // What no mended gene may reach into.
}

// avoids reports whether a span, which may lie on any lap of a circle, meets what must be avoided.
func (c *Contig) avoids(span gene.Span) bool {
	return slices.ContainsFunc(c.Avoid, func(other gene.Span) bool {
		for lap := -len(c.Bases); lap <= len(c.Bases); lap += len(c.Bases) {
			if other.Overlap(gene.Span{Left: span.Left + lap, Right: span.Right + lap}) > 0 && (lap == 0 || c.Circular) {
				return true
			}
		}
		return false
	})
}

// A Group is some contigs of one organism, with one rate of errors.
type Group struct {
	params  *Params
	contigs []Contig
	threads int

	bases, calls int
	coding, long int // Bases in calls, and in long ones.
	band         int
	scorer       *scorer
	starts       startScores
	links        []link // By contig.
	errors       int    // Links that look like sequencing errors.
	unreadable   bool
	rate         float32
}

// Survey weighs the links between the calls on some contigs, with at least one thread.
func Survey(params *Params, contigs []Contig, threads int) *Group {
	g := newGroup(params, contigs, threads)
	g.links = g.findLinks(func(in *network.Input, l *link) bool {
		if l.isProgrammed() {
			l.logOdds = programmed
			return true
		}
		g.describe(in, l)
		l.logOdds = params.Link.Eval(in)
		l.isError = l.first().shift != 0 && l.logOdds > WorthTesting && params.Fresh.Eval(in) > sureError
		return l.logOdds > hopelessLink
	})
	g.estimateRate()
	return g
}

// The log-odds of a link below which nothing will make it probable, and below which it is
// no sign of a sequencing error; and those of an error from which it is counted as one.
const (
	hopelessLink = -5
	WorthTesting = -2
	sureError    = 1.5
)

// A group learns its own codon usage from about so many of its calls, if it has them.
const sampledCalls = 200

func newGroup(params *Params, contigs []Contig, threads int) *Group {
	g := &Group{params: params, contigs: contigs, threads: threads, starts: newStartScores(contigs)}
	var codes [64]int
	for _, c := range contigs {
		slices.SortStableFunc(c.Calls, byMiddle)
		g.bases += len(c.Bases)
		g.calls += len(c.Calls)
		codes[cmp.Or(c.Code, gene.Bacterial)%64] += len(c.Bases)
		for _, call := range c.Calls {
			length := call.Len()
			g.coding += length
			if length >= longCall {
				g.long += length
			}
		}
	}
	code := gene.Code(slices.Index(codes[:], slices.Max(codes[:])))
	if g.calls < 2*sampledCalls {
		g.band = bandOf(g.countGC())
		g.scorer = params.scorer(g.band, code)
		return g
	}
	tally := g.tally(g.calls/sampledCalls, 1)
	g.band = bandOf(tally.countGC())
	g.scorer = newScorer(tally.Estimate(&params.Usages[g.band], code))
	return g
}

// byMiddle gives calls an order that is just reversed on the other strand, as that of left
// ends is not. Its ties are broken with the same care.
func byMiddle(a, b *gene.Gene) int {
	if order := a.Left + a.Right - b.Left - b.Right; order != 0 {
		return order
	}
	return a.Len()*int(a.Strand) - b.Len()*int(b.Strand)
}

func (g *Group) countGC() (gc, known int) {
	for _, c := range g.contigs {
		some, of := gene.CountGC(c.Bases)
		gc += some
		known += of
	}
	return gc, known
}

// tally counts the codons of one in every few calls, chosen by their lengths so that the
// order makes no difference. Their starts count with the given weight.
func (g *Group) tally(every int, starts float32) *Tally {
	threads := min(g.threads, 1+g.calls/every/(2*sampledCalls))
	tallies := make([]Tally, threads)
	_ = parallel.Each(threads, threads, func(_, share int) error { // Nothing can fail.
		var bases []byte
		for i := range g.contigs {
			c := &g.contigs[i]
			for k, call := range c.Calls {
				if (i+k)%threads == share && call.Len()/3%every == 0 {
					bases = tallies[share].AddGene(call, c.Bases, c.Circular, call.StartProbability*starts, bases)
				}
			}
		}
		return nil
	})
	for i := range tallies[1:] {
		tallies[0].Add(&tallies[1+i])
	}
	return &tallies[0]
}

// findLinks returns the links that keep accepts, by contig.
func (g *Group) findLinks(keep func(*network.Input, *link) bool) []link {
	const callsPerJob = 256
	type job struct {
		contig, from, to int
		links            []link
	}
	var jobs []job
	for i, c := range g.contigs {
		for from := 0; from < len(c.Calls); from += callsPerJob {
			jobs = append(jobs, job{contig: i, from: from, to: min(from+callsPerJob, len(c.Calls))})
		}
	}
	parallel.Ranges(len(jobs), g.threads, func(from, to int) {
		var in network.Input
		var held [5]link
		for k := from; k < to; k++ {
			j := &jobs[k]
			for index := j.from; index < j.to; index++ {
				links := g.appendLinks(held[:0], j.contig, index)
				for i := range links {
					if keep(&in, &links[i]) {
						j.links = append(j.links, links[i])
					}
				}
			}
		}
	})
	links := make([]link, 0, g.calls/4)
	for _, j := range jobs {
		links = append(links, j.links...)
	}
	return links
}

// estimateRate counts the links that look like sequencing errors.
func (g *Group) estimateRate() {
	for _, l := range g.links {
		if l.isError {
			g.errors++
		}
	}
	g.rate = float32(g.errors) / g.params.Seen[g.band] / float32(max(g.coding, g.bases/2, 1))
}

// expectedLinks returns how many of the links should be true.
func (g *Group) expectedLinks() float32 {
	const unit = 1 << 16 // Whole numbers add up the same in any order.
	var links int64
	for i := range g.links {
		if l := &g.links[i]; !l.isProgrammed() {
			links += int64(network.Sigmoid(l.logOdds) * unit)
		}
	}
	return float32(float32(links) / unit)
}

// Rate returns the estimated insertions and deletions for each base.
func (g *Group) Rate() float64 { return float64(g.rate) }

// Join makes the links that are convincing. It returns the genes that they give.
func (g *Group) Join() (joined []Joined) {
	parallel.Ranges(len(g.links), min(g.threads, 1+len(g.links)/64), func(from, to int) {
		var in network.Input
		var protein []byte
		for i := from; i < to; i++ {
			if l := &g.links[i]; !l.isProgrammed() && l.logOdds > worthNaming {
				protein = g.describeWithNames(&in, l, protein)
				l.logOdds = g.params.NamedLink.Eval(&in)
			}
		}
	})
	links := slices.DeleteFunc(g.links, func(l link) bool { return l.logOdds-log(l.stake()) < g.params.LeastLogOdds })
	links = slices.DeleteFunc(links, func(l link) bool { return g.trespasses(&l) })
	g.links = nil
	for len(links) > 0 {
		contig, count := links[0].contig, 1
		for count < len(links) && links[count].contig == contig {
			count++
		}
		joined = append(joined, g.join(contig, links[:count])...)
		links = links[count:]
	}
	return joined
}

// worthNaming is the log-odds below which names will hardly make a link probable.
const worthNaming = -1.5
