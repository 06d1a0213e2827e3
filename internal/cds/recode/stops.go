// Package recode detects stop codons that an organism reads as amino acids: TGA in the
// genetic codes 4 and 25, and TAG in code 15.
//
// The evidence is how the strong ORFs of a scan under code 11 end. Along a gene, a reassigned
// codon comes at some rate and coding goes on after it, while a real stop ends the coding.
// Decay and sequencing errors also leave stops inside genes, but they leave TAA too, which is
// never reassigned and so serves as the control. The code is a hidden state along each piece,
// with a prior from the pieces of like composition.
package recode

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
	"github.com/cistron-hmm/cistron/internal/cds/coding"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
	"github.com/cistron-hmm/cistron/internal/cds/piece"
)

// A reading is a hypothesis about the stop codons.
type reading uint8

const (
	standard reading = iota
	senseTGA
	senseTAG
	readings
)

var stopReadings = [256]reading{piece.TGA: senseTGA, piece.TAG: senseTAG}

func readingOf(code gene.Code) reading {
	switch ends := &piece.CodeOf(code).Ends; {
	case ends[piece.TGA] == 0:
		return senseTGA
	case ends[piece.TAG] == 0:
		return senseTAG
	}
	return standard
}

// logOdds holds the evidence for each reading against the standard one, as a coding score.
type logOdds [readings]int

func (l *logOdds) add(other logOdds) {
	for i := range l {
		l[i] += other[i]
	}
}

func (l *logOdds) best() (best reading) {
	for r := range readings {
		if l[r] > l[best] {
			best = r
		}
	}
	return best
}

// A site is the end of a strong ORF.
type site struct {
	region int32
	end    int32  // On its own strand.
	at     int32  // On strand 0.
	hash   uint32 // Tells copies of one site.
	codons int16  // That the ORF passed without a stop, beyond the fewest that it must have.
	onward int16  // Log-odds that coding goes on past the stop.
	// withoutTGG is the log-odds that TGA has taken the place of TGG, the other codon for tryptophan.
	withoutTGG int16
	strand     uint8
	stop       byte
}

// goesOn reports whether coding plainly goes on past the site.
func (s *site) goesOn() bool { return s.onward >= 4*coding.Nat }

// Stops are the sites of a scanned list.
type Stops struct {
	regions []orf.Region
	threads int
	sites   []site
	firsts  []int32 // Of each region's sites.
}

// Observe looks at the ORFs of a list that has been scanned under code 11.
func Observe(list *orf.List, tables *coding.Tables) *Stops {
	s := &Stops{regions: list.Regions, threads: list.Threads, firsts: make([]int32, len(list.Regions)+1)}
	s.sites = orf.GatherChunks(list, func(sites []site, r *orf.Region, o *orf.ORF) []site {
		// The other frames over a gene also look like coding on both sides of their stops.
		if !o.Dominates(2 * coding.Nat) {
			return sites
		}
		const most = 200 // Some proteins lack an amino acid altogether, however long they are.
		codons := r.Codons[o.Strand]
		found := site{
			region: int32(r.Index), end: o.End, at: r.Stop(o), hash: orf.EndHash(codons, o.End),
			codons: int16(min(max(o.End-o.Start-orf.MinGene, 0)/3, most)), strand: o.Strand, stop: codons[o.End],
		}
		if r.Len() < 50_000 { // A longer piece has stops enough to show.
			found.withoutTGG = withoutTGG(codons[max(o.Start, o.End-450):o.End])
		}
		if found.stop < piece.Unknown {
			found.onward = int16(min(onward(codons[o.End:], &tables.Typical[o.GCBin()]), o.Best[orf.BuiltIn]))
		}
		return append(sites, found)
	}, sortSites)
	for _, site := range s.sites {
		s.firsts[site.region+1]++
	}
	for i := range s.regions {
		s.firsts[i+1] += s.firsts[i]
		sortSites(s.of(i)) // The order of the list depends on its chunks. Those are sorted, so this is quick.
	}
	return s
}

func sortSites(sites []site) {
	slices.SortFunc(sites, func(a, b site) int { return 2*int(a.at-b.at) + int(a.strand) - int(b.strand) })
}

func (s *Stops) of(region int) []site { return s.sites[s.firsts[region]:s.firsts[region+1]] }

func withoutTGG(codons []byte) int16 {
	// The rates for each codon in genes of low GC, under code 11 and where TGA is read.
	const usual, recoded, logRatio = 0.008, 0.0035, -0.83
	count := 0
	for at := 0; at < len(codons); at += 3 {
		if codons[at] == piece.TGG {
			count++
		}
	}
	return int16(float32(float32(len(codons)/3)*((usual-recoded)*coding.Nat)) + float32(float32(min(count, 3))*(logRatio*coding.Nat)))
}

