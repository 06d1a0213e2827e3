package genemodel

import "github.com/cistron-hmm/cistron/genemodel/gene"

// Native is what the genes model learns from one genome.
type Native struct {
	Code gene.Code `json:"code"`
}

// Validate reports the first thing that makes n unusable.
func (n *Native) Validate() error {
	_, err := gene.ParseCode(int(n.Code))
	return err
}

// Describe returns the main facts about n as rows of a name and a value.
func (n *Native) Describe() [][2]string { return nil }
