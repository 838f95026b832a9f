package regress

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

// A featureSet is sorted indices into a census's features. As a string it can be a map's key.
type featureSet string

func setOf(ids []rune) featureSet {
	slices.Sort(ids)
	return featureSet(slices.Compact(ids))
}

// shared returns the features that both sets have.
func (s featureSet) shared(other featureSet) featureSet {
	var both []rune
	a, b := []rune(s), []rune(other)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			both, a, b = append(both, a[0]), a[1:], b[1:]
		}
	}
	return featureSet(both)
}

func (s featureSet) hasAll(other featureSet) bool {
	return len(s) >= len(other) && s.shared(other) == other
}

// sampleSize bounds the memory. It is more than there are built-in inputs.
const sampleSize = 1 << 14

// A census knows how many steady inputs have any set of features. A steady input is one on
// which nothing differs.
type census struct {
	features []plain.Feature
	ids      map[plain.Feature]rune

	steady int
	sample []featureSet
	random *rand.Rand

	// These are made from the sample when they are needed.
	having map[rune]*bitSet // the sample's inputs with a feature
	counts map[featureSet]float64
}

type bitSet [sampleSize / 64]uint64

func (c *census) setOf(features []plain.Feature) featureSet {
	if c.ids == nil {
		c.ids = map[plain.Feature]rune{}
	}
	ids := make([]rune, len(features))
	for i, f := range features {
		id, isKnown := c.ids[f]
		if !isKnown {
			id = rune(len(c.features))
			c.ids[f] = id
			c.features = append(c.features, f)
		}
		ids[i] = id
	}
	return setOf(ids)
}

// addSteady does reservoir sampling, and asks for the features only of an input that it keeps.
func (c *census) addSteady(features func() []plain.Feature) {
	if c.random == nil {
		c.random = rand.New(rand.NewPCG(1, 1))
	}
	c.steady++
	c.having = nil
	if len(c.sample) < sampleSize {
		c.sample = append(c.sample, c.setOf(features()))
	} else if i := c.random.IntN(c.steady); i < sampleSize {
		c.sample[i] = c.setOf(features())
	}
}

// steadyWith estimates the number of steady inputs that have all of the features.
func (c *census) steadyWith(features featureSet) float64 {
	if features == "" || c.steady == 0 {
		return float64(c.steady)
	}
	if c.having == nil {
		c.index()
	}
	count, isKnown := c.counts[features]
	if !isKnown {
		count = float64(c.sampledWith(features)) * float64(c.steady) / float64(len(c.sample))
		c.counts[features] = count
	}
	return count
}

func (c *census) index() {
	c.having, c.counts = map[rune]*bitSet{}, map[featureSet]float64{}
	for i, features := range c.sample {
		for _, id := range features {
			if c.having[id] == nil {
				c.having[id] = new(bitSet)
			}
			c.having[id][i/64] |= 1 << (i % 64)
		}
	}
}

func (c *census) sampledWith(features featureSet) (count int) {
	var sets []*bitSet
	for _, id := range features {
		if c.having[id] == nil {
			return 0
		}
		sets = append(sets, c.having[id])
	}
	for word := range (len(c.sample) + 63) / 64 {
		all := ^uint64(0)
		for i := len(sets) - 1; i >= 0 && all != 0; i-- { // the later features are the rarer
			all &= sets[i][word]
		}
		count += bits.OnesCount64(all)
	}
	return count
}