// onward returns the log-odds that coding goes on through the stop that the codons begin
// with. If not, the frame is most likely dead, or else another gene starts in it.
func onward(codons []byte, table *coding.Table) int32 {
	const nat, window, bound = coding.Nat, 60, 7 * coding.Nat
	code, stop := piece.CodeOf(gene.Bacterial), codons[0]
	sum, untilStart, previous := int32(0), int32(bound), stop
	for n := 0; n < window && sum > -bound; n++ {
		codon := codons[3+3*n]
		if code.Ends[codon] == 1 && codon != stop {
			if codon < piece.Unknown {
				sum -= 2 * nat // A gene seldom ends so soon.
			}
			break
		}
		sum += int32(table.At(previous, codon))
		previous = codon
		if code.Starts[codon] == piece.Usual {
			ifNew := sum + 3*nat
			if codon == piece.ATG && n < 6 || n == 0 { // Just where the next gene of an operon would start.
				ifNew -= 7 * nat / 2
			}
			untilStart = min(untilStart, ifNew)
		}
	}
	return max(min(sum, untilStart), -bound)
}

// rates are how often, for each codon of a gene, it meets TGA or TAG.
type rates struct {
	ending [readings]float32 // As its end, under code 11.
	decay  float32           // Inside it all the same.
}

// Round figures for the rates of a gene's end, of a reassigned codon that a scan can see,
// and of decay in a sound genome.
const endRate, senseRate, soundDecay = 1.0 / 300, 1.0 / 220, 1.0 / 20_000

// decayOf returns the rate of TAA inside the genes of the sites, near usual unless they show otherwise.
func decayOf(sites []site, usual float32) float32 {
	const weight, seen = 10_000, 0.5 // In codons; and the share of such stops that is plain to see.
	inside, codons := 0, 0
	for i := range sites {
		codons += int(sites[i].codons)
		if sites[i].stop == piece.TAA && sites[i].goesOn() {
			inside++
		}
	}
	return max((float32(float32(inside)/seen)+float32(weight*usual))/float32(codons+weight), soundDecay)
}

func (s *Stops) rates(region int, usualDecay float32) rates {
	r := &s.regions[region]
	gc := min(r.GC(0, r.Size), 0.75)
	return rates{
		ending: [readings]float32{senseTGA: endRate * max(float32(1.2*gc)-0.2, 0.1), senseTAG: endRate * 0.2},
		// The more G there is, the more often a change makes these two in place of TAA.
		decay: decayOf(s.of(region), usualDecay) * max(gc/(1-gc), 1),
	}
}

// weigh returns what a site says.
func (r *rates) weigh(s *site) (l logOdds) {
	unmet := -int(float32(s.codons) * (senseRate * coding.Nat))
	l[senseTGA], l[senseTAG] = unmet+int(s.withoutTGG), unmet
	if x := stopReadings[s.stop]; x != standard {
		const mistaken = 0.1 // Even a reassigned codon ends some of what passes for a gene.
		odds := float32(portable.Exp(float64(s.onward) / coding.Nat))
		ifSense := float32(senseRate*odds) + float32(mistaken*r.ending[x])
		l[x] += int(coding.LogOdds(ifSense / (r.ending[x] + float32(r.decay*odds))))
	}
	return l
}

// weigh appends what each site of a region says. Copies of a site speak for a reading once.
func (s *Stops) weigh(dst []logOdds, region int, usualDecay float32) (each []logOdds, sum logOdds) {
	sites := s.of(region)
	if len(sites) == 0 {
		return dst, sum
	}
	rates := s.rates(region, usualDecay)
	dst = slices.Grow(dst, len(sites))
	var seen map[uint32]bool
	for i := range sites {
		l := rates.weigh(&sites[i])
		if best := l.best(); best != standard && len(sites) > 1 {
			if seen[sites[i].hash] {
				l[best] = 0
			} else if seen == nil {
				seen = map[uint32]bool{}
			}
			seen[sites[i].hash] = true
		}
		dst = append(dst, l)
		sum.add(l)
	}
	return dst, sum
}

// through returns the run of codons that a site lies in when its stop is read through.
func (s *Stops) through(site *site) (from, to int32) {
	codons, ends := s.regions[site.region].Codons[site.strand], &piece.CodeOf(gene.Bacterial).Ends
	passes := func(at int32) bool { return ends[codons[at]] == 0 || codons[at] == site.stop }
	const farthest = 30_000 // Keeps the work linear in DNA that has no other stop.
	from, to = site.end, site.end
	for passes(from-3) && site.end-from < farthest {
		from -= 3
	}
	for passes(to) && to-site.end < farthest {
		to += 3
	}
	return from, to
}
