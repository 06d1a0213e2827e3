package compare

import (
	"cmp"
	"strings"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// labelKeys are the attributes that can name a gene or its product.
var labelKeys = [...]string{"gene", "locus_tag", "Name", "product", "Parent", "gene_id"}

// labels holds the name and product of each gene. Blocks of text spare
// millions of genes a pointer and an allocation each.
type labels struct{ blocks []*labelBlock }

const labelsPerBlock = 1024

type labelBlock struct {
	text strings.Builder
	ends []uint32 // Zero, then where each gene's name ends and where its product does.
}

func (l *labels) add(g *gene.Gene) {
	if n := len(l.blocks); n == 0 || len(l.blocks[n-1].ends) > 2*labelsPerBlock {
		l.blocks = append(l.blocks, &labelBlock{ends: make([]uint32, 1, 1+2*labelsPerBlock)})
		if n > 0 {
			l.blocks[n].text.Grow(l.blocks[n-1].text.Len() * 17 / 16)
		}
	}
	var values [len(labelKeys)]string
	for _, a := range g.Attributes {
		for i, key := range labelKeys {
			if a.Key == key {
				values[i] = a.Value
			}
		}
	}
	const most = 1000 // Bytes of one text.
	block := l.blocks[len(l.blocks)-1]
	for _, text := range [...]string{cmp.Or(values[0], values[1], values[2], g.ID, values[4], values[5]), values[3]} {
		if len(text) > most {
			text = strings.ToValidUTF8(text[:most], "")
		}
		block.text.WriteString(text)
		block.ends = append(block.ends, uint32(block.text.Len()))
	}
}

// of returns empty strings if no labels were kept.
func (l *labels) of(number int32) (name, product string) {
	if len(l.blocks) == 0 {
		return "", ""
	}
	block := l.blocks[number/labelsPerBlock]
	text, ends := block.text.String(), block.ends[2*(number%labelsPerBlock):]
	return text[ends[0]:ends[1]], text[ends[1]:ends[2]]
}
