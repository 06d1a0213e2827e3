package profile

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// MaxTarget is the length of the longest sequence that can be searched.
const MaxTarget = 100_000_000

// DefaultEValue is the threshold when Options give none.
const DefaultEValue = 0.01

// Options control a search. The zero value suits most.
type Options struct {
	// EValue is the number of chance hits to put up with, in Comparisons tries.
	EValue float64
	// Comparisons is what turns a P-value into an E-value. If zero, it is the
	// number of targets, counting both strands of DNA.
	Comparisons float64
	// Gathering makes profiles that have a gathering threshold use it, not EValue.
	Gathering bool
	// NoBiasCorrection leaves in the score that composition alone explains.
	NoBiasCorrection bool
	// NoPrefilter scores every pair in full, which finds a few more weak hits slowly.
	NoPrefilter bool
	// EachDomain makes each domain a hit of its own, which must pass the threshold alone.
	EachDomain bool
	// Threads changes the speed and never the result. Zero means all cores.
	Threads int
}

// A Hit is a target that a profile matches.
type Hit struct {
	Profile *Profile
	Target  string // Its ID.
	Index   int    // Of the target, among all that were searched.
	Length  int    // Of the target, without gaps.
	Reverse bool   // The match is to the other strand of DNA.

	// Bits is the Forward score of the whole target, once Bias is taken off.
	Bits, Bias float64
	EValue     float64
	// Domains has at least one element, in the order that the profile reads them.
	Domains []Domain

	profile int32
}

// Best returns the first of the domains with the highest score.
func (h *Hit) Best() Domain {
	return slices.MaxFunc(h.Domains, func(a, b Domain) int { return cmp.Compare(a.Bits, b.Bits) })
}

// PValue returns the chance that an unrelated sequence scores at least bits.
func (p *Profile) PValue(bits float64) float64 {
	return portable.Exp(float64(-p.Stats.Forward.Slope * max(0, bits-p.Stats.Forward.Location)))
}

// reports says whether a score is good enough. Comparisons must be set.
func (o *Options) reports(p *Profile, bits float64) bool {
	if o.Gathering && p.Gathering != nil {
		return bits >= *p.Gathering
	}
	return p.PValue(bits)*o.Comparisons <= cmp.Or(o.EValue, DefaultEValue)
}

// Search returns the hits of every profile in turn, from best to worst. Targets
// are letters of either case; gaps in them are skipped. Given Comparisons, a
// target's hits do not depend on the other targets.
func (l *Library) Search(ctx context.Context, targets []*linear.Seq, opt Options) ([]Hit, error) {
	opt.Comparisons = cmp.Or(opt.Comparisons, float64(len(targets)*l.strands()))
	hits, err := l.search(ctx, targets, &opt)
	return rank(hits, &opt), err
}

func (l *Library) strands() int {
	if l.Alphabet() == DNA() {
		return 2
	}
	return 1
}

// rank drops the hits that opt does not report, and finishes the rest.
func rank(hits []Hit, opt *Options) []Hit {
	hits = slices.DeleteFunc(hits, func(h Hit) bool { return !opt.reports(h.Profile, h.Bits) })
	for i := range hits {
		hits[i].EValue = hits[i].Profile.PValue(hits[i].Bits) * opt.Comparisons
	}
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.profile, b.profile), cmp.Compare(b.Bits, a.Bits))
	})
	return hits
}

// A strand is a target as symbols.
type strand struct {
	symbols    []byte
	lengthBits float64
}

// handicap rounds lengthBits down, which leaves the exact decision to the scorer.
func (s strand) handicap() int8 { return int8(unitsPerBit*s.lengthBits) - 1 }

