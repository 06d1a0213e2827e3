package ids

import "hash/maphash"

// An Index finds names in a list that its owner keeps. It takes a third of the
// memory of a map, and none of it needs scanning by the garbage collector.
type Index struct {
	name  func(int) string
	seed  maphash.Seed
	slots []entry
	used  int
}

type entry struct {
	hash uint32
	next uint32 // The position plus one, so that zero is a free slot.
}

// NewIndex returns an empty Index, given the name at each position of the list.
func NewIndex(name func(position int) string) *Index {
	return &Index{name: name, seed: maphash.MakeSeed(), slots: make([]entry, 16)}
}

// Find returns the position of name, or -1.
func (x *Index) Find(name string) int {
	slot, _ := x.probe(name)
	return int(slot.next) - 1
}

// Add records that name is at position, and returns that. If name is there
// already, Add returns its earlier position instead.
func (x *Index) Add(name string, position int) int {
	if 4*x.used >= 3*len(x.slots) {
		x.grow()
	}
	slot, hash := x.probe(name)
	if slot.next == 0 {
		*slot = entry{hash, uint32(position + 1)}
		x.used++
	}
	return int(slot.next) - 1
}

func (x *Index) probe(name string) (*entry, uint32) {
	hash := uint32(maphash.String(x.seed, name))
	for at := hash; ; at++ {
		slot := &x.slots[at&uint32(len(x.slots)-1)]
		if slot.next == 0 || slot.hash == hash && x.name(int(slot.next)-1) == name {
			return slot, hash
		}
	}
}

func (x *Index) grow() {
	grown := make([]entry, 2*len(x.slots))
	mask := uint32(len(grown) - 1)
	for _, e := range x.slots {
		if e.next == 0 {
			continue
		}
		at := e.hash
		for grown[at&mask].next != 0 {
			at++
		}
		grown[at&mask] = e
	}
	x.slots = grown
}
