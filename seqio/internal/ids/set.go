// Package ids holds millions of sequence names in little memory.
package ids

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// A Set remembers names by 72-bit hashes, in 9 to 12 bytes each. The chance
// that any two of 100 million names share a hash is one in a million.
//
// Eight bits choose a shard, and the rest are stored in it by linear probing.
// Shards grow one at a time and by about a quarter, so growth needs no spare memory
// to speak of.
type Set struct {
	seeds  [2]maphash.Seed
	shards [256]shard
}

type shard struct {
	slots []uint64 // Zero is a free slot.
	used  int
}

// NewSet returns an empty Set.
func NewSet() *Set { return &Set{seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}} }

// A Key stands for a name in one Set.
type Key struct {
	hash  uint64
	shard uint8
}

// Key returns the Key of name.
func (s *Set) Key(name string) Key {
	return Key{max(1, maphash.String(s.seeds[0], name)), uint8(maphash.String(s.seeds[1], name))}
}

// KeyOf returns the Key of something that the caller has hashed, which has only
// those 64 bits. A Set that takes no other Keys needs no NewSet.
func KeyOf(hash uint64) Key { return Key{max(1, hash), uint8(hash >> 16)} }

// Touch loads the slots of the keys into the cache. Loads that no branch waits
// for overlap, so this makes a run of Adds to a large Set much faster. The
// result only keeps the compiler from dropping them.
//
//go:noinline
func (s *Set) Touch(keys []Key) (sum uint64) {
	for _, key := range keys {
		if slots := s.shards[key.shard].slots; len(slots) > 0 {
			at := home(key.hash, len(slots))
			sum += slots[at] + slots[min(at+8, len(slots)-1)]
		}
	}
	return sum
}

// Add puts key in the Set, and reports whether it is new.
func (s *Set) Add(key Key) bool {
	sh := &s.shards[key.shard]
	if 20*sh.used >= 17*len(sh.slots) {
		grown := slices.Grow([]uint64(nil), len(sh.slots)+max(16, len(sh.slots)/5))
		grown = grown[:cap(grown)] // The allocator rounds up.
		for _, hash := range sh.slots {
			if hash != 0 {
				*find(grown, hash) = hash
			}
		}
		sh.slots = grown
	}
	slot := find(sh.slots, key.hash)
	if *slot != 0 {
		return false
	}
	*slot = key.hash
	sh.used++
	return true
}

// Has reports whether key is in the Set.
func (s *Set) Has(key Key) bool {
	slots := s.shards[key.shard].slots
	return len(slots) > 0 && *find(slots, key.hash) != 0
}

// home rises with the hash, so that growth reads and writes memory in order.
func home(hash uint64, slots int) int {
	at, _ := bits.Mul64(hash, uint64(slots))
	return int(at)
}

// find returns the slot that holds hash, or else the free one that would.
func find(slots []uint64, hash uint64) *uint64 {
	for at := home(hash, len(slots)); ; at++ {
		if at == len(slots) {
			at = 0
		}
		if slots[at] == 0 || slots[at] == hash {
			return &slots[at]
		}
	}
}
