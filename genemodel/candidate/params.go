package candidate

import (
	_ "embed" // For the built-in parameters.
	"encoding/binary"
	"io"
	"sync"
	"unsafe"

	"github.com/cistron-hmm/cistron/genemodel/network"
)

// GCBins is the number of built-in coding tables.
const GCBins = 16

// GCPosition places a share of G and C among the tables, which are four points
// of GC apart from 18% on.
func GCPosition(gc float32) float32 { return min(max(float32(gc*25)-4.5, 0), GCBins-1) }

func gcBin(gc float32) uint8 { return uint8(GCPosition(gc) + 0.5) }

// Tables are the counted part of the built-in parameters.
type Tables struct {
	Coding [GCBins]CodingTable
	// Peptides holds the log-odds of an amino acid given the two before it, five
	// bits each.
	Peptides [1 << 15]int16
	// Affinity is how much more often a codon follows another than their
	// frequencies predict: in frame in genes, and in all six frames. It shapes the
	// prior of a native table.
	Affinity [2][64 * 64]float32
}

// A Round is one weighing of the candidates.
type Round int

// Candidates are first weighed Alone, then InContext of a decoding.
const (
	Alone Round = iota
	InContext
	Rounds
)

// A Scorer is the networks for each round.
type Scorer struct {
	Start, Gene [Rounds]network.Network
}

// Params are the parameters that are the same for every input.
type Params struct {
	*Tables
	// Blind scores contigs too short to learn from, and Adapted all others.
	Blind, Adapted Scorer
	// Break tells two pieces of one gene from two genes.
	Break network.Network
}

// Scorer returns the networks that suit the set.
func (s *Set) Scorer() *Scorer {
	if s.Adapted() {
		return &s.Params.Adapted
	}
	return &s.Params.Blind
}

func (p *Params) networks() []*network.Network {
	all := []*network.Network{&p.Break}
	for _, scorer := range []*Scorer{&p.Blind, &p.Adapted} {
		for round := range Rounds {
			all = append(all, &scorer.Start[round], &scorer.Gene[round])
		}
	}
	return all
}

// Write saves p in the form that ViewParams reads: the tables, then each
// network's shape and weights, all little-endian.
func (p *Params) Write(w io.Writer) error {
	parts := []any{p.Tables}
	for _, n := range p.networks() {
		parts = append(parts, n.Shape, int32(len(n.Weights)), n.Weights)
	}
	for _, part := range parts {
		if err := binary.Write(w, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return nil
}

// ViewParams returns the parameters that Write saved in data, which it trusts.
// They point into data, so a run touches only the pages that it needs.
func ViewParams(data string) *Params {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		panic("candidate: the built-in parameters need a little-endian processor")
	}
	p := &Params{Tables: &view[Tables](&data, 1)[0]}
	for _, n := range p.networks() {
		n.Shape = view[network.Shape](&data, 1)[0]
		n.Weights = view[network.Row](&data, int(view[int32](&data, 1)[0]))
	}
	return p
}

// view takes count values off the front of data.
func view[T any](data *string, count int) []T {
	var value T
	size := count * int(unsafe.Sizeof(value))
	front := (*data)[:size]
	*data = (*data)[size:]
	if count == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(front))), count)
}

//go:embed builtin.bin
var builtInData string

// BuiltIn returns the parameters that cmd/fit made. They must not be changed.
var BuiltIn = sync.OnceValue(func() *Params { return ViewParams(builtInData) })
