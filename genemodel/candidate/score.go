package candidate

import "github.com/cistron-hmm/cistron/genemodel/network"

// hopeless is the log-odds below which a frame gets no second round.
const hopeless = -6.5

// InPlay reports whether the frame is weighed in a round.
func (f *Frame) InPlay(round Round) bool { return round == Alone || f.first > hopeless }

// ScoreStarts gives each start its probability.
func (s *Set) ScoreStarts(round Round) {
	net := &s.Scorer().Start[round]
	s.eachFrame(round, func(v *View, f *Frame) {
		var buffer [maxStarts]float32
		scores := buffer[:0]
		for i := range f.Starts {
			if v.InPlay(i) {
				f.Starts[i].score = net.Eval(v.StartInput(i))
				scores = append(scores, f.Starts[i].score)
			}
		}
		f.startStrength = network.Softmax(scores)
		for i := range f.Starts {
			if start := &f.Starts[i]; v.InPlay(i) {
				start.Probability, scores = scores[0], scores[1:]
			} else {
				start.Probability = 0
			}
		}
		f.Best = 0
		for i := range f.Starts {
			if f.Starts[i].Probability > f.Starts[f.Best].Probability {
				f.Best = i
			}
		}
	})
}

// ScoreGenes gives each frame its log-odds, with its best start.
func (s *Set) ScoreGenes(round Round) {
	net := &s.Scorer().Gene[round]
	s.eachFrame(round, func(v *View, f *Frame) {
		f.LogOdds = net.Eval(v.GeneInput(f.Best))
		if best := &f.Starts[f.Best]; round == Alone {
			f.Start, f.first = best.At, f.LogOdds
			f.traits = traits{logCount(f.End - best.At), 3 * nats(best.toStop[builtIn]-best.toStop[native]) / float32(f.End-best.At+90)}
		}
	})
}

func (s *Set) eachFrame(round Round, work func(*View, *Frame)) {
	s.Parallel(len(s.Frames), func(from, to int) {
		v := View{input: network.Input{Numbers: make([]float32, 0, 160), Choices: make([]uint16, 0, 64)}}
		for i := from; i < to; i++ {
			if f := &s.Frames[i]; f.InPlay(round) {
				v.Look(s, f, round)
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
				p.profile.pairing, p.profile.genes = p.profile.pairing+float32(f.pairing(f.Start).best()), p.profile.genes+1
			}
		}
	})
}
