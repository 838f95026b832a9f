package drift

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// A rule puts the drift of some kinds in one group, where the input has a trait.
type rule struct {
	trait traitID
	kinds []kind
}

// An ungrouped is the part of a sample that no rule has taken yet.
type ungrouped struct {
	kind   kind
	inputs [][]traitID
	weight float64 // how many inputs each stands for
	counts map[traitID]int
}

func (u *ungrouped) count() {
	u.counts = map[traitID]int{}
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
			u.inputs = slices.DeleteFunc(u.inputs, func(list []traitID) bool { return best.takes(u.kind, list) })
			u.count()
		}
	}
}

func (r rule) takes(k kind, list []traitID) bool {
	return slices.Contains(r.kinds, k) && slices.Contains(list, r.trait)
}

func (c *census) bestRule(rest []*ungrouped) (best rule, ok bool) {
	candidates := map[traitID]bool{}
	for _, u := range rest {
		for t := range u.counts {
			candidates[t] = true
		}
	}
	bestScore := 0.0
	for _, t := range slices.SortedFunc(maps.Keys(candidates), c.compareTraits) {
		if r, score := c.weigh(t, rest); score > bestScore {
			best, bestScore = r, score
		}
	}
	return best, bestScore > 0
}

// compareTraits settles a tie: a trait that says where comes first.
func (c *census) compareTraits(first, second traitID) int {
	a, b := c.traits[first], c.traits[second]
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
	// Fewer inputs than this share a rare trait by chance.
	minInputs = 3
	// A cause is preferred to a character, since it comes with an explanation.
	causeBonus = 1.2
)

// weigh returns the rule for a trait, and a score that grows with the inputs that
// it takes and falls with the steady inputs that have the trait too.
func (c *census) weigh(t traitID, rest []*ungrouped) (r rule, score float64) {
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
	if largestShare < minShareOfKind || taken < minInputs || precision < minPrecision {
		return r, 0
	}
	// The root favours a broad trait, where a narrow one would cut one change in two.
	score = taken * math.Sqrt(precision)
	if c.traits[t].cause != "" {
		score *= causeBonus
	}
	return r, score
}
