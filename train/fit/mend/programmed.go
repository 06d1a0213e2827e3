package mend

import (
	"bytes"
	"cmp"
	"log"
	"maps"
	"math"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
	"github.com/cistron-hmm/cistron/internal/naming"
)

type flanks = [2 * mend.Flank]byte

// flanksAt returns the residues around the codon that begins at a place in bases.
func flanksAt(bases []byte, at int, code gene.Code) (f flanks, fits bool) {
	if at < 3*mend.Flank || at+3+3*mend.Flank > len(bases) {
		return f, false
	}
	code.Translate(f[:0], bases[at-3*mend.Flank:at])
	code.Translate(f[:mend.Flank], bases[at+3:][:3*mend.Flank])
	return f, true
}

// A slip is a labelled gene in two frames, with the last codon of the first, and the bases of the second.
type slip struct {
	product      string
	codon, after int
}

// fitProgrammed learns selenoproteins and slippage from the labels.
func fitProgrammed(p *mend.Params, genomes []*genome) {
	var sites, others []flanks
	var forward []slip
	p.TwoFrames = map[string]bool{}
	for _, g := range genomes {
		for i, labels := range g.labels {
			contig := gene.Bases(g.contigs[i])
			for _, label := range labels {
				wide := gene.Gene{Strand: label.Strand, Span: gene.Span{Left: label.Left - 3*mend.Flank, Right: label.Right + 3*mend.Flank}}
				if label.Pseudo || label.Partial() || wide.Left < 0 || wide.Right > len(contig) {
					continue
				}
				bases := wide.AppendBases(nil, contig)
				end := len(bases) - 3*mend.Flank - 3
				if label.Attribute("recoded") == "Sec" {
					for at := 3 * mend.Flank; at < end; at += 3 {
						if f, _ := flanksAt(bases, at, label.Code); bytes.HasPrefix(bases[at:], []byte("TGA")) {
							sites = append(sites, f)
						}
					}
				} else if f, _ := flanksAt(bases, end, label.Code); bytes.HasPrefix(bases[end:], []byte("TGA")) {
					others = append(others, f)
				}
				if len(label.Parts) != 2 || !slices.ContainsFunc(label.Marks, func(m gene.Mark) bool { return m.Kind == gene.Slippage }) {
					continue
				}
				match := naming.BuiltIn().Match(label.AppendProtein(nil, label.AppendBases(nil, contig)))
				if at := 3*mend.Flank + label.Parts[0].Len(); label.Len() == label.Parts[0].Len()+label.Parts[1].Len()+1 {
					codon := int(gene.CodonOf(string(bases[at-3:])))
					forward = append(forward, slip{mend.PlainProduct(match), codon, label.Parts[1].Len()})
				} else if match.Sure {
					p.TwoFrames[mend.PlainProduct(match)] = true
				}
			}
		}
	}
	p.Slip = commonestSlip(forward)
	p.Profiles = makeProfiles(sites)
	// The threshold is some nats above what one in 10,000 of the TGAs that end genes score.
	// The very highest are selenoproteins that the labels miss.
	const safety = 5 * mend.ScorePerNat
	scores := make([]uint8, len(others))
	for i, f := range others {
		scores[i] = p.Profiles.Score(&f)
	}
	slices.Sort(scores)
	p.LeastProfileScore = scores[len(scores)-1-len(scores)/10_000] + safety
	log.Printf("mend: %d selenocysteines, threshold %d; slippage %+v; %d names with two frames", len(sites), p.LeastProfileScore, p.Slip, len(p.TwoFrames))
}

// commonestSlip describes the kind of slip that most labels have.
func commonestSlip(slips []slip) mend.Slip {
	const slack = 90 // Bases beyond the lengths that were seen.
	kinds := map[slip][]int{}
	for _, s := range slips {
		kind := slip{product: s.product, codon: s.codon}
		kinds[kind] = append(kinds[kind], s.after)
	}
	best := slices.MaxFunc(slices.Collect(maps.Keys(kinds)), func(a, b slip) int {
		return cmp.Or(len(kinds[a])-len(kinds[b]), cmp.Compare(a.product, b.product), a.codon-b.codon)
	})
	return mend.Slip{Product: best.product, Codon: best.codon, Shortest: slices.Min(kinds[best]) - slack, Longest: slices.Max(kinds[best]) + slack}
}

// neutralScore puts log-odds into the range of a profile's scores.
const neutralScore = 5

// makeProfiles gathers sites into families, and counts a profile from each.
func makeProfiles(sites []flanks) *mend.Profiles {
	const (
		kinship     = 7 // Residues that a site shares with one of its family.
		pseudocount = 1.5
	)
	var families [][]flanks
	for _, site := range sites {
		family := slices.IndexFunc(families, func(family []flanks) bool {
			return slices.ContainsFunc(family, func(other flanks) bool {
				same := 0
				for place := range site {
					if site[place] == other[place] {
						same++
					}
				}
				return same >= kinship
			})
		})
		if family < 0 {
			family = len(families)
			families = append(families, nil)
		}
		if !slices.Contains(families[family], site) {
			families[family] = append(families[family], site)
		}
	}
	slices.SortStableFunc(families, func(a, b []flanks) int { return len(b) - len(a) })
	profiles := &mend.Profiles{}
	for k, family := range families[:min(len(families), mend.Families)] {
		for place := range profiles {
			var counts [32]float64
			for _, site := range family {
				counts[site[place]&31]++
			}
			for _, letter := range []byte("ACDEFGHIKLMNPQRSTVWY") {
				odds := (float64(20*counts[letter&31]) + pseudocount) / (float64(len(family)) + pseudocount)
				score := math.Round(float64(mend.ScorePerNat*portable.Log(odds))) + neutralScore
				profiles[place][letter&31][k] = uint8(min(max(score, 0), 15))
			}
		}
	}
	return profiles
}
