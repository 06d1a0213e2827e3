package job

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/seqio"
)

// ReadModel reads a model file of any kind, compressed or not.
func ReadModel(path string) (*genemodel.Model, error) {
	text, err := seqio.OpenText(path)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	return genemodel.Read(text, path)
}
