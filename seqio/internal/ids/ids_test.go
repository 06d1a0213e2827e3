package ids

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestSetAndIndexAgreeWithAMap(t *testing.T) {
	var list []string
	set, index, want := NewSet(), NewIndex(func(i int) string { return list[i] }), map[string]int{}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300_000 {
		name := strconv.Itoa(rng.IntN(400_000))
		position, known := want[name]
		if found := index.Find(name); known && found != position || !known && found != -1 {
			t.Fatalf("%s is found at %d", name, found)
		}
		if !known {
			position = len(list)
			want[name] = position
		}
		if set.Add(set.Key(name)) == known || index.Add(name, len(list)) != position {
			t.Fatalf("adding %s went wrong", name)
		}
		if !known {
			list = append(list, name)
		}
	}
	slots := 0
	for _, sh := range set.shards {
		slots += len(sh.slots)
	}
	if perName := 8 * float64(slots) / float64(len(list)); perName > 12 {
		t.Errorf("the set takes %.1f bytes a name", perName)
	}
}
