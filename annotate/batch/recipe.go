package batch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/cistron-hmm/cistron/annotate/job"
)

// A recipe is a digest of everything but the input that a sample's results
// depend on. Files count by their content, so moving them changes nothing.
type recipes struct {
	common string   // Of the program and the batch's options.
	files  sync.Map // From a path to a function that returns its digest.
}

func newRecipes(ctx context.Context, j job.Job) (*recipes, error) {
	r := &recipes{}
	program, err := programFile()
	if err != nil {
		return nil, err
	}
	files, err := r.digests(ctx, append([]string{program, j.Mask}, j.Keep...)...)
	if err != nil {
		return nil, err
	}
	var model bytes.Buffer
	if j.Options.Model != nil {
		if err := j.Options.Model.Write(&model); err != nil {
			return nil, err
		}
	}
	options := j.Options
	options.Model, options.Threads, options.ChunkSize = nil, 0, 0
	r.common = digest(files, model.String(), options, j.Outputs, j.LocusTag, j.Families != nil)
	return r, nil
}

// programFile returns the running binary, which tells apart builds that a
// version number doesn't.
func programFile() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil // Right even after an upgrade has replaced the file.
	}
	return os.Executable()
}

// of returns the recipe of a sample.
func (r *recipes) of(ctx context.Context, s Sample) (string, error) {
	files, err := r.digests(ctx, s.Model, s.Mask)
	return digest(r.common, files, s.Code, s.Topology, s.LocusTag), err
}

// plan returns a digest that the shards of one batch agree on.
func (r *recipes) plan(samples []Sample) string {
	sum := sha256.New()
	for _, s := range samples {
		_, _ = fmt.Fprintln(sum, s.Name, s.Code, s.Topology, s.LocusTag) // A hash cannot fail.
	}
	return digest(r.common, sum.Sum(nil))
}

// digests reads each file once in a run, however many samples share it. An
// empty path has an empty digest.
func (r *recipes) digests(ctx context.Context, paths ...string) (sums []string, err error) {
	sums = make([]string, len(paths))
	for i, path := range paths {
		if path == "" {
			continue
		}
		read, _ := r.files.LoadOrStore(path, sync.OnceValues(func() (string, error) {
			if _, err := stampOf(path); err != nil { // Reading would drain a pipe.
				return "", err
			}
			return digestFile(ctx, path)
		}))
		if sums[i], err = read.(func() (string, error))(); err != nil {
			return nil, err
		}
	}
	return sums, nil
}
