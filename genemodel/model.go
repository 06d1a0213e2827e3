// Package genemodel says what a gene model is: its states, its parameters and
// the file that holds them.
package genemodel

// A Kind names a family of models.
type Kind string

// The kinds of model.
const (
	Genes       Kind = "genes"
	EightState  Kind = "8-state"
	TwelveState Kind = "12-state"
)

// A Model is a trained model of any Kind. Exactly one of its parts is set.
type Model struct {
	Kind   Kind
	Native *Native // For Genes.
}
