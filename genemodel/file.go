package genemodel

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/jsonfile"
)

const (
	formatName = "cistron-model"
	// formatVersion rises with any change that an earlier release would misread.
	// Read must go on taking every earlier version.
	formatVersion = 1
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type file struct {
	header
	Model
}

// Write saves m as JSON that Read takes.
func (m *Model) Write(w io.Writer) error {
	if err := m.Validate(); err != nil {
		return fmt.Errorf("cannot save the model: %w", err)
	}
	return jsonfile.Write(w, file{header{formatName, formatVersion}, *m})
}

// Read loads a model of any kind, and refuses one that is damaged or comes from
// a later release. Messages call the file name.
func Read(r io.Reader, name string) (*Model, error) {
	data, err := jsonfile.ReadAll(r, name)
	if err != nil {
		return nil, err
	}
	if isProdigalTraining(data) {
		return nil, fmt.Errorf("%s is a Prodigal training file, which cistron cannot use; make a model with 'cistron train'", name)
	}
	notModel := fmt.Errorf("%s is not a cistron model; make one with 'cistron train'", name)
	if !jsonfile.IsObject(data) {
		return nil, notModel
	}

	var f file
	err = jsonfile.Unmarshal(data, name, &f)
	// A later version may have other fields, so the header is judged first.
	if wellFormed := err == nil || json.Unmarshal(data, &f.header) == nil; wellFormed && f.Format != formatName {
		if bytes.Contains(data, []byte(`"emission"`)) {
			return nil, fmt.Errorf("%s is a general HMM and not a gene model; use it with 'cistron hmm'", name)
		}
		return nil, notModel
	}
	if f.Version > formatVersion {
		return nil, fmt.Errorf("%s has format version %d, and this release reads up to %d; install a newer cistron", name, f.Version, formatVersion)
	}
	if err == nil && f.Version < 1 {
		err = fmt.Errorf("%s: the format version is missing", name)
	}
	if err == nil {
		if err = f.Validate(); err == nil {
			return &f.Model, nil
		}
		err = fmt.Errorf("%s: %w", name, err)
	}
	return nil, fmt.Errorf("%w (the model is damaged: copy it or train it again)", err)
}

// isProdigalTraining reports whether a file opens as Prodigal's do: with a GC
// share as a raw double, and a genetic code as a raw int.
func isProdigalTraining(opening []byte) bool {
	if len(opening) < 12 {
		return false
	}
	gc := math.Float64frombits(binary.LittleEndian.Uint64(opening))
	_, err := gene.ParseCode(int(binary.LittleEndian.Uint32(opening[8:])))
	return gc > 0.01 && gc < 1 && err == nil
}
