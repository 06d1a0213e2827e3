package annotate

import (
	"context"
	"errors"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A segmenter decodes contigs with an 8-state or 12-state model. It is safe for
// concurrent use.
type segmenter struct{}

func newSegmenter(m *genemodel.Model) (*segmenter, error) { return &segmenter{}, m.Validate() }

// segments returns the coding regions, intergenic regions and gaps of c, which
// together cover every base, in the order of gene.Compare.
func (s *segmenter) segments(context.Context, *gene.Contig, int, int) ([]gene.Gene, error) {
	return nil, errors.ErrUnsupported
}
