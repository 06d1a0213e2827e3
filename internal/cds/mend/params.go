package mend

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cistron-hmm/cistron/genemodel/builtin"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/arrays"
	"github.com/cistron-hmm/cistron/internal/cds/network"
	"github.com/cistron-hmm/cistron/internal/naming"
)

const version = "2"

// Bands is the number of built-in usages, each for a band of GC.
const Bands = 14

// BandGC returns the share of G and C in the middle of a band.
func BandGC(band int) float64 { return float64(24+4*band) / 100 }

func bandOf(gc, known int) int { return min(max((100*gc/max(known, 1)-22)/4, 0), Bands-1) }

// Params are the fitted parameters. They are safe for concurrent use.
type Params struct {
	Usages []Usage // By band.

	// The networks give the log-odds that a link is true, without and with names; that it
	// is a sequencing error; and that a gene in noisy DNA ends at a stop.
	Link, NamedLink, Fresh, Junction *network.Network
	// Seen is the share of indels whose links Fresh is sure of, by band.
	Seen []float32
	// LeastLogOdds is what a link needs to be made, if it has the least at stake.
	LeastLogOdds float32

	Profiles          *Profiles
	LeastProfileScore uint8
	Slip              Slip
	// TwoFrames has the names of genes that often work in two frames, as those of some
	// insertion sequences do.
	TwoFrames map[string]bool

	// Names stands in for the built-in signatures, if it is not nil.
	Names *naming.Signatures

	scorers, models sync.Map // Of the built-in usages, by usageKey.
}

func (p *Params) names() *naming.Signatures {
	if p.Names != nil {
		return p.Names
	}
	return naming.BuiltIn()
}

type usageKey struct {
	band int
	code gene.Code
	rate float32
}

// fromUsage returns what build makes of a built-in usage, and keeps it in a cache.
func fromUsage[T any](p *Params, cache *sync.Map, key usageKey, build func(*Usage) *T) *T {
	made, found := cache.Load(key)
	if !found {
		made, _ = cache.LoadOrStore(key, build(new(Tally).Estimate(&p.Usages[key.band], key.code)))
	}
	return made.(*T)
}

func (p *Params) scorer(band int, code gene.Code) *scorer {
	return fromUsage(p, &p.scorers, usageKey{band, code, 0}, newScorer)
}

// model returns that of a built-in usage, with the usual noise at one of a few rates.
func (p *Params) model(band int, code gene.Code, rate float32) *noisyModel {
	return fromUsage(p, &p.models, usageKey{band, code, rate}, func(u *Usage) *noisyModel {
		return newNoisyModel(newModel(u, code), usualNoise(rate))
	})
}

// BuiltIn returns the embedded parameters.
var BuiltIn = sync.OnceValue(func() *Params {
	p, err := Open(builtin.Mend)
	if err != nil {
		panic("mend: " + err.Error())
	}
	return p
})

const usageSize = hexamers + (1+leaderLength)*64

func (p *Params) networks() map[string]**network.Network {
	return map[string]**network.Network{"link": &p.Link, "named_link": &p.NamedLink, "fresh": &p.Fresh, "junction": &p.Junction}
}

// Open returns the parameters in a file, which they point into.
func Open(data string) (p *Params, err error) {
	f := arrays.Open(data)
	f.Expect("version", version)
	p = &Params{TwoFrames: map[string]bool{}}
	p.Usages = arrays.Cast[Usage](arrays.Get[float32](f, "usages", Bands, usageSize))
	p.Seen = arrays.Get[float32](f, "seen", Bands)
	limits := arrays.Get[float32](f, "limits", 2)
	slip := arrays.Get[int32](f, "slip", 3)
	profiles := arrays.Get[uint8](f, "profiles", 2*Flank, 32, Families)
	p.Slip.Product = f.Text("slip")
	for product := range strings.SplitSeq(f.Text("two_frames"), "\n") {
		p.TwoFrames[product] = true
	}
	for name, net := range p.networks() {
		if *net, err = network.Load(f, name); err != nil {
			return nil, err
		}
	}
	p.LeastLogOdds = limits[0]
	p.LeastProfileScore = uint8(limits[1])
	p.Slip.Codon, p.Slip.Shortest, p.Slip.Longest = int(slip[0]), int(slip[1]), int(slip[2])
	p.Profiles = &arrays.Cast[Profiles](profiles)[0]
	return p, nil
}

// Bytes returns the file of parameters that were fitted on data with the given digest.
func (p *Params) Bytes(digest string) []byte {
	var b arrays.Builder
	b.SetText("version", version)
	b.SetText("data", digest)
	b.SetText("slip", p.Slip.Product)
	b.SetText("two_frames", strings.Join(slices.Sorted(maps.Keys(p.TwoFrames)), "\n"))
	networks := p.networks()
	for _, name := range slices.Sorted(maps.Keys(networks)) {
		(*networks[name]).Save(&b, name)
	}
	arrays.Put(&b, "usages", arrays.Cast[float32](p.Usages), Bands, usageSize)
	arrays.Put(&b, "profiles", arrays.Cast[uint8]([]Profiles{*p.Profiles}), 2*Flank, 32, Families)
	arrays.Put(&b, "seen", p.Seen)
	arrays.Put(&b, "limits", []float32{p.LeastLogOdds, float32(p.LeastProfileScore)})
	arrays.Put(&b, "slip", []int32{int32(p.Slip.Codon), int32(p.Slip.Shortest), int32(p.Slip.Longest)})
	return b.Bytes()
}
