package profile

import (
	"math"
	"math/rand/v2"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"
	"pgregory.net/rapid"
)

// drawRandom gives a generator, since drawing each of a profile's numbers through rapid is slow.
func drawRandom(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

// randomProfile has sharp emissions, free gaps and a few impossible events.
func randomProfile(r *rand.Rand, a *Alphabet, nodes int) *Profile {
	size := len(a.residues)
	p := &Profile{Name: "random", Alphabet: a, Match: make([]Cost, nodes*size), Transitions: make([]Transitions, nodes+1)}
	draw := func(costs []Cost, favourite int, lead float64) {
		weights := make([]float64, len(costs))
		for i := range weights {
			if r.IntN(50) > 0 {
				weights[i] = r.Float64()
			}
		}
		weights[favourite] += lead * (0.1 + r.Float64())
		setCosts(costs, weights)
	}
	for k := range p.Transitions {
		if k > 0 {
			draw(p.Emissions(k), r.IntN(size), float64(size))
		}
		t := &p.Transitions[k]
		draw(t[:InsertMatch], 0, 30)
		draw(t[InsertMatch:DeleteMatch], 0, 1)
		draw(t[DeleteMatch:], 0, 1)
	}
	d := Distribution{-9, 0.7}
	p.Stats = Stats{d, d, Distribution{-4, 0.7}}
	return p
}

// emit samples the match states of nodes from to to, counting from 0.
func emit(r *rand.Rand, p *Profile, from, to int) (seq []byte) {
	for k := from; k < to; k++ {
		x, left := 0, r.Float64()
		for ; x < len(p.Alphabet.residues)-1; x++ {
			if left -= p.Emissions(k + 1)[x].Probability(); left < 0 {
				break
			}
		}
		seq = append(seq, byte(x))
	}
	return seq
}

func noise(r *rand.Rand, symbols, n int) []byte {
	seq := make([]byte, n)
	for i := range seq {
		seq[i] = byte(r.IntN(symbols))
	}
	return seq
}

// randomTarget mixes symbols of every kind with pieces of p.
func randomTarget(r *rand.Rand, p *Profile) []byte {
	seq := noise(r, len(p.Alphabet.residues), 1+r.IntN(20))
	for at := r.IntN(p.Len()); r.IntN(4) > 0; {
		end := min(at+r.IntN(60), p.Len())
		seq = append(seq, emit(r, p, at, end)...)
		seq = append(seq, noise(r, int(p.Alphabet.stop())+1, r.IntN(2)*r.IntN(8))...)
		at = (end + r.IntN(2)*r.IntN(12)) % p.Len()
	}
	return seq
}

func sequence(id string, letters []byte) *linear.Seq {
	return linear.NewSeq(id, alphabet.BytesToLetters(letters), nil)
}

func spell(a *Alphabet, symbols []byte) []byte {
	letters := make([]byte, len(symbols))
	for i, x := range symbols {
		letters[i] = a.residues[x]
	}
	return letters
}

func logOddsOf(p *Profile, k int, symbol byte) float32 {
	var scores [maxSymbols]float32
	p.Alphabet.logOdds(&scores, p.Emissions(k))
	return scores[symbol]
}

// naiveForward is the textbook algorithm, with every state of Plan7. If only is
// not nil, it counts just the paths that emit residue only[0] from node only[1].
func naiveForward(p *Profile, seq []byte, only *[2]int) float64 {
	nodes, length := p.Len(), float64(len(seq))
	loop, move := length/(length+3), 3/(length+3)
	occupancy, fragments := p.occupancy(nil), 0.0
	for k := range nodes {
		for range nodes - k {
			fragments += occupancy[k]
		}
	}
	type cell struct{ m, i, d float64 }
	t := func(k, which int) float64 { return math.Exp(-float64(p.Transitions[k][which])) }
	last, n, j, c := make([]cell, nodes+1), 1.0, 0.0, 0.0
	for i, x := range seq {
		row, b, e := make([]cell, nodes+1), (n+j)*move, 0.0
		forced := only != nil && only[0] == i
		for k := 1; k <= nodes; k++ {
			from := last[k-1]
			if !forced || k == only[1] {
				row[k].m = math.Exp(float64(logOddsOf(p, k, x))) *
					(b*occupancy[k-1]/fragments + from.m*t(k-1, MatchMatch) + from.i*t(k-1, InsertMatch) + from.d*t(k-1, DeleteMatch))
			}
			if !forced {
				row[k].i = last[k].m*t(k, MatchInsert) + last[k].i*t(k, InsertInsert)
			}
			row[k].d = row[k-1].m*t(k-1, MatchDelete) + row[k-1].d*t(k-1, DeleteDelete)
			e += row[k].m + row[k].d
		}
		if forced {
			n, j, c = 0, 0, 0
		}
		last, n, j, c = row, n*loop, j*loop+e/2, c*loop+e/2
	}
	return math.Log2(c*move) - length*math.Log2(length/(length+1)) - math.Log2(1/(length+1))
}

func naiveUngapped(p *Profile, seq []byte) (best int) {
	for diagonal := -len(seq); diagonal < p.Len(); diagonal++ {
		score := 0
		for i, x := range seq {
			if k := diagonal + i; k >= 0 && k < p.Len() {
				score = min(max(score+int(quantize(logOddsOf(p, k+1, x))), 0), 255)
				best = max(best, score)
			}
		}
	}
	return best
}

// naiveGapped allows deletions of up to longest nodes.
func naiveGapped(p *Profile, seq []byte, longest int) (best int) {
	score := func(c Cost) int { return int(quantize(-float32(min(max(c, 0), 1000)))) }
	h, insert := make([]int, p.Len()+1), make([]int, p.Len()+1)
	for _, x := range seq {
		next := make([]int, p.Len()+1)
		for k := 1; k <= p.Len(); k++ {
			t := p.Transitions[k]
			folded := min(t[MatchMatch], 3)
			if k == p.Len() {
				folded = 0
			}
			m := min(max(h[k-1]+int(quantize(logOddsOf(p, k, x)-float32(folded))), 0), 255)
			best, next[k] = max(best, m), max(next[k], m, insert[k])
			insert[k] = max(m+score(t[MatchInsert]+t[InsertMatch]-folded), insert[k]+score(t[InsertInsert]))
			for to, d := k+1, m+score(t[MatchDelete]-folded); to <= min(k+longest, p.Len()) && d > 0; to++ {
				next[to] = max(next[to], d+score(p.Transitions[to][DeleteMatch]))
				d += score(p.Transitions[to][DeleteDelete])
			}
		}
		h = next
	}
	return best
}
