package batch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cistron-hmm/cistron/annotate/job"
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/seqio"
)

// lookUp returns a sample's outcome if its results are current, and otherwise
// Pending with the size of its input. Errors are left for annotate to report.
func (r *run) lookUp(ctx context.Context, s Sample) (Outcome, int64) {
	stamp, err := stampOf(s.Path)
	pending := Outcome{Status: Pending}
	if err != nil {
		return pending, 0
	}
	old := r.store.load(s.Name)
	if recipe, err := r.recipes.of(ctx, s); err != nil || recipe != old.Recipe || stamp.Size != old.Stamp.Size || !r.store.holds(s.Name, old) {
		return pending, stamp.Size
	}
	if stamp != old.Stamp { // Perhaps only touched, copied or moved.
		if input, err := digestFile(ctx, s.Path); err != nil || input != old.Input {
			return pending, stamp.Size
		}
		old.Stamp = stamp
		_ = r.store.save(s.Name, old, r.work) // It only spares the next run that reading.
	}
	return Outcome{Status: OK, Reused: true, Totals: old.Totals}, 0
}

// annotate replaces the results of a sample. The old ones go first, so that a
// failure leaves nothing outdated and a kill no mixture of old and new. But
// they stay if a file that they came from can't be read: it may be a mistyped
// path or an unmounted disk, and they may be all that is left.
func (r *run) annotate(ctx context.Context, s Sample, threads int) (_ Totals, err error) {
	// A genome that trips a bug would otherwise end every attempt at the batch.
	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("internal error: %v; please report it, with the output of 'cistron annotate' on %s", bug, s.Path)
		}
	}()
	made := record{Common: r.recipes.common}
	if made.Stamp, err = stampOf(s.Path); err != nil {
		return Totals{}, err
	}
	if made.Input, err = digestFile(ctx, s.Path); err != nil {
		return Totals{}, err
	}
	if made.Recipe, err = r.recipes.of(ctx, s); err != nil {
		return Totals{}, err
	}
	j, err := r.jobFor(s, threads)
	if err != nil {
		return Totals{}, err
	}
	for _, path := range j.Paths() {
		made.Outputs = append(made.Outputs, output{Extension: strings.TrimPrefix(filepath.Base(path), s.Name)})
	}
	if err := r.clear(s.Name, made.Outputs); err != nil {
		return Totals{}, err
	}
	summary, err := job.Run(ctx, j)
	if err != nil {
		return Totals{}, err
	}
	made.Totals = totalsOf(summary)
	return made.Totals, r.store.add(s.Name, made, r.work)
}

// jobFor returns the job that writes a sample's results to the work folder.
func (r *run) jobFor(s Sample, threads int) (j job.Job, err error) {
	j = r.Job
	j.Input, j.Options.Threads = s.Path, threads
	if warn := j.Warn; warn != nil {
		j.Warn = func(message string) { warn(s.Name + ": " + message) }
	}
	if s.Code != 0 {
		j.Options.Code = s.Code
	}
	if s.Topology != "" {
		j.Options.Circular, j.Options.Linear = s.Topology == Circular, s.Topology == Linear
	}
	if s.Mask != "" {
		j.Mask = s.Mask
	}
	if s.LocusTag != "" {
		j.LocusTag = s.LocusTag
	}
	if s.Model != "" {
		if j.Options.Model, err = job.ReadModel(s.Model); err != nil {
			return j, err
		}
	}
	j = withOutputs(j, filepath.Join(r.work, s.Name))
	return j, j.Check()
}

// withOutputs puts stem before the extensions of a batch's job. A model that
// finds segments has no proteins or genes to write.
func withOutputs(j job.Job, stem string) job.Job {
	segments := j.Options.Model != nil && j.Options.Model.Kind != genemodel.Genes
	extensions := j.Outputs
	j.Outputs = nil
	for _, o := range extensions {
		if !segments || o.Format != seqio.OutputProteins && o.Format != seqio.OutputNucleotides {
			o.Path = stem + o.Path
			j.Outputs = append(j.Outputs, o)
		}
	}
	return j
}

// clear deletes a sample's old results, and whatever has the name of a new one.
// Where the output folder also holds inputs, it deletes only what a batch
// wrote: beside genome.fna, a genome.gff3 is probably its trusted annotation.
func (r *run) clear(name string, planned []output) error {
	old := r.store.load(name).Outputs
	var paths []string
	for i, o := range slices.Concat(old, planned) {
		path := r.store.result(name, o.Extension)
		if _, err := os.Lstat(path); err != nil || slices.Contains(paths, path) {
			continue
		}
		if inputs := r.inputsHere(); inputs[strings.ToLower(name+o.Extension)] {
			return fmt.Errorf("the results would replace %s, which is an input; choose another output folder", path)
		} else if i >= len(old) && len(inputs) > 0 {
			return fmt.Errorf("%s lies among the inputs and is not from a batch; move it, or choose another output folder", path)
		}
		paths = append(paths, path)
	}
	for _, path := range slices.Backward(paths) { // The genes go first, as they come last.
		if err := remove(path); err != nil {
			return fmt.Errorf("%w; move it out of the way", err)
		}
	}
	return remove(r.store.state("samples", name))
}

// findInputsHere judges other shards' inputs by their paths alone, since looking
// each one up in every shard would swamp a cluster's file server.
func (r *run) findInputsHere() map[string]bool {
	here := map[string]bool{}
	dir, _ := os.Stat(r.Dir)
	cwd, _ := os.Getwd()
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(cwd, path)
	}
	for _, s := range r.Samples {
		if filepath.Dir(absolute(s.Path)) == absolute(r.Dir) {
			here[strings.ToLower(filepath.Base(s.Path))] = true
		}
	}
	follow := func(paths ...string) {
		for _, path := range paths {
			if target, err := filepath.EvalSymlinks(path); err == nil && path != "" {
				if parent, err := os.Stat(filepath.Dir(target)); err == nil && os.SameFile(parent, dir) {
					here[strings.ToLower(filepath.Base(target))] = true
				}
			}
		}
	}
	follow(r.Job.Mask)
	for _, s := range r.samples {
		follow(s.Path, s.Mask)
	}
	return here
}
