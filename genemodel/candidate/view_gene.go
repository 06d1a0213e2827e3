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
	protein := f.Piece.Protein(buffer[:0], &f.ORF, start.At, proteinSample)
	v.addProtein(protein, recall)
	v.addOtherFrames(start.At)
	if v.addCodons(start.At); v.set.Adapted {
		v.addComposition(start.At, protein)
	}
	left, right := f.Span(start.At)
	in.Add(f.Piece.gcShare(left, right), f.Piece.gcShare(left-1000, right+1000), f.Piece.gcShare(left-5000, right+5000))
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
	codonSample       = 200
	proteinSample     = 100
	otherFramesSample = 60
)

// hydropathy is Kyte and Doolittle's scale, rounded.
var hydropathy = [32]int8{2, 2, -4, -4, 3, 0, -3, 4, -4, 4, 2, -4, -2, -4, -4, -1, -1, 4, -1, -1}

// addProtein adds a protein's peptide scores, its best membrane helix, and how much
// of it is known.
func (v *View) addProtein(protein []uint8, recall bool) {
	const helix = 16
	var sums [helix]int32 // Of hydropathy, up to each of the last amino acids.
	sum, best := int32(0), int32(-4*helix)
	for i, aminoAcid := range protein {
		sum += int32(hydropathy[aminoAcid&31])
		best, sums[i%helix] = max(best, sum-sums[i%helix]), sum
	}
	hits, runs, words := 0, 0, 1
	if recall {
		hits, runs, words = v.set.Params.Memory.Recall(protein)
	}
	a, b, c, d := v.set.Params.peptideScores(protein)
	v.input.Add(nats(a), nats(a)/float32(len(protein)), nats(b), nats(c), nats(d))
	v.input.Add(float32(best), logCount(hits), logCount(runs), float32(hits)/float32(words), float32(runs)/float32(words))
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

// addCodons adds the pairs of bases that join one codon to the next. For want of a native
// table, it adds the codons themselves: from these a network tells apart the ways in which
// organisms of one GC write their genes.
func (v *View) addCodons(start int32) {
	in, f := &v.input, v.frame
	codons := f.Piece.codons[f.Strand][start:min(f.End, start+3*codonSample)]
	var joints [16]uint8
	var counts [64]uint8
	for at := 3; at < len(codons); at += 3 {
		joints[codons[at-2]&15]++
		counts[codons[at]&63]++
	}
	share := 3 / float32(len(codons)+30)
	if addShares(in, joints[:], share); !v.set.Adapted {
		addShares(in, counts[:], share)
	}
}

// addComposition adds a protein's amino acids, and the bases at each position of its codons.
func (v *View) addComposition(start int32, protein []uint8) {
	in, codons := &v.input, v.frame.Piece.codons[v.frame.Strand][start:]
	var residues [32]uint8
	var first, second, third uint32 // A byte for each base.
	for i, aminoAcid := range protein {
		codon := codons[3*i]
		residues[aminoAcid&31]++
		first, second, third = first+1<<(codon>>1&24), second+1<<(codon<<1&24), third+1<<(codon<<3&24)
	}
	share := 1 / float32(len(protein))
	addShares(in, residues[:len(aminoAcids)], share)
	for _, bases := range [...]uint32{first, second, third} {
		in.Add(float32(bases&255)*share, float32(bases>>8&255)*share, float32(bases>>16&255)*share)
	}
}

func addShares(in *network.Input, counts []uint8, share float32) {
	shares := in.Extend(len(counts))[:len(counts)]
	for i, count := range counts {
		shares[i] = float32(count) * share
	}
}

// traits are what a frame's neighbours want to know about it.
type traits struct {
	length  float32 // Logarithm.
	foreign float32 // Built-in less native score for each codon.
}
