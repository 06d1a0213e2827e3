package fit

import (
	"math/rand/v2"
	"slices"

	"github.com/cistron-hmm/cistron/annotate/finder"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/genemodel/network"
)

// damaged returns a sample with an error every few thousand bases: a base put in, a
// base left out, or a stop, which is in frame one time in six. The genes keep their extent.
func (s *sample) damaged(random *rand.Rand) sample {
	const meanDistance = 2500
	damaged := sample{genome: s.genome}
	for i, c := range s.contigs {
		var bases []byte
		source, places, shifts := gene.Bases(c), []int{}, []int{0}
		for at := 0; ; {
			next := min(at+random.IntN(2*meanDistance), len(source))
			if bases = append(bases, source[at:next]...); next+3 >= len(source) {
				bases = append(bases, source[next:]...)
				break
			}
			switch at = next; random.IntN(4) {
			case 0:
				bases = append(bases, source[at])
			case 1:
				at++
			default:
				bases, at = append(bases, []string{"TAA", "TTA"}[random.IntN(2)]...), at+3
			}
			places, shifts = append(places, next), append(shifts, len(bases)-at)
		}
		move := func(at int) int {
			before, _ := slices.BinarySearch(places, at)
			return at + shifts[before]
		}
		genes := slices.Clone(s.genes[i])
		for j := range genes {
			genes[j].Span = gene.Span{Left: move(genes[j].Left), Right: move(genes[j].Right)}
		}
		damaged.add(bases, genes, s.codes[i])
	}
	return damaged
}

// addBreaks adds each two joinable calls on a damaged sample, and whether both lie
// in one of its genes.
func (f *fitter) addBreaks(examples *network.Examples, sample int) {
	s := f.samples[sample].damaged(rand.New(rand.NewPCG(3, uint64(sample))))
	run := finder.Begin(f.runs[sample].Params, s.contigs, f.options(&s))
	if run.Adapted != f.together {
		return
	}
	run.Call()
	var view candidate.View
	for i := range run.Pieces {
		p := &run.Pieces[i]
		p.Joinable(func(first, second *candidate.Frame) {
			a, b := run.Gene(p, &first.ORF, first.Start), run.Gene(p, &second.ORF, second.Start)
			answer := 0
			for _, g := range overlapping(s.genes[p.Contig], a.Span) {
				if g.Strand == a.Strand && 2*g.Overlap(a.Span) > a.Len() && 2*g.Overlap(b.Span) > b.Len() {
					answer = 1
				}
			}
			examples.Add(view.BreakInput(run.Set, first, second))
			examples.Close(answer, 1)
		})
	}
}
