package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/annotate/family"
	"github.com/cistron-hmm/cistron/annotate/job"
	"github.com/cistron-hmm/cistron/seqio"
)

// annotateFlags are the options that annotate and batch share: all but the
// names of the input and the outputs.
type annotateFlags struct {
	options               annotate.Options
	model, mask, profiles string // Paths.
	format                seqio.OutputFormat
	locusTag              string
	index                 bool
}

func (f *annotateFlags) add(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	addChoiceFlag(cmd, &f.format, "format", "write the genes in FORMAT",
		seqio.OutputGFF3, seqio.OutputGTF, seqio.OutputBED, seqio.OutputGenBank, seqio.OutputTable)
	flags.StringVar(&f.locusTag, "locus-tag", "", "name the genes `PREFIX`_00001, ... (default: SEQID_1, ...)")
	flags.BoolVar(&f.index, "index", false, "add a tabix index (.tbi) to compressed gff3, gtf or bed")
	flags.BoolVar(&o.Noncoding, "noncoding", false, "add rows for intergenic regions and gaps")
	addFileFlag(cmd, &f.profiles, "profiles", "name each gene by its best family in FILE, a HMMER3 library")

	addFileFlag(cmd, &f.model, "model", "apply the model in FILE, from 'cistron train', without adapting")
	addChoiceFlag(cmd, &o.Mode, "mode", "override the detected MODE, one genome or a mixture", annotate.Single, annotate.Meta)
	addCodeFlag(cmd, &o.Code)
	flags.BoolVar(&o.Circular, "circular", false, "treat every contig as a circle")
	flags.BoolVar(&o.Closed, "closed", false, "call no genes that run off a contig or into a gap")
	addFileFlag(cmd, &f.mask, "mask", "keep genes out of the regions in FILE, as BED or GFF")
	addCountFlag(cmd, &o.MinLength, "min-length", "drop genes shorter than N bases")
	flags.Var(&flagValue{name: "P", parse: func(text string) (err error) {
		if o.MinProbability, err = strconv.ParseFloat(text, 64); err != nil || !(o.MinProbability >= 0 && o.MinProbability <= 1) {
			return errors.New("give a number from 0 to 1, such as 0.9")
		}
		return nil
	}}, "min-probability", "drop genes whose probability is below P")

	addThreadsFlag(cmd, &o.Threads)
	addCountFlag(cmd, &o.ChunkSize, "chunk-size", "decode N bases at a time; changes only the speed")
}

// job loads the files that the flags name, and returns a job that lacks only
// its input and outputs.
func (f *annotateFlags) job() (j job.Job, err error) {
	if f.model != "" && f.options.Mode == annotate.Meta {
		return j, usagef("a model describes one organism, so --model cannot go with --mode meta; leave out one")
	}
	j = job.Job{Options: f.options, Mask: f.mask, LocusTag: f.locusTag, Keep: []string{f.model, f.profiles}}
	if f.model != "" {
		j.Options.Model, err = job.ReadModel(f.model)
	}
	if f.profiles != "" && err == nil {
		j.Families, err = family.Load(f.profiles)
	}
	return j, err
}
