package compare

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
)

// An Annotation is one file of a comparison.
type Annotation struct {
	Path   string
	Name   string // The file's name, or its path where another file has that name.
	Format string
	Codes  []gene.Code // The genetic codes that the file states.
	// Calls counts its genes and coding segments, and Segments the latter.
	Calls, Segments int

	calls  callSet
	labels labels
}

// A draft is an annotation whose calls are still on the file's own sequences.
type draft struct {
	*Annotation
	file     *seqio.Annotation
	unsorted []call
	wrapped  []wrappedGene
	ranOff   []int32 // The calls that are incomplete only in being open at an end.
	warnings []string

	homes []int  // For each of the file's sequences, its place in the comparison's.
	names []bool // For each of the comparison's sequences, whether the file has it.
}

// A wrappedGene may cross the origin, and waits for another file to give the
// length of its sequence.
type wrappedGene struct {
	gene.Gene
	sequence, number int32
}

// readAll reports the first file's error, whichever fails first.
func readAll(ctx context.Context, paths []string, options Options) ([]*draft, error) {
	drafts, failures := make([]*draft, len(paths)), make([]error, len(paths))
	var readers errgroup.Group
	readers.SetLimit(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)))
	for i, path := range paths {
		drafts[i] = &draft{Annotation: &Annotation{Path: path, Name: shortName(path, paths)}}
		readers.Go(func() error {
			failures[i] = drafts[i].read(ctx, options.Labels)
			return failures[i]
		})
	}
	if readers.Wait() != nil {
		return nil, cmp.Or(failures...)
	}
	return drafts, nil
}

func shortName(path string, paths []string) string {
	name := filepath.Base(path)
	if path == "-" {
		return "stdin"
	} else if slices.ContainsFunc(paths, func(other string) bool { return other != path && filepath.Base(other) == name }) {
		return path
	}
	return name
}

func (d *draft) read(ctx context.Context, withLabels bool) (err error) {
	keys := []string{"partial"}
	if withLabels {
		keys = append(keys, labelKeys[:]...)
	}
	warn := func(message string) { d.warnings = append(d.warnings, message) }
	d.file, err = seqio.ScanAnnotation(d.Path, warn, func(sequence int, g *gene.Gene) error {
		if len(d.unsorted) > math.MaxInt32/2 {
			return fmt.Errorf("%s has over a billion genes; compare it in parts", d.Name)
		}
		if d.add(int32(sequence), g); withLabels {
			d.labels.add(g)
		}
		return ctx.Err()
	}, keys...)
	if err != nil {
		return err
	}
	if d.Calls == 0 {
		return fmt.Errorf("%s holds no genes (CDS features) or coding segments; check that it is the right file, and that the program which wrote it finished", d.file.Name)
	}
	d.Format = d.file.Format
	for _, s := range d.file.Sequences {
		if s.Code != 0 && !slices.Contains(d.Codes, s.Code) {
			d.Codes = append(d.Codes, s.Code)
		}
	}
	slices.Sort(d.Codes)
	// A curator marks a gene partial to doubt it; a finder only to say that the
	// contig ends. In a metagenome most genes are such, and they can be judged.
	if isFinderFormat(d.Format) {
		for _, i := range d.ranOff {
			d.unsorted[i].role = whole
		}
	}
	return nil
}

func (d *draft) add(sequence int32, g *gene.Gene) {
	number := int32(d.Calls)
	d.Calls++
	if g.Kind == gene.CodingRegion {
		d.Segments++
	}
	if g.Right <= g.Left || g.Parts != nil && g.Left == 0 {
		d.wrapped = append(d.wrapped, wrappedGene{*g, sequence, number})
		return
	}
	d.unsorted = appendCalls(d.unsorted, g, sequence, number)
	if last := len(d.unsorted) - 1; g.Parts == nil && d.unsorted[last].role == incomplete {
		if slices.ContainsFunc(g.Attributes, isFinderMark) {
			d.unsorted[last].role = whole
		} else {
			d.ranOff = append(d.ranOff, int32(last))
		}
	}
}

// isFinderMark recognises Prodigal's and GeneMark's partial=10, 01 and 11.
func isFinderMark(a gene.Attribute) bool {
	return a.Key == "partial" && len(a.Value) == 2 && strings.Trim(a.Value, "01") == ""
}

func isFinderFormat(format string) bool {
	return strings.HasPrefix(format, "GeneMark") || strings.HasPrefix(format, "Prodigal") || format == glimmerFormat
}

const glimmerFormat = "Glimmer3"

// settle moves the calls onto the comparison's sequences, whose lengths
// complete the genes at their ends, and sorts them.
func (d *draft) settle(sequences []seqio.Sequence) {
	for _, w := range d.wrapped {
		length := sequences[d.homes[w.sequence]].Length
		if w.Right <= w.Left && length <= w.Left {
			length = w.Left + 3 - w.Right%3 // The shortest that gives whole codons.
		}
		if d.Format != "GFF" { // There, two rows are a joined gene wherever they lie.
			seqio.Unwrap(&w.Gene, length)
		}
		d.unsorted = appendCalls(d.unsorted, &w.Gene, w.sequence, w.number)
	}
	for i := range d.unsorted {
		c := &d.unsorted[i]
		home := d.homes[c.sequence]
		length := cmp.Or(d.file.Sequences[c.sequence].Length, sequences[home].Length)
		switch c.sequence = int32(home); {
		case length == 0 || c.Right <= length:
		case c.Left >= length && c.role != whole: // A piece beyond the origin.
			c.Span = gene.Span{Left: c.Left - length, Right: c.Right - length}
		case d.Format == glimmerFormat && c.Right-length <= 3 && !sequences[home].Circular: // It adds a codon to a gene that runs off.
			c.Right -= 3
		}
	}
	d.calls = newCallSet(d.unsorted, len(sequences))
	d.names = make([]bool, len(sequences))
	for _, home := range d.homes {
		d.names[home] = true
	}
}
