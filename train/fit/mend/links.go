package mend

import (
	"log"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
	"github.com/cistron-hmm/cistron/internal/cds/network"
)

func plan(epochs int) network.Plan {
	return network.Plan{
		Loss: network.Logistic, Widths: []int32{network.Block, network.Block},
		Teachers: 3, Epochs: epochs, Batch: 128, Decay: 0.1, Jitter: 0.2,
	}
}

func addExample(examples *network.Examples, in *network.Input, isTrue bool, weight float32) {
	examples.Add(in)
	if isTrue {
		examples.Close(1, weight)
	} else {
		examples.Close(0, weight)
	}
}

// A verdict is what the labels say of a link.
type verdict int

const (
	untrue     verdict = iota
	unknown            // One piece is of a pseudogene, and the other has no label.
	pseudogene         // Both pieces are of one pseudogene.
	planted            // Both are of one gene that was damaged.
)

// judge takes a link in the group that begins with a given contig.
func (s *specimen) judge(first int, p mend.Proposal) verdict {
	labels, d := s.labels[first+p.Contig], s.damaged[first+p.Contig]
	upper, lower := d.source(p.Up), d.source(p.Down)
	holds := func(label *gene.Gene, piece gene.Span) bool { return 2*label.Overlap(piece) >= piece.Len() }
	broken, intact := false, false
	for _, label := range overlapping(labels, gene.Span{Left: min(upper.Left, lower.Left), Right: max(upper.Right, lower.Right)}, p.Strand) {
		up, down := holds(label, upper), holds(label, lower)
		switch {
		case label.Pseudo && up && down:
			return pseudogene
		case up && down && d.breaks(label):
			return planted
		case label.Pseudo || d.breaks(label):
			broken = broken || up || down
		default:
			intact = intact || up || down
		}
	}
	if broken && !intact {
		return unknown
	}
	return untrue
}

// marksPseudogenes reports whether a genome's labels say why its pseudogenes are such.
// Older labels call many of their pieces genes.
func (g *genome) marksPseudogenes() bool {
	return slices.ContainsFunc(slices.Concat(g.labels...), func(label gene.Gene) bool { return label.Pseudo })
}

// The networks for links learn from copies of genomes with planted damage, whose labels are
// surer than those of real pseudogenes.
var (
	finished = treatment{}
	// damagedWhole and damagedPieces teach the first networks, which must not depend on the
	// rate of errors. Their planted breaks weigh about as much as the real ones.
	damagedWhole  = treatment{indels: 1e-4, changes: 5e-4, weight: 0.15}
	damagedPieces = []treatment{
		{indels: 1e-4, changes: 5e-4, weight: 0.15, piece: 6000, bases: 1_000_000},
		{indels: 1e-4, changes: 5e-4, weight: 0.15, piece: 50_000, bases: 1_000_000},
	}
	// drafts teach the second network how the odds of a link rise with the rate of errors.
	drafts = []treatment{
		{indels: 1e-5, changes: 2e-5, weight: draftWeight},
		{indels: 3e-5, changes: 6e-5, weight: draftWeight},
		{indels: 8e-5, changes: 2e-4, weight: draftWeight},
	}
)

// draftWeight lets a link in a draft be made on less evidence. The threshold is high for the
// sake of finished genomes, whose labels often take the pieces of a broken gene for genes.
const draftWeight = 4

// fitLinks fits the networks for links, and the limits that go with them.
func fitLinks(p *mend.Params, all []*genome) error {
	genomes := slices.DeleteFunc(slices.Clone(all), func(g *genome) bool { return !g.marksPseudogenes() })
	clean, err := newSpecimens(all, finished)
	if err != nil {
		return err
	}
	labelled := slices.DeleteFunc(slices.Clone(clean), func(s specimen) bool { return !s.marksPseudogenes() })
	whole, err := newSpecimens(genomes, damagedWhole)
	if err != nil {
		return err
	}
	pieces, err := newSpecimens(genomes, damagedPieces...)
	if err != nil {
		return err
	}
	fitSurvey(p, slices.Concat(whole, pieces))
	setSeen(p, labelled, whole)

	unpolished, err := newSpecimens(genomes, drafts...)
	if err != nil {
		return err
	}
	// Finished genomes are the usual input, so they count twice.
	lessons := slices.Concat(labelled, labelled, unpolished, pieces)
	var without [folds]*network.Network
	for fold := range folds {
		without[fold] = fitNamedLink(p, slices.DeleteFunc(slices.Clone(lessons), func(s specimen) bool { return s.fold == fold }))
	}
	setLeastLogOdds(p, clean, without)
	p.NamedLink = fitNamedLink(p, lessons)
	return nil
}

