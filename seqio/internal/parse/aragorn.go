package parse

import (
	"strconv"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// isAragornCount recognises the line, such as "3 genes found", that follows
// each header in the output of aragorn -w.
func isAragornCount(fields [][]byte) bool {
	return len(fields) >= 3 && isNumber(fields[0]) && hasPrefix(fields[1], "gene") && is(fields[2], "found")
}

// aragornLine reads a row such as "1 tRNA-Ala c[120,195] 34 (tgc)".
func (c *collector) aragornLine(line []byte) error {
	if c.Region == nil {
		return c.s.Errorf("this is ARAGORN's list of RNA genes; it can be a mask, but holds no protein-coding genes")
	}
	if line[0] == '>' {
		c.sequence(line[1:])
		return nil
	}
	ends, ok := after(line, "[")
	if !ok || c.current < 0 {
		return nil
	}
	ends, _ = cut(ends, ']')
	from, to := cut(ends, ',')
	left, err := strconv.ParseInt(string(from), 10, 32) // Below 1 if the gene runs off the contig.
	right, ok := number(to)
	if err != nil || !ok {
		return c.s.Errorf("%.60q has no range like [120,195]; give the output of aragorn -w", line)
	}
	c.Region(c.current, gene.Span{Left: max(0, int(left)-1), Right: right}, false)
	return nil
}
