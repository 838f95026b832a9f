package regress

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

// A featureSet holds the ids of some features in order, one rune each. It is a string so that it can be a
// map's key.
type featureSet string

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

// sampleSize is the most inputs that a sample keeps, which bounds its memory. All the built-in inputs fit.
const sampleSize = 1 << 14

// A sample is a random selection of the unaffected inputs, which are those on which no answer differs. It
// can estimate how many unaffected inputs have any set of features.
type sample struct {
	features []plain.Feature
	ids      map[plain.Feature]rune

	total  int
	kept   []featureSet
	random *rand.Rand

	// These two are caches, which are filled on demand and emptied when an input is added.
	having map[rune]*bitSet // for each feature, the kept inputs that have it
	counts map[featureSet]float64
}

type bitSet [sampleSize / 64]uint64

func (s *sample) setOf(features []plain.Feature) featureSet {
	if s.ids == nil {
		s.ids = map[plain.Feature]rune{}
	}
	ids := make([]rune, len(features))
	for i, f := range features {
		id, isKnown := s.ids[f]
		if !isKnown {
			id = rune(len(s.features))
			s.ids[f] = id
			s.features = append(s.features, f)
		}
		ids[i] = id
	}
	slices.Sort(ids)
	return featureSet(slices.Compact(ids))
}

// add does reservoir sampling, and works out the features only of an input that it keeps.
func (s *sample) add(in Input, isValid bool) {
	features := func() featureSet { return s.setOf(append(in.features(), verdictFeature(isValid))) }
	if s.random == nil {
		s.random = rand.New(rand.NewPCG(1, 1))
	}
	s.total++
	s.having = nil
	if len(s.kept) < sampleSize {
		s.kept = append(s.kept, features())
	} else if i := s.random.IntN(s.total); i < sampleSize {
		s.kept[i] = features()
	}
}

// countWith estimates the number of unaffected inputs that have all of the features.
func (s *sample) countWith(features featureSet) float64 {
	if features == "" || s.total == 0 {
		return float64(s.total)
	}
	if s.having == nil {
		s.index()
	}
	count, isKnown := s.counts[features]
	if !isKnown {
		count = float64(s.keptWith(features)) * float64(s.total) / float64(len(s.kept))
		s.counts[features] = count
	}
	return count
}

func (s *sample) index() {
	s.having, s.counts = map[rune]*bitSet{}, map[featureSet]float64{}
	for i, features := range s.kept {
		for _, id := range features {
			if s.having[id] == nil {
				s.having[id] = new(bitSet)
			}
			s.having[id][i/64] |= 1 << (i % 64)
		}
	}
}

func (s *sample) keptWith(features featureSet) (count int) {
	var sets []*bitSet
	for _, id := range features {
		if s.having[id] == nil {
			return 0
		}
		sets = append(sets, s.having[id])
	}
	for word := range (len(s.kept) + 63) / 64 {
		all := ^uint64(0)
		for i := len(sets) - 1; i >= 0 && all != 0; i-- { // a later id is a rarer feature, so it ends the loop sooner
			all &= sets[i][word]
		}
		count += bits.OnesCount64(all)
	}
	return count
}