// addLink adds a link on a specimen to the examples, unless the labels cannot judge it.
func (s *specimen) addLink(examples *network.Examples, link mend.Proposal, v verdict) {
	if v != unknown {
		addExample(examples, link.Input, v != untrue, [...]float32{untrue: 1, pseudogene: 1, planted: s.weight}[v])
	}
}

// fitSurvey fits the networks that see every link.
func fitSurvey(p *mend.Params, specimens []specimen) {
	each := func(visit func(s *specimen, link mend.Proposal, v verdict)) {
		for _, s := range specimens {
			params := s.withNames(p)
			for first, group := range s.groups() {
				mend.Proposals(params, group, func(link mend.Proposal) { visit(&s, link, s.judge(first, link)) })
			}
		}
	}
	var plain, fresh network.Examples
	each(func(s *specimen, link mend.Proposal, v verdict) { s.addLink(&plain, link, v) })
	p.Link, _ = network.Fit(&plain, plan(10))
	each(func(_ *specimen, link mend.Proposal, v verdict) {
		if link.Shifts && p.Link.Eval(link.Input) > mend.WorthTesting {
			addExample(&fresh, link.Input, v == planted, 1)
		}
	})
	p.Fresh, _ = network.Fit(&fresh, plan(30))
	log.Printf("mend: %d links, of which %d are tested as errors", plain.Len(), fresh.Len())
}

// fitNamedLink returns the network that has the last word.
func fitNamedLink(p *mend.Params, specimens []specimen) *network.Network {
	const worthNaming = -3 // Lower than in use, for more examples.
	var named network.Examples
	for _, s := range specimens {
		params := s.withNames(p)
		for first, group := range s.groups() {
			mend.Survey(params, group, 1).NamedProposals(worthNaming, func(link mend.Proposal) { s.addLink(&named, link, s.judge(first, link)) })
		}
	}
	net, _ := network.Fit(&named, plan(6))
	return net
}

// setSeen finds the share of planted indels that a survey counts. It rises with GC, where
// genes stand out more, so a line is fitted through the genomes by least squares.
func setSeen(p *mend.Params, finished, planted []specimen) {
	const least = 0.05
	p.Seen = slices.Repeat([]float32{1}, mend.Bands)
	var n, x, y, xx, xy float64
	for i, s := range planted {
		group := mend.Survey(s.withNames(p), s.called, 1)
		band := float64(group.Band())
		seen := (group.Rate() - mend.Survey(s.withNames(p), finished[i].called, 1).Rate()) / s.indels
		n++
		x += band
		y += seen
		xx += float64(band * band)
		xy += float64(band * seen)
	}
	slope := (float64(n*xy) - float64(x*y)) / (float64(n*xx) - float64(x*x))
	for band := range p.Seen {
		p.Seen[band] = float32(max(y/n+float64(slope*(float64(band)-x/n)), least))
	}
	log.Printf("mend: by band, a survey sees %.2f of indels", p.Seen)
}

// mostAdded is the share by which mending may add to the errors in finished genomes. Most
// of what it adds are genes that are truly broken, but labelled as one or two whole ones.
const mostAdded = 0.01

// setLeastLogOdds finds the lowest threshold, in eighths of a nat, that adds few enough errors
// to finished genomes. Each is judged by a network that was fitted without its fold.
func setLeastLogOdds(p *mend.Params, genomes []specimen, without [folds]*network.Network) {
	for p.LeastLogOdds = 0; p.LeastLogOdds < 5; p.LeastLogOdds += 0.125 {
		var o outcome
		for _, s := range genomes {
			params := s.withNames(p)
			params.NamedLink = without[s.fold]
			o.addJoins(params, s)
		}
		log.Printf("mend: at %.3f nats, %+v", p.LeastLogOdds, o)
		if float64(o.added) <= mostAdded*float64(o.errors) {
			return
		}
	}
}
