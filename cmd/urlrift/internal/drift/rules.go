package drift

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A rule puts the drift of some kinds in one group, where the input has a trait.
type rule struct {
	trait trait
	kinds []kind
}

// A census counts traits over a whole baseline, so that rules can be drawn from it.
type census struct {
	steady       int           // inputs that have not drifted
	steadyTraits map[trait]int // of those
	drifted      map[kind]*sample
	random       *rand.Rand
}

// sampleSize bounds the memory. A trait that a hundredth of a kind has still shows.
const sampleSize = 1000

// A sample is the traits of some of the inputs with one kind of drift.
type sample struct {
	inputs []traits
	of     int // the number of all such inputs
}

func newCensus() *census {
	return &census{steadyTraits: map[trait]int{}, drifted: map[kind]*sample{}, random: rand.New(rand.NewPCG(1, 1))}
}

func (c *census) addSteady(list traits) {
	c.steady++
	for _, t := range list {
		c.steadyTraits[t]++
	}
}

// addDrifted does reservoir sampling.
func (c *census) addDrifted(k kind, list traits) {
	s := c.drifted[k]
	if s == nil {
		s = new(sample)
		c.drifted[k] = s
	}
	s.of++
	if len(s.inputs) < sampleSize {
		s.inputs = append(s.inputs, list)
	} else if i := c.random.IntN(s.of); i < sampleSize {
		s.inputs[i] = list
	}
}

// An ungrouped is the part of a sample that no rule has taken yet.
type ungrouped struct {
	kind   kind
	inputs []traits
	weight float64 // how many inputs each stands for
	counts map[trait]int
}

func (u *ungrouped) count() {
	u.counts = map[trait]int{}
	for _, list := range u.inputs {
		for _, t := range list {
			u.counts[t]++
		}
	}
}

// rules takes the trait that best tells drifted inputs from steady ones, sets its
// inputs aside, and goes on until no trait tells them apart.
func (c *census) rules() (list []rule) {
	var rest []*ungrouped
	for _, k := range slices.Sorted(maps.Keys(c.drifted)) {
		s := c.drifted[k]
		u := &ungrouped{kind: k, inputs: slices.Clone(s.inputs), weight: float64(s.of) / float64(len(s.inputs))}
		u.count()
		rest = append(rest, u)
	}
	for {
		best, ok := c.bestRule(rest)
		if !ok {
			return list
		}
		list = append(list, best)
		for _, u := range rest {
			u.inputs = slices.DeleteFunc(u.inputs, func(list traits) bool { return best.takes(u.kind, list) })
			u.count()
		}
	}
}

func (r rule) takes(k kind, list traits) bool {
	return slices.Contains(r.kinds, k) && slices.Contains(list, r.trait)
}

func (c *census) bestRule(rest []*ungrouped) (best rule, ok bool) {
	candidates := map[trait]bool{}
	for _, u := range rest {
		for t := range u.counts {
			candidates[t] = true
		}
	}
	bestScore := 0.0
	for _, t := range slices.SortedFunc(maps.Keys(candidates), compareTraits) {
		if r, score := c.weigh(t, rest); score > bestScore {
			best, bestScore = r, score
		}
	}
	return best, bestScore > 0
}

// compareTraits settles a tie: a trait that says where comes first.
func compareTraits(a, b trait) int {
	return cmp.Or(strings.Compare(b.where, a.where), strings.Compare(a.String(), b.String()))
}

const (
	// A trait goes with a kind of drift if it is this many times as frequent there as
	// in steady inputs. Otherwise an input that has it drifts for another reason.
	minEnrichment = 3
	// A trait must cover this share of some kind, or a change that affects thirty
	// characters would give thirty groups.
	minShareOfKind = 1.0 / 3
	// Of the inputs with a trait, this share must have drifted.
	minPrecision = 0.05
	// A cause is preferred to a character, since it comes with an explanation.
	causeBonus = 1.2
)

// weigh returns the rule for a trait, and a score that grows with the inputs that
// it takes and falls with the steady inputs that have the trait too.
func (c *census) weigh(t trait, rest []*ungrouped) (r rule, score float64) {
	r.trait = t
	steady := float64(c.steadyTraits[t])
	shareOfSteady := (steady + 1) / float64(c.steady+1)
	taken, largestShare := 0.0, 0.0
	for _, u := range rest {
		share := float64(u.counts[t]) / float64(max(len(u.inputs), 1))
		if share >= minEnrichment*shareOfSteady {
			r.kinds = append(r.kinds, u.kind)
			taken += float64(u.counts[t]) * u.weight
			largestShare = max(largestShare, share)
		}
	}
	precision := taken / (taken + steady + 1)
	if largestShare < minShareOfKind || precision < minPrecision {
		return r, 0
	}
	score = taken * precision
	if t.cause != "" {
		score *= causeBonus
	}
	return r, score
}
