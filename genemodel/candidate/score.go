package candidate

import "github.com/cistron-hmm/cistron/genemodel/network"

// InPlay reports whether a frame takes part in a round.
func (s *Set) InPlay(f *Frame, round Round) bool {
	return round == Alone || f.Prior > -2 || f.Posterior >= s.limits(f.Piece).negligible/8
}

// Contenders appends the indexes of the starts of a frame that are weighed in a round.
func (s *Set) Contenders(dst []int, f *Frame, round Round) []int {
	for i := range f.Starts {
		if round == Alone || f.Starts[i].Probability >= s.limits(f.Piece).negligible {
			dst = append(dst, i)
		}
	}
	return dst
}

// ScoreStarts gives each start its probability. Each start
// loses lean nats for each contender upstream of it.
func (s *Set) ScoreStarts(round Round, lean float32) {
	net := &s.Scorer().Start[round]
	s.eachFrame(round, func(v *View, f *Frame) {
		if round == InContext && s.IsRead(f.Piece) {
			return
		}
		var indexes [MaxStarts]int
		var buffer [MaxStarts]float32
		contenders := s.Contenders(indexes[:0], f, round)
		scores := buffer[:len(contenders)]
		if len(contenders) > 1 || round == InContext && !f.Certain { // A lone start matters only to the gene network.
			v.Look(s, f, round)
			for rank, i := range contenders {
				f.Starts[i].score = net.Eval(v.StartInput(i))
				scores[rank] = f.Starts[i].score - float32(lean*float32(rank))
			}
		}
		f.startStrength = network.Softmax(scores)
		for i := range f.Starts {
			f.Starts[i].Probability = 0
		}
		for rank, i := range contenders {
			if f.Starts[i].Probability = scores[rank]; rank == 0 || scores[rank] > f.Starts[f.Best].Probability {
				f.Best = uint8(i)
			}
		}
		if best := &f.Starts[f.Best]; round == Alone {
			f.Start = best.At
			f.traits = traits{logCount(f.End - best.At), 3 * nats(best.toStop[builtIn]-best.toStop[native]) / float32(f.End-best.At+90)}
		}
	})
}

// ScoreGenes gives each frame in play its final log-odds, with its best start.
func (s *Set) ScoreGenes() {
	net, doubt := &s.Scorer().Gene, s.doubt()
	s.eachFrame(InContext, func(v *View, f *Frame) {
		if !f.Certain {
			v.Look(s, f, InContext)
			f.LogOdds = net.Eval(v.GeneInput())
		}
		if !f.beyondChance() {
			f.LogOdds -= doubt
		}
		if f.LogOdds > -2 && f.repetitive() {
			f.LogOdds = -10
		}
	})
}

func (s *Set) eachFrame(round Round, work func(*View, *Frame)) {
	s.Parallel(len(s.Frames), func(from, to int) {
		var v View
		for i := from; i < to; i++ {
			if f := &s.Frames[i]; s.InPlay(f, round) {
				work(&v, f)
			}
		}
	})
}

// informsProfile reports whether the frame is a sure gene with its whole ribosome site.
func (f *Frame) informsProfile() bool { return f.Posterior > 0.8 && f.HasSignals(f.Start) }

// ProfilePieces learns, for want of a native model, how much each piece's own
// genes use the Shine-Dalgarno site.
func (s *Set) ProfilePieces() {
	s.EachPiece(func(p *Piece) {
		for i := range p.Frames {
			if f := &p.Frames[i]; f.informsProfile() {
				f.decoded = f.Best
				p.profile.pairing, p.profile.genes = p.profile.pairing+float32(f.Starts[f.Best].pairing), p.profile.genes+1
			}
		}
	})
}
