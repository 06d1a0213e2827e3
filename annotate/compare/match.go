package compare

import (
	"cmp"
	"slices"
	"sort"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// An outcome is the verdict at one stop codon. The reference call is nil for
// an unmatched prediction, and the predicted one for a missed gene.
type outcome struct {
	verdict              Verdict
	reference, predicted *call
}

// length returns the length that the outcome is counted at.
func (o outcome) length() int { return cmp.Or(o.reference, o.predicted).Len() }

// A matcher judges predictions against the reference, a sequence at a time.
// Both sides are sorted by stop, so matching is one merge.
type matcher struct {
	judged   []call
	unjudged [3][]gene.Span // By strand; none lies inside another, and they are sorted.
}

// reset prepares m for the sequence that has these reference calls.
func (m *matcher) reset(reference []call) {
	m.judged = slices.Grow(m.judged[:0], len(reference))
	for strand := range m.unjudged {
		m.unjudged[strand] = m.unjudged[strand][:0]
	}
	for _, c := range reference {
		if c.role == whole {
			m.judged = append(m.judged, c)
		} else if c.role != segment {
			m.unjudged[c.strand+1] = append(m.unjudged[c.strand+1], c.codons())
		}
	}
	for strand, spans := range m.unjudged {
		slices.SortFunc(spans, byLeft)
		kept := spans[:0]
		for _, span := range spans {
			if len(kept) == 0 || span.Right > kept[len(kept)-1].Right {
				kept = append(kept, span)
			}
		}
		m.unjudged[strand] = kept
	}
}

func byLeft(a, b gene.Span) int { return cmp.Compare(a.Left, b.Left) }

// match gives visit the outcome of each judged reference gene and each
// predicted gene, in the order of their stops. The calls in it last until reset.
func (m *matcher) match(predicted []call, visit func(outcome)) {
	// The reference calls at one stop are one gene, with a choice of starts.
	starts, rest := nextStop(m.judged)
	found := false
	advance := func() {
		if !found {
			visit(outcome{Missed, &starts[0], nil})
		}
		starts, rest = nextStop(rest)
		found = false
	}
	for i := range predicted {
		p := &predicted[i]
		if p.role == segment {
			continue
		}
		for len(starts) > 0 && starts[0].stop() < p.stop() {
			advance()
		}
		if len(starts) == 0 || starts[0].stop() != p.stop() {
			visit(m.unmatched(p))
			continue
		}
		switch o := nearestStart(starts, p); {
		case !found:
			visit(o)
		case o.verdict == Exact: // A repeat does no harm, but another start does.
			visit(outcome{NotJudged, nil, p})
		default:
			visit(outcome{Extra, nil, p})
		}
		found = true
	}
	for len(starts) > 0 {
		advance()
	}
}

// nextStop splits off the leading calls that share a stop.
func nextStop(calls []call) (same, rest []call) {
	n := min(1, len(calls))
	for n < len(calls) && calls[n].stop() == calls[0].stop() {
		n++
	}
	return calls[:n], calls[n:]
}

func nearestStart(starts []call, p *call) outcome {
	distance := func(r *call) int { return max(r.reach()-p.reach(), p.reach()-r.reach()) }
	nearest := &starts[0]
	for i := range starts {
		if distance(&starts[i]) < distance(nearest) {
			nearest = &starts[i]
		}
	}
	verdict := [...]Verdict{Shorter, Exact, Longer}[1+cmp.Compare(p.reach(), nearest.reach())]
	return outcome{verdict, nearest, p}
}

// unmatched excuses a prediction that lies mostly inside one unjudged gene.
func (m *matcher) unmatched(p *call) outcome {
	span, spans := p.codons(), m.unjudged[p.strand+1]
	// Of those that begin before it, the last reaches furthest.
	from := sort.Search(len(spans), func(i int) bool { return spans[i].Left > span.Left })
	for _, u := range spans[max(from-1, 0):] {
		if 2*span.Overlap(u) > span.Len() {
			return outcome{NotJudged, nil, p}
		} else if u.Left >= span.Right {
			break
		}
	}
	return outcome{Extra, nil, p}
}
