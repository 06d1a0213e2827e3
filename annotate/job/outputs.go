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
	add    func(r annotate.Result, last bool) error
	finish func(annotate.Summary) error
	queue  chan delivery
}

// A delivery is some results, and whether they are the last.
type delivery struct {
	results []annotate.Result
	last    bool
}

// outputs passes the results of a job to all its sinks.
type outputs struct {
	job   *Job
	files []*seqio.Output
	sinks []sink // Nil until the first batch.

	submission *submission // Nil if there is none to check.

	batch []annotate.Result
	bases int // In batch.

	writers *errgroup.Group
	failed  context.Context   // Done once a sink has failed.
	summary *annotate.Summary // Set before the queues close, unless the job is given up.
	closed  bool
}

func createOutputs(j *Job) (*outputs, error) {
	o := &outputs{job: j, submission: newSubmission(j)}
	o.writers, o.failed = errgroup.WithContext(context.Background())
	for _, output := range j.Outputs {
		if err := o.createFile(output); err != nil {
			o.discard()
			return nil, err
		}
	}
	return o, nil
}

func (o *outputs) createFile(output Output) error {
	create := seqio.Create
	if output.InPlace {
		create = seqio.CreateInPlace
	}
	file, err := create(output.Path)
	if err != nil {
		return err
	}
	o.files = append(o.files, file)
	if output.Index {
		return file.AddIndex(output.format())
	}
	return nil
}

// start sets the sinks going. It waits for the first results, since only then has
// the job read the files that its headers and names depend on.
func (o *outputs) start() error {
	j := o.job
	options := seqio.WriterOptions{
		LocusTag: j.LocusTag, Taken: j.keptNames(), Header: j.header(), Organism: j.Organism, Strain: j.Strain,
		EmbedFASTA: j.EmbedFASTA, CDSOnly: j.Options.CDSOnly, Metagenome: j.Options.Mode == annotate.Meta,
	}
	for i, output := range j.Outputs {
		options.Format, options.ForIndex = output.format(), output.Index
		s, err := newSink(o.files[i], j.Input, options)
		if err != nil {
			return err
		}
		s.queue = make(chan delivery, queueLength)
		o.sinks = append(o.sinks, s)
		o.writers.Go(func() error { return o.drain(s) })
	}
	return nil
}

func newSink(file *seqio.Output, input string, options seqio.WriterOptions) (sink, error) {
	if options.Format == HTML {
		title := filepath.Base(input)
		if input == "-" {
			title = "standard input"
		}
		page := report.NewAnnotationPage(title)
		page.Namer = seqio.Namer{LocusTag: options.LocusTag, Taken: options.Taken}
		return sink{
			add:    func(r annotate.Result, _ bool) error { page.Add(r); return nil },
			finish: func(summary annotate.Summary) error { return page.Write(file, summary) },
		}, nil
	}
	w, err := seqio.NewGeneWriter(file, options)
	return sink{
		add: func(r annotate.Result, last bool) error {
			return w.WriteRecord(seqio.Record{Contig: r.Contig, Genes: r.Genes, Candidates: r.Candidates, Code: r.Code, Last: last})
		},
		finish: func(annotate.Summary) error { return w.Flush() },
	}, err
}

func (o *outputs) drain(s sink) error {
	for batch := range s.queue {
		for i, r := range batch.results {
			if err := s.add(r, batch.last && i == len(batch.results)-1); err != nil {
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
	if o.job.Observe != nil {
		o.job.Observe(r)
	}
	if o.submission != nil {
		o.submission.check(r.Contig)
	}
	// A full batch waits for one more result, so that the last is known as such.
	if o.bases >= batchBases || len(o.batch) >= batchContigs {
		if err := o.send(false); err != nil {
			return err
		}
	}
	o.batch = append(o.batch, r)
	o.bases += r.Contig.Len()
	return nil
}

func (o *outputs) send(last bool) error {
	if o.sinks == nil {
		if err := o.start(); err != nil {
			return err
		}
	}
	for _, s := range o.sinks {
		select {
		case s.queue <- delivery{o.batch, last}:
		case <-o.failed.Done():
		}
	}
	o.batch = make([]annotate.Result, 0, len(o.batch))
	o.bases = 0
	return context.Cause(o.failed)
}

// finish has the sinks write all that is left.
func (o *outputs) finish(summary annotate.Summary) error {
	if err := o.send(true); err != nil {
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
