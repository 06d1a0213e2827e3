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

// GCBin returns the table nearest to a share of G and C.
func GCBin(gc float32) uint8 { return uint8(GCPosition(gc) + 0.5) }

// Tables are the counted part of the built-in parameters.
type Tables struct {
	// Typical is counted from all genes of each GC, and Weak from those with the least
	// codon bias, such as genes of phages or of recent arrival. By Typical, or a
	// native table, those look worse than noise.
	Typical, Weak [GCBins]CodingTable
	// Peptides has a table for each number of amino acids between a pair and a third.
	// The farther ones see the turn of a helix, and the alternation of a sheet.
	Peptides [4]PeptideTable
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

// A Scorer is the networks for each step.
type Scorer struct {
	// Sieve takes a first look at each frame, and Gene the last.
	Sieve, Gene network.Network
	Start       [Rounds]network.Network
	// Break tells two pieces of one gene from two genes.
	Break network.Network

	GeneCalibration, StartCalibration network.Calibration
}

func (s *Scorer) networks() []*network.Network {
	return []*network.Network{&s.Sieve, &s.Start[Alone], &s.Start[InContext], &s.Gene, &s.Break}
}

// Params are the parameters that are the same for every input.
type Params struct {
	*Tables
	Memory *Memory
	// Blind scores contigs too short to learn from, and Adapted all others.
	Blind, Adapted Scorer
}

// Scorer returns the networks that suit the set.
func (s *Set) Scorer() *Scorer {
	if s.Adapted {
		return &s.Params.Adapted
	}
	return &s.Params.Blind
}

// Write saves p in the form that ViewParams reads: the tables, the memory, and each
// scorer's calibrations and networks, all little-endian.
func (p *Params) Write(w io.Writer) error {
	parts := []any{p.Tables, p.Memory}
	for _, scorer := range []*Scorer{&p.Blind, &p.Adapted} {
		parts = append(parts, scorer.GeneCalibration, scorer.StartCalibration)
		for _, n := range scorer.networks() {
			parts = append(parts, n.Shape, n.Weights)
		}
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
	p := &Params{Tables: &view[Tables](&data, 1)[0], Memory: &view[Memory](&data, 1)[0]}
	for _, scorer := range []*Scorer{&p.Blind, &p.Adapted} {
		calibrations := view[network.Calibration](&data, 2)
		scorer.GeneCalibration, scorer.StartCalibration = calibrations[0], calibrations[1]
		for _, n := range scorer.networks() {
			n.Shape = view[network.Shape](&data, 1)[0]
			n.Weights = view[network.Row](&data, n.Rows())
		}
	}
	return p
}

// view takes count values off the front of data.
func view[T any](data *string, count int) []T {
	var value T
	size := count * int(unsafe.Sizeof(value))
	front := (*data)[:size]
	*data = (*data)[size:]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(front))), count)
}

//go:embed builtin.bin
var builtInData string

// BuiltIn returns the parameters that cmd/fit made. They must not be changed.
var BuiltIn = sync.OnceValue(func() *Params { return ViewParams(builtInData) })