// search returns each profile's hits in the order of the targets.
func (l *Library) search(ctx context.Context, targets []*linear.Seq, opt *Options) ([]Hit, error) {
	strands, err := l.encode(targets)
	if err != nil {
		return nil, err
	}
	var jobs [][]candidate
	if opt.NoPrefilter {
		jobs = l.everyPair(strands, opt.Threads)
	} else if jobs, err = l.prefilter(ctx, strands, opt.Threads); err != nil {
		return nil, err
	}
	found := make([][]Hit, len(jobs))
	err = parallel(ctx, opt.Threads, len(jobs), func(s *scorer, job int) error {
		for _, c := range jobs[job] {
			s.use(l.profiles[c.profile])
			if hit, ok := s.score(strands[c.target], c.score, opt); ok {
				hit.profile, hit.Index = c.profile, int(c.target)/l.strands()
				hit.Target = targets[hit.Index].ID
				if int(c.target)%l.strands() == 1 {
					hit.flip()
				}
				found[job] = hit.appendTo(found[job], opt)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(found...), nil
}

func (h *Hit) appendTo(hits []Hit, opt *Options) []Hit {
	if !opt.EachDomain {
		return append(hits, *h)
	}
	for i, d := range h.Domains {
		alone := *h
		alone.Bits, alone.Bias, alone.Domains = d.Bits, d.Bias, h.Domains[i:i+1]
		hits = append(hits, alone)
	}
	return hits
}

func (h *Hit) flip() {
	h.Reverse = true
	for i, d := range h.Domains {
		h.Domains[i].From, h.Domains[i].To = h.Length-d.To, h.Length-d.From
	}
}

func (l *Library) encode(targets []*linear.Seq) ([]strand, error) {
	total := 0
	for _, t := range targets {
		if total += t.Len(); t.Len() > MaxTarget {
			return nil, fmt.Errorf("sequence %q is longer than %d letters; search it in pieces", t.ID, MaxTarget)
		}
	}
	free, strands := make([]byte, total), make([]strand, 0, len(targets)*l.strands())
	for _, t := range targets {
		symbols, err := l.Alphabet().encode(free, alphabet.LettersToBytes(t.Seq))
		if err != nil {
			return nil, fmt.Errorf("sequence %q: %w", t.ID, err)
		}
		free = free[len(symbols):]
		s := strand{symbols, lengthBits(len(symbols))}
		if strands = append(strands, s); l.strands() == 2 {
			strands = append(strands, strand{otherStrand(symbols), s.lengthBits})
		}
	}
	return strands, nil
}

// jobsPerWorker evens out the load when jobs differ in cost.
const jobsPerWorker = 32

// prefilter returns the pairs that pass the first filter, by profile and then
// by target, cut into jobs.
func (l *Library) prefilter(ctx context.Context, strands []strand, threads int) ([][]candidate, error) {
	wanted := workerCount(threads) * jobsPerWorker
	pieces := min(len(strands), (wanted+len(l.shelves)-1)/len(l.shelves))
	passed := make([][]candidate, len(l.shelves)*pieces)
	err := parallel(ctx, threads, len(passed), func(u *ungappedScanner, job int) error {
		piece, n := int64(job%pieces), int64(len(strands))
		var found []candidate
		for t := piece * n / int64(pieces); t < (piece+1)*n/int64(pieces); t++ {
			if s := strands[t]; len(s.symbols) > 0 {
				found = u.scan(found, l.shelves[job/pieces], s.symbols, int32(t), s.handicap())
			}
		}
		passed[job] = found
		return nil
	})

	counts, total := make([]int, len(l.profiles)), 0
	for _, found := range passed {
		total += len(found)
		for _, c := range found {
			counts[c.profile]++
		}
	}
	byProfile, free := make([][]candidate, len(l.profiles)), make([]candidate, total)
	for p, count := range counts {
		byProfile[p], free = free[:0:count], free[count:]
	}
	for _, found := range passed {
		for _, c := range found {
			byProfile[c.profile] = append(byProfile[c.profile], c)
		}
	}
	return cutJobs(byProfile, total, threads), err
}

func (l *Library) everyPair(strands []strand, threads int) [][]candidate {
	byProfile := make([][]candidate, len(l.profiles))
	for p := range byProfile {
		for t, s := range strands {
			if len(s.symbols) > 0 {
				byProfile[p] = append(byProfile[p], candidate{profile: int32(p), target: int32(t)})
			}
		}
	}
	return cutJobs(byProfile, len(strands)*len(l.profiles), threads)
}

// cutJobs splits a profile's candidates only if they are a large share of the
// total, since each worker that meets a profile must lay it out.
func cutJobs(byProfile [][]candidate, total, threads int) (jobs [][]candidate) {
	for _, candidates := range byProfile {
		jobs = slices.AppendSeq(jobs, slices.Chunk(candidates, 1+total/(workerCount(threads)*jobsPerWorker)))
	}
	return jobs
}
