package candidate

import "github.com/cistron-hmm/cistron/genemodel/network"

// A View turns one frame into inputs for the networks of a round. Fitting and
// annotating both go through it. Each input lasts until the view's next one.
type View struct {
	set     *Set
	frame   *Frame
	round   Round
	profile *profile
	near    Neighbours
	top     [tracks]int32 // The best score of any start, by track.
	topBoth int32
	input   network.Input
}

// Look points the view at a frame.
func (v *View) Look(s *Set, f *Frame, round Round) {
	v.set, v.frame, v.round, v.profile = s, f, round, s.profileOf(f.Piece)
	v.top, v.topBoth = f.Starts[0].toStop, f.Starts[0].coding()
	for i := range f.Starts {
		start := &f.Starts[i]
		for t := range tracks {
			v.top[t] = max(v.top[t], start.toStop[t])
		}
		v.topBoth = max(v.topBoth, start.coding())
	}
	if round == InContext {
		v.near = f.Neighbours()
	}
}

// addSetting adds what is known of the organism, and of a gene's place in its
// frame and piece.
func (s *Set) addSetting(in *network.Input, p *Piece, o *ORF, start int32) {
	codons, profile := p.codons[o.Strand], s.profileOf(p)
	in.Add(profile.gc, profile.size, logCount(o.End-start), logCount(min(start-o.Begin, 300)), logCount(min(start-padding, 200)))
	kind := startKinds[codons[start]]
	if codons[o.Begin-3] == outside {
		if kind += 3; start == o.Begin {
			kind = 6
		}
	}
	in.Choose(int(kind), 7)
}

// addEnd adds how a frame ends, and what lies over it.
func addEnd(in *network.Input, p *Piece, o *ORF) {
	in.Add(logCount(int(p.shadowOver(o))), logCount(min(p.size-padding-o.End, 200)), p.GC(o))
	in.Choose(int(stopKinds[p.codons[o.Strand][o.End]]), 4)
}

var (
	startKinds = [256]uint8{gtg: 1, ttg: 2}
	stopKinds  = [256]uint8{tag: 1, tga: 2, outside: 3}
)

// addScores adds the setting of a start and the coding scores around it.
func (v *View) addScores(start *Start) {
	in := &v.input
	v.set.addSetting(in, v.frame.Piece, &v.frame.ORF, start.At)
	in.Add(squash(nats(start.toStop[builtIn])), squash(nats(start.toStop[native])),
		float32(start.upstream[builtIn]), float32(start.upstream[native]), float32(start.upstream[peptide]),
		float32(start.downstream[builtIn]), float32(start.downstream[native]), float32(start.downstream[peptide]))
}

// addContext adds what the first round found out about a start.
func (v *View) addContext(start *Start) {
	in, f := &v.input, v.frame
	v.near.upstream.describe(in, start.At-v.near.upstream.edge)
	v.near.addDistrict(in)
	pairing, genes := v.profile.pairing, v.profile.genes
	if !v.set.Adapted && f.informsProfile() {
		pairing, genes = pairing-float32(f.Starts[f.decoded].pairing), genes-1
	}
	const usualPairing, usualWeight = 8, 2
	in.Add(Logit(start.Probability), start.score, v.profile.packing, (pairing+usualWeight*usualPairing)/(genes+usualWeight))
}
