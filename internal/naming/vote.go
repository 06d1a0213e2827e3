package naming

// The vote is a naive Bayes classifier. A hit counts for the logarithm of how much likelier
// it is in a protein of its name than by chance. Nearly every look-up misses the cache, so
// the buckets of several blocks of words are fetched before any is read.

import (
	"math/bits"
	"sync"
)

// The weights were tuned on held-out genera, to give the most right names for a fixed share
// of shuffled proteins named.
const (
	// typicalWeight is that of a hit to a name of typical size, in a protein of typicalLength.
	typicalWeight = 213
	typicalLength = 300
	// sizeCost is the weight lost for each doubling of a name's words.
	sizeCost = 11

	// A hit is in step with an end of the protein if it lies as far from it as it does in its class.
	oneEndPenalty = 60
	noEndPenalty  = 80
	// shiftPenalty is for a hit that is out of step with the one before it.
	shiftPenalty = 16
	// To be in step is to be within a share of the class's length, and some residues more.
	tolerancePer256   = 18
	toleranceResidues = 6
)

// novelty is how much a hit counts, in sixteenths, by its distance from the one before.
// Words that overlap share letters, and most do so at multiples of three.
var novelty = [Span]int32{0, 7, 12, 9, 14, 14, 13, 16, 16, 15, 16, 16, 16, 16, 16, 16}

const (
	// rounds share out the blocks of a protein, so that each round samples all its domains.
	rounds = 3
	// ample evidence for a name that has no rival ends the vote after a round.
	ample = 60 * Bit
	// chance is the evidence that some name has in almost any protein.
	chance = 12 * Bit
	// manyRepeats of words that hit show that a protein is made of repeats.
	manyRepeats = 8
)

// unrivalled reports whether the best score leaves the second far behind.
func unrivalled(best, second int32) bool { return second-chance <= best/3 }

// A clue is what the table says of a word that hit.
type clue struct {
	Class
	place uint16
	word  int32 // The residue at which it begins.
}

// A tally is the evidence for one name so far.
type tally struct {
	name                 uint16
	length               uint16 // Of the class of the weightiest hit.
	offset, weight       int32  // Of that hit.
	score, directScore   int32
	lastWord, lastOffset int32
}

// A batch is a block of words whose buckets are being fetched.
type batch struct {
	first, count int
	hashes       [Block]uint32
}

// A vote is the working memory for one protein.
type vote struct {
	*Signatures
	protein     []byte
	wordsRead   int
	hitWeight   int32   // Less in a longer protein, which has more hits by chance.
	tallies     []tally // The first is empty.
	tallyOfName [1 << 16]uint16
	// seen has the last hit for each fingerprint, with its stamp. A word counts once,
	// since the repeats in a protein of low complexity are no further evidence.
	seen    [1 << fingerprintBits]uint64
	repeats int
	stamp   uint32

	batches [8]batch
	hits    [Block]hit
	clues   [Block]clue
}

var votes = sync.Pool{New: func() any { return new(vote) }}

func startVote(s *Signatures, protein []byte) *vote {
	v := votes.Get().(*vote)
	v.Signatures = s
	v.protein = protein
	v.wordsRead = 0
	v.repeats = 0
	v.hitWeight = typicalWeight - Log2(len(protein)) + Log2(typicalLength)
	v.tallies = append(v.tallies[:0], tally{})
	v.stamp++
	if v.stamp == 0 {
		clear(v.seen[:])
		v.stamp++
	}
	return v
}

func (v *vote) release() {
	for i := range v.tallies {
		v.tallyOfName[v.tallies[i].name] = 0
	}
	v.protein = nil
	votes.Put(v)
}

// Log2 returns the logarithm of n in the unit Bit, to within a sixth of a bit.
func Log2(n int) int32 {
	whole := bits.Len(uint(n)|1) - 1
	return int32((whole-1)*Bit + n*Bit>>whole)
}

