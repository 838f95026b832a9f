package regress

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

// A clustering has the statistics of a [Grouper]. It starts with a cluster for each class of
// inputs, and joins the clusters that seem to show one bug.
type clustering struct {
	sample   sample
	clusters []*cluster
	// byKey has the clusters that were added since the last join.
	byKey map[clusterKey]*cluster
	// joined is the number of clusters, at the start of the list, that have been through a join.
	joined  int
	classes int
}

// A cluster is a set of inputs that seem to show one bug. Clusters are joined until each is a group.
type cluster struct {
	classes []int
	count   int
	// Every input of the cluster has these features and these effects.
	features featureSet
	effects  []effect
	traits
	// isShrunk says that its inputs are minimal, so that each of their features matters.
	isShrunk bool
}

type clusterKey struct {
	features       featureSet
	kindAndEffects string
}

// maxUnjoined is how many new clusters may gather before they are joined, which bounds memory and time.
const maxUnjoined = 1000

func (in Input) features() []plain.Feature { return plain.Features(in.Text, in.Base) }

// verdictFeature is the feature of being valid, or of being invalid. With it, an input that is rightly
// rejected is no evidence against a bug that only valid inputs can show.
func verdictFeature(isValid bool) plain.Feature {
	return plain.Feature{Kind: plain.Unnamed, What: fmt.Sprint("valid ", isValid)}
}

// classOf adds a cluster of one input, or of the inputs that shrink to one, and returns its class.
func (g *clustering) classOf(c *cluster) int {
	key := clusterKey{c.features, fmt.Sprint(c.kind(), c.effects)}
	same := g.byKey[key]
	if i := slices.IndexFunc(g.clusters[:g.joined], c.isCoveredBy); same == nil && i >= 0 {
		same = g.clusters[i]
	}
	if same != nil {
		same.count, same.traits = same.count+c.count, same.with(c.traits)
		return same.classes[0]
	}
	class := g.classes
	g.classes++
	c.classes = []int{class}
	g.clusters = append(g.clusters, c)
	if g.byKey == nil {
		g.byKey = map[clusterKey]*cluster{}
	}
	g.byKey[key] = c
	if len(g.byKey) >= maxUnjoined && !c.isShrunk {
		g.join()
	}
	return class
}

func (c *cluster) isCoveredBy(other *cluster) bool {
	return c.kind() == other.kind() && hasAll(c.effects, other.effects) && c.features.hasAll(other.features)
}

// join merges clusters, the likeliest pairs first, until no pair seems to show one bug.
func (g *clustering) join() {
	for _, lowest := range []confidence{medium, low, veryLow} {
		for _, threshold := range []float64{0.05, 0.3, 1} {
			for before := -1; before != len(g.clusters); {
				before = len(g.clusters)
				g.joinWithin(lowest, threshold)
			}
		}
	}
	g.byKey, g.joined = nil, len(g.clusters)
}

func (g *clustering) joinWithin(lowest confidence, threshold float64) {
	slices.SortStableFunc(g.clusters, func(a, b *cluster) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(len(a.features), len(b.features)))
	})
	var kept []*cluster
	for _, c := range g.clusters {
		var best *cluster
		least := threshold
		for _, other := range kept {
			if cost := g.joinCost(other, c, lowest); cost < least {
				best, least = other, cost
			}
		}
		if best == nil {
			kept = append(kept, c)
			continue
		}
		best.classes, best.count = append(best.classes, c.classes...), best.count+c.count
		best.features, best.effects = best.features.shared(c.features), inBoth(best.effects, c.effects)
		best.traits = best.with(c.traits)
	}
	g.clusters = kept
}

// A join of two clusters may lose bitsForJoin bits of information, and bitsForInput more for each input of
// the smaller cluster. These numbers and the weights of the effects were tuned on the tests' planted bugs.
const (
	bitsForJoin  = 6
	bitsForInput = 2
)

