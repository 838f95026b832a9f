package judge

import (
	"math/rand/v2"
	"testing"
)

func TestATextSetEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hashes := make([]uint64, 50_000)
	for i := range hashes {
		hashes[i] = random.Uint64()
	}
	var set textSet
	want := map[uint64]role{}
	for range 200_000 {
		hash, as := hashes[random.IntN(len(hashes))], role(1)<<random.IntN(3)
		if got := set.add(hash, as); got != want[hash] {
			t.Fatalf("%x had the roles %b, want %b", hash, got, want[hash])
		}
		want[hash] |= as
	}
}