// run returns the best tally, and the score of the next. Of equals, the first to be hit wins.
func (v *vote) run(mayStop bool) (best tally, second int32) {
	for round := range rounds {
		// The first round leaves out the start of the protein, which is the least conserved.
		for first := (round + 1) % rounds * Block; first+Span <= len(v.protein); {
			fetched := 0
			for ; fetched < len(v.batches) && first+Span <= len(v.protein); first += rounds * Block {
				v.fetch(&v.batches[fetched], first)
				fetched++
			}
			for i := range fetched {
				v.count(&v.batches[i])
			}
		}
		best, second = v.leader()
		if mayStop && best.score >= ample && unrivalled(best.score, second) {
			break
		}
	}
	return best, second
}

func (v *vote) leader() (best tally, second int32) {
	var first int
	var most int32
	for i := range v.tallies {
		score := v.tallies[i].score
		second = max(second, min(most, score))
		if score > most {
			first = i
			most = score
		}
	}
	return v.tallies[first], second
}

// Prefetch has the processor begin to load what a match of a short protein will read. The
// vote itself can hide the wait only in a long one.
func (s *Signatures) Prefetch(protein []byte) {
	var hashes [Block]uint32
	for first := 0; first+Span <= len(protein); first += Block {
		prefetchBuckets(s.Table, hashes[:HashWords(&hashes, protein[first:])])
	}
}

// fetch hashes a block of words, and has the processor begin to load their buckets.
func (v *vote) fetch(b *batch, first int) {
	b.first = first
	b.count = HashWords(&b.hashes, v.protein[first:])
	v.wordsRead += b.count
	prefetchBuckets(v.Table, b.hashes[:b.count])
}

// count adds the hits of a batch to the tallies.
func (v *vote) count(b *batch) {
	table := v.Table
	// The classes are read in a loop of their own, in which cache misses overlap.
	fresh := 0
	for _, h := range v.hits[:table.search(&v.hits, b.hashes[:b.count])] {
		index, fingerprint := table.locate(b.hashes[h.word])
		mark := uint64(v.stamp)<<32 | uint64(index)
		if v.seen[fingerprint] == mark {
			v.repeats++
			continue
		}
		// Among repeats, two words with one fingerprint would evict each other, and count each time.
		if v.repeats >= manyRepeats && uint32(v.seen[fingerprint]>>32) == v.stamp {
			continue
		}
		v.seen[fingerprint] = mark
		bucket, slot := &table[index], h.slot()
		v.clues[fresh] = clue{v.Classes[bucket.classes[slot]], bucket.tags[slot] >> fingerprintBits, int32(b.first) + int32(h.word)}
		fresh++
	}
	v.add(v.clues[:fresh])
}

// add weighs clues, and puts them in the tallies.
func (v *vote) add(clues []clue) {
	residues := int32(len(v.protein))
	for i := range clues {
		c := &clues[i]
		if c.Name == 0 {
			continue // A free slot.
		}
		length := int32(c.Length)
		offset := int32((2*uint32(c.place)+1)*uint32(length)/(2*Places)) - Span/2 - c.word
		tolerance := length*tolerancePer256>>8 + toleranceResidues
		fromStart, fromEnd := abs(offset), abs(offset+residues-length)
		weight := v.hitWeight - int32(c.Size)*sizeCost>>4
		weight -= above(max(fromStart, fromEnd), tolerance) & oneEndPenalty
		weight -= above(min(fromStart, fromEnd), tolerance) & (noEndPenalty - oneEndPenalty)

		index := v.tallyOfName[c.Name]
		if index == 0 {
			v.tallyOfName[c.Name] = uint16(len(v.tallies))
			// A name with many words is also the name of many proteins.
			prior := int32(c.Size) / 2
			gain := max(weight, 0)
			v.tallies = append(v.tallies, tally{c.Name, c.Length, offset, weight, prior + gain, gain & int32(c.Direct), c.word, offset})
			continue
		}
		t := &v.tallies[index]
		weight -= above(abs(offset-t.lastOffset), tolerance) & shiftPenalty
		if weight >= t.weight {
			t.length = c.Length
			t.offset = offset
			t.weight = weight
		}
		gain := max(weight, 0) * novelty[min(abs(c.word-t.lastWord), Span-1)] >> 4
		t.score += gain
		t.directScore += gain & int32(c.Direct)
		t.lastWord = c.word
		t.lastOffset = offset
	}
}

func abs(x int32) int32 { return max(x, -x) }

// above returns all ones if x exceeds limit, and otherwise zero.
func above(x, limit int32) int32 { return (limit - x) >> 31 }
