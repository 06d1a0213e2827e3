package batch

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
)

// SummaryFile is the name of the table of samples in the output folder.
const SummaryFile = "summary.tsv"

const summaryHeader = "sample\tstatus\tsize\tgc\tcode\tgenes\tcoding_density\terror\n"

// A Status says how far a sample has come.
type Status string

// The statuses in a summary.
const (
	Pending Status = "pending" // Its run or shard has not finished.
	OK      Status = "ok"
	Failed  Status = "failed"
	// Outdated is a sample that only an earlier command named, with other options
	// or another program.
	Outdated Status = "outdated"
)

// Totals are the figures of an annotated sample.
type Totals struct {
	Bases  int
	GC     float64 // Share of the known bases.
	Code   gene.Code
	Genes  int
	Coding int // Bases within genes.
}

func totalsOf(s annotate.Summary) Totals { return Totals{s.Bases, s.GC, s.Code(), s.Genes, s.Coding} }

// An Outcome is what became of a sample.
type Outcome struct {
	Status Status
	Reused bool   // An earlier run's results still hold.
	Totals Totals // If the Status is OK.
	Err    error  // If it is Failed.
}

// writeRow leaves errors to the caller's buffer.
func writeRow(w io.Writer, name string, o Outcome) {
	figures, reason := "\t\t\t\t", ""
	if t := o.Totals; o.Status == OK || o.Status == Outdated {
		figures = fmt.Sprintf("%d\t%.4f\t%s\t%d\t%.4f", t.Bases, t.GC, codeCell(t.Code), t.Genes, float64(t.Coding)/float64(max(t.Bases, 1)))
	} else if o.Err != nil {
		reason = o.Err.Error()
	}
	_, _ = fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", seqio.Cell(name, '\t'), o.Status, figures, seqio.Cell(reason, '\t'))
}

// earlierRows returns the rows of the samples that the batch does not name, but
// whose results are in the folder: labs add genomes as they are sequenced.
func (r *run) earlierRows() ([]byte, error) {
	names, err := r.store.names()
	if err != nil || len(names) == 0 {
		return nil, err
	}
	named := make(map[string]bool, len(r.Samples))
	for _, s := range r.Samples {
		named[s.Name] = true
	}
	names = slices.DeleteFunc(names, func(name string) bool { return named[name] })
	slices.Sort(names)
	var rows bytes.Buffer
	for _, name := range names {
		if old := r.store.load(name); r.store.holds(name, old) {
			status := Outdated
			if old.Common == r.recipes.common {
				status = OK
			}
			writeRow(&rows, name, Outcome{Status: status, Totals: old.Totals})
		}
	}
	return rows.Bytes(), nil
}

// publish brings the summary up to date with this run's outcomes.
//
// Each shard saves its own rows and then merges all shards' rows. Two may do so
// at once, and the one that read first may rename last; so each reads the rows
// again afterwards and, if any have changed, repeats. That needs no lock.
func (r *run) publish() error {
	summary := filepath.Join(r.store.dir, SummaryFile)
	ownRows := func(w io.Writer) {
		for i, s := range r.samples {
			writeRow(w, s.Name, r.outcomes[i])
		}
	}
	if r.Shard.Count == 1 {
		return r.replace(summary, summaryHeader, ownRows, r.earlier)
	}
	if err := r.replace(r.store.shardFile(r.Shard, "rows"), r.plan+"\n", ownRows, nil); err != nil {
		return err
	}
	var merged [][]byte
	for {
		parts, err := r.readParts()
		if err != nil || slices.EqualFunc(parts, merged, bytes.Equal) {
			return err
		}
		if err := r.replace(summary, summaryHeader, func(w io.Writer) { merge(w, r.Samples, parts) }, r.earlier); err != nil {
			return err
		}
		merged = parts
	}
}

// readParts returns each shard's rows, or nil for a shard that has yet to run
// with the same samples, options and program.
func (r *run) readParts() ([][]byte, error) {
	parts := make([][]byte, r.Shard.Count)
	for i := range parts {
		data, err := os.ReadFile(r.store.shardFile(Shard{i + 1, len(parts)}, "rows"))
		// Over NFS, a file that is replaced while it is read goes stale. Its
		// shard is then about to merge too.
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ESTALE) {
			return nil, err
		}
		if rows, ok := bytes.CutPrefix(data, []byte(r.plan+"\n")); ok && err == nil {
			parts[i] = rows
		}
	}
	return parts, nil
}

// merge undoes Shard.Select.
func merge(w io.Writer, samples []Sample, parts [][]byte) {
	parts = slices.Clone(parts)
	for i, s := range samples {
		part := &parts[i%len(parts)]
		if end := bytes.IndexByte(*part, '\n') + 1; end > 0 {
			_, _ = w.Write((*part)[:end])
			*part = (*part)[end:]
		} else {
			writeRow(w, s.Name, Outcome{Status: Pending})
		}
	}
}

// replace writes a file in the work folder, and moves it to path if it is whole.
func (r *run) replace(path, head string, rows func(io.Writer), tail []byte) error {
	file, err := os.Create(filepath.Join(r.work, SummaryFile))
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(file, 64<<10)
	_, _ = buffer.WriteString(head) // Flush reports the first error.
	rows(buffer)
	_, _ = buffer.Write(tail)
	if err := errors.Join(buffer.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
