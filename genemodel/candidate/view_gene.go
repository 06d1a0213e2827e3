package candidate

import "github.com/cistron-hmm/cistron/genemodel/network"

// GeneInput describes the frame with its best start. The view must be InContext.
func (v *View) GeneInput() *network.Input {
	in, f := &v.input, v.frame
	start := &f.Starts[f.Best]
	in.Reset()
	v.addScores(start)
	addEnd(in, f.Piece, &f.ORF)
	perCodon := 3 / float32(f.End-start.At)
	in.Add(perCodon, f.startStrength, float32(start.pairing), f.Prior)
	for t := range 2 {
		score := nats(start.toStop[t])
		in.Add(min(score, 25), score*perCodon, squash(nats(v.top[t])))
	}
	var buffer [proteinSample]uint8
	// On a read, only a whole small gene is worth looking up.
	codons := f.Piece.codons[f.Strand]
	recall := !v.set.IsRead(f.Piece) || isStart(codons[start.At]) && codons[f.End] != outside
	v.addProtein(f.Piece.Protein(buffer[:0], &f.ORF, start.At, proteinSample), recall)
	v.addOtherFrames(start.At)
	v.addBases(start.At)
	if !v.set.Adapted {
		in.Add(flag(v.set.IsRead(f.Piece)), flag(recall))
	}

	v.addContext(start)
	v.near.downstream.describe(in, v.near.downstream.edge-f.End-3)
	var strength, length, opposite float32
	if rival := v.near.rival; rival != nil {
		strength, length, opposite = rival.Prior+2, rival.traits.length, flag(rival.Strand != f.Strand)
	}
	in.Add(strength, length, opposite, min(float32(v.near.covered)*perCodon, 3), Logit(f.Posterior), flag(f.Called), float32(start.signal))
	return in
}

// Doubt is about short frames, so these many codons of a frame are enough to look at.
const (
	proteinSample     = 100
	otherFramesSample = 60
)

// hydropathy is Kyte and Doolittle's scale, rounded.
var hydropathy = [32]int8{2, 2, -4, -4, 3, 0, -3, 4, -4, 4, 2, -4, -2, -4, -4, -1, -1, 4, -1, -1}

// addProtein adds the composition of a protein, its tripeptide score, its best
// membrane helix, and how much of it is known.
func (v *View) addProtein(protein []uint8, recall bool) {
	const helix = 16
	peptides := &v.set.Params.Peptides
	var counts [32]uint8
	var sums [helix]int32 // Of hydropathy, up to each of the last amino acids.
	score, sum, best, recent := int32(0), int32(0), int32(-4*helix), uint(len(aminoAcids))<<5|uint(len(aminoAcids))
	for i, aminoAcid := range protein {
		recent = recent<<5 | uint(aminoAcid)
		counts[aminoAcid&31]++
		score, sum = score+int32(peptides[recent%uint(len(peptides))]), sum+int32(hydropathy[aminoAcid&31])
		best, sums[i%helix] = max(best, sum-sums[i%helix]), sum
	}
	share := 1 / float32(len(protein))
	shares := v.input.Extend(len(aminoAcids))
	for i := range shares {
		shares[i] = float32(counts[i&31]) * share
	}
	hits, runs, words := 0, 0, 1
	if recall {
		hits, runs, words = v.set.Params.Memory.Recall(protein)
	}
	v.input.Add(nats(score), nats(score)*share, float32(best), logCount(hits), logCount(runs), float32(hits)/float32(words), float32(runs)/float32(words))
}

// addOtherFrames adds how well the six frames code over the gene, and the best
// frame just before and after it. These tell a gene from the shadow of one, and
// from a fragment.
func (v *View) addOtherFrames(start int32) {
	f, p := v.frame, v.frame.Piece
	table, codons := v.set.secondTable(p, &f.ORF), p.codons[f.Strand]
	end := min(f.End-3, start+3*otherFramesSample)
	from, to := p.Opposite(start, end)
	a, b, c := table.sums(codons[start:end])
	x, y, z := table.sums(p.codons[1-f.Strand][from:to])
	bestFrame := func(from, to int32) float32 {
		a, b, c := table.sums(codons[max(from, padding):max(min(to, p.size-padding), from, padding)])
		return float32(max(a, b, c))
	}
	const reach = 90
	v.input.Add(float32(a), float32(b), float32(c), float32(x), float32(y), float32(z), bestFrame(start-reach, start), bestFrame(f.End, f.End+reach))
}

// addBases adds the bases at each codon position, and the GC around the gene.
func (v *View) addBases(start int32) {
	f, p := v.frame, v.frame.Piece
	left, right := f.Span(start)
	v.input.Add(p.gcShare(left, right), p.gcShare(left-1000, right+1000), p.gcShare(left-5000, right+5000))
	codons := p.codons[f.Strand][start:min(f.End, start+3*proteinSample)]
	var first, second, third uint32 // A byte for each base.
	for at := 0; at < len(codons); at += 3 {
		codon := codons[at]
		first, second, third = first+1<<(codon>>1&24), second+1<<(codon<<1&24), third+1<<(codon<<3&24)
	}
	share := 3 / float32(len(codons))
	for _, counts := range [...]uint32{first, second, third} {
		v.input.Add(float32(counts&255)*share, float32(counts>>8&255)*share, float32(counts>>16&255)*share)
	}
}

// traits are what a frame's neighbours want to know about it.
type traits struct {
	length  float32 // Logarithm.
	foreign float32 // Built-in less native score for each codon.
}
