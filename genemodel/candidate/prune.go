package candidate

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/network"
)

// Rescore adds the second coding score, and keeps the frames that either score
// favours and that no far stronger one buries.
func (s *Set) Rescore() {
	s.eachChunk(func(c *chunk) {
		// Frames deep in the shadow of the built-in score need no second one.
		c.keep(func(o *ORF) bool { return int(c.piece.shadowOver(o)) <= 3*int(shade(o.best[builtIn]))+40 })
		for i := range c.orfs {
			o := &c.orfs[i]
			s.scoreORF(c.piece.codons[o.Strand], o, native, s.secondTable(c.piece, o))
		}
	})
	if s.Adapted {
		s.castShadows(native)
	}
	s.eachChunk(func(c *chunk) {
		c.keep(func(o *ORF) bool {
			best := max(o.best[builtIn], o.best[native])
			return best >= s.limits(c.piece).rescore && int(c.piece.shadowOver(o)) <= 2*int(shade(best))+12
		})
	})
}

func (c *chunk) keep(wanted func(*ORF) bool) {
	n := 0
	for i := range c.orfs {
		if c.orfs[n] = c.orfs[i]; wanted(&c.orfs[n]) {
			n++
		}
	}
	c.orfs = c.orfs[:n]
}

func (s *Set) secondTable(p *Piece, o *ORF) *CodingTable {
	if s.Adapted {
		return &s.Native.coding[o.Fold]
	}
	return &s.Params.Typical[GCBin(p.profile.gc)]
}

// EachORF calls visit with every frame that is left. It may be called before Sieve.
func (s *Set) EachORF(visit func(*Piece, *ORF)) {
	for i := range s.chunks {
		for j := range s.chunks[i].orfs {
			visit(s.chunks[i].piece, &s.chunks[i].orfs[j])
		}
	}
}

// SieveInput describes a frame by what costs nothing more to know.
func (s *Set) SieveInput(in *network.Input, p *Piece, o *ORF) *network.Input {
	in.Reset()
	s.addSetting(in, p, o, o.Start)
	addEnd(in, p, o)
	in.Add(float32(p.pairing(o.Strand, o.Start).best()))
	for t := range 2 {
		in.Add(squash(nats(o.best[t])), min(nats(o.best[t]), 20), nats(o.best[t])/float32(o.End-o.Start), squash(nats(o.whole[t])))
	}
	return in
}

// Sieve takes a first look at each frame. It drops the hopeless, marks the certain,
// and turns the rest into Frames with their starts.
func (s *Set) Sieve() {
	net := &s.Scorer().Sieve
	ends := make([]int, len(s.chunks)+1) // Of each chunk's frames among all.
	s.Parallel(len(s.chunks), func(from, to int) {
		var in network.Input
		for i := from; i < to; i++ {
			c := &s.chunks[i]
			c.keep(func(o *ORF) bool {
				o.Prior = net.Eval(s.SieveInput(&in, c.piece, o))
				return o.Prior > s.limits(c.piece).hopeless
			})
			slices.SortFunc(c.orfs, func(a, b ORF) int {
				return cmp.Compare(2*int64(a.key(c.piece))+int64(a.Strand), 2*int64(b.key(c.piece))+int64(b.Strand))
			})
			ends[i+1] = len(c.orfs)
		}
	})
	for i := range s.chunks {
		ends[i+1] += ends[i]
	}
	s.Frames = reuse(&s.Scratch.frames, ends[len(s.chunks)])
	for i := range s.chunks {
		p := s.chunks[i].piece
		p.Frames = s.Frames[ends[i]-len(p.Frames) : ends[i+1]]
	}
	s.Parallel(len(s.chunks), func(from, to int) {
		lister := startLister{set: s, store: s.Scratch.starts.unshared(s.Threads)}
		for i := from; i < to; i++ {
			for j, o := range s.chunks[i].orfs {
				f := &s.Frames[ends[i]+j]
				f.ORF, f.Piece, f.LogOdds, f.Certain = o, s.chunks[i].piece, o.Prior, o.Prior > s.limits(s.chunks[i].piece).certain
				lister.list(f)
			}
		}
	})
	clear(s.chunks) // Or the scratch would keep their frames alive.
	s.chunks = nil
}
