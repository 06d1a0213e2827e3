package job

import (
	"context"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/annotate/report"
	"github.com/cistron-hmm/cistron/seqio"
)

// Each output is formatted and written by a goroutine of its own, beside the
// annotator. Results reach them in batches, because handing over a single read
// would cost more than writing it. The limits bound the memory in between.
const (
	batchBases   = 1 << 18
	batchContigs = 1024
	queueLength  = 2
)

// A sink turns results into one output.
type sink struct {
	add    func(annotate.Result) error
	finish func(annotate.Summary) error
	queue  chan []annotate.Result
}

// outputs passes the results of a job to all its sinks.
type outputs struct {
	files []*seqio.Output
	sinks []sink

	batch []annotate.Result
	bases int // In batch.

	writers *errgroup.Group
	failed  context.Context   // Done once a sink has failed.
	summary *annotate.Summary // Set before the queues close, unless the job is given up.
	closed  bool
}

func createOutputs(j *Job) (*outputs, error) {
	o := &outputs{}
	o.writers, o.failed = errgroup.WithContext(context.Background())
	for _, output := range j.Outputs {
		s, err := o.createSink(j, output)
		if err != nil {
			o.discard()
			return nil, err
		}
		s.queue = make(chan []annotate.Result, queueLength)
		o.sinks = append(o.sinks, s)
		o.writers.Go(func() error { return o.drain(s) })
	}
	return o, nil
}

func (o *outputs) createSink(j *Job, output Output) (sink, error) {
	file, err := seqio.Create(output.Path)
	if err != nil {
		return sink{}, err
	}
	o.files = append(o.files, file)
	if output.Format == HTML {
		title := filepath.Base(j.Input)
		if j.Input == "-" {
			title = "standard input"
		}
		page := report.NewAnnotationPage(title)
		return sink{
			add:    func(r annotate.Result) error { page.Add(r); return nil },
			finish: func(summary annotate.Summary) error { return page.Write(file, summary) },
		}, nil
	}
	if output.Index {
		if err := file.AddIndex(output.format()); err != nil {
			return sink{}, err
		}
	}
	w, err := seqio.NewGeneWriter(file, seqio.WriterOptions{
		Format: output.format(), LocusTag: j.LocusTag, ForIndex: output.Index,
		Metagenome: j.Options.Mode == annotate.Meta, Code: j.fixedCode(),
	})
	return sink{
		add:    func(r annotate.Result) error { return w.Write(r.Contig, r.Genes) },
		finish: func(annotate.Summary) error { return w.Flush() },
	}, err
}

func (o *outputs) drain(s sink) error {
	for batch := range s.queue {
		for _, r := range batch {
			if err := s.add(r); err != nil {
				return err
			}
		}
	}
	if o.summary == nil {
		return nil
	}
	return s.finish(*o.summary)
}

func (o *outputs) add(r annotate.Result) error {
	o.batch = append(o.batch, r)
	if o.bases += r.Contig.Len(); o.bases < batchBases && len(o.batch) < batchContigs {
		return nil
	}
	return o.send()
}

func (o *outputs) send() error {
	for _, s := range o.sinks {
		select {
		case s.queue <- o.batch:
		case <-o.failed.Done():
		}
	}
	o.batch, o.bases = make([]annotate.Result, 0, len(o.batch)), 0
	return context.Cause(o.failed)
}

// finish has the sinks write all that is left.
func (o *outputs) finish(summary annotate.Summary) error {
	if err := o.send(); err != nil {
		return err
	}
	o.summary = &summary
	return o.stop()
}

func (o *outputs) stop() error {
	if !o.closed {
		o.closed = true
		for _, s := range o.sinks {
			close(s.queue)
		}
	}
	return o.writers.Wait()
}

// discard gives up the files that are not committed.
func (o *outputs) discard() {
	_ = o.stop() // An earlier error is being reported.
	for _, file := range o.files {
		file.Discard()
	}
}