// joinCost is below 1 if two clusters seem to show one bug. The joined cluster keeps only the features that
// both have, so more unaffected inputs look like its members. The cost is the information lost by that.
func (g *clustering) joinCost(a, b *cluster, lowest confidence) float64 {
	i := slices.IndexFunc(a.effects, func(e effect) bool { return slices.Contains(b.effects, e) })
	if i < 0 || a.effects[i].confidence < lowest || a.kind() != b.kind() {
		return math.Inf(1)
	}
	shared, features := a.effects[i].confidence, a.features.shared(b.features)
	switch {
	case shared == certain:
		return 0
	case shared == veryLow && (g.sample.total < enoughUnaffected || !strings.ContainsFunc(string(features), g.isOdd)):
		return math.Inf(1)
	}
	apart := g.bitsToTell(a.count, a.features) + g.bitsToTell(b.count, b.features)
	loss := g.bitsToTell(a.count+b.count, features) - apart
	cost := loss / (weights[shared] * float64(bitsForJoin+bitsForInput*min(a.count, b.count)))
	if cost >= 1 || shared >= high {
		return cost
	}
	// With few inputs, the sample is too small to speak against a join. The clusters must then have the same
	// causes.
	areFew := g.sample.total+g.classes < enoughUnaffected
	mayBeOneBug := !areFew || g.causesIn(a.features) == g.causesIn(b.features)
	if a.isShrunk {
		mayBeOneBug = g.mayAccountFor(a.features, b.features, shared)
	}
	if !mayBeOneBug {
		return math.Inf(1)
	}
	return cost
}

func (g *clustering) causesIn(features featureSet) featureSet {
	return featureSet(
		slices.DeleteFunc([]rune(features), func(id rune) bool { return g.sample.features[id].Kind != plain.Cause }),
	)
}

// bitsToTell measures how badly some features separate a cluster's inputs from the unaffected inputs. It is
// the number of bits needed to tell the two kinds apart among the inputs that have the features.
func (g *clustering) bitsToTell(count int, features featureSet) float64 {
	differing, unaffected := float64(count), g.sample.countWith(features)
	if unaffected == 0 {
		return 0
	}
	return differing*math.Log2(1+unaffected/differing) + unaffected*math.Log2(1+differing/unaffected)
}

// ordinaryInput has no feature that could bring out a bug.
var ordinaryInput = Input{Text: "http://a.example/"}

var ordinaryFeatures = sync.OnceValue(func() []plain.Feature {
	return append(ordinaryInput.features(), verdictFeature(true), verdictFeature(false))
})

// enoughUnaffected is how many unaffected inputs it takes to tell which features are harmless.
const enoughUnaffected = 100

// mayAccountFor reports whether two minimal inputs, with the features a and b, can show the same bug.
func (g *clustering) mayAccountFor(a, b featureSet, shared confidence) bool {
	isSampleSmall := g.sample.total < enoughUnaffected
	hasOwn := func(own, other featureSet, kinds ...plain.Kind) bool {
		return strings.ContainsFunc(string(own), func(id rune) bool {
			f := g.sample.features[id]
			counts := slices.Contains(kinds, f.Kind) && (f.Where == "" || isSampleSmall)
			return counts && g.isOdd(id) && !strings.ContainsRune(string(other), id)
		})
	}
	differIn := func(kinds ...plain.Kind) bool { return hasOwn(a, b, kinds...) || hasOwn(b, a, kinds...) }
	if isSampleSmall {
		return !differIn(plain.Shape, plain.Class, plain.Character, plain.Part)
	}
	// Inputs that differ both in their odd character and in their shape are two bugs, as a "^" in any path
	// and a space in an opaque path are.
	haveOtherCharacters := hasOwn(a, b, plain.Class, plain.Character) && hasOwn(b, a, plain.Class, plain.Character)
	if shared < medium && haveOtherCharacters && differIn(plain.Shape) {
		return false
	}
	return a == b || strings.ContainsFunc(string(a.shared(b)), g.isOdd)
}

func (g *clustering) isOdd(id rune) bool {
	return !slices.Contains(ordinaryFeatures(), g.sample.features[id])
}
