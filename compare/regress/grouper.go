package regress

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

// A Grouper sorts the inputs on which answers differ by the bug, or the change, that they
// seem to show. A group is the inputs that share an effect and some features, where those
// features tell them from the steady inputs. The zero value is empty. Its memory grows with the
// groups, and not with the inputs.
type Grouper struct {
	census   census
	clusters []*cluster
	byKey    map[clusterKey]*cluster // of those that were added since the last join
	joined   int                     // the first clusters, which have been through a join
	classes  int
}

// A Class is some inputs that a [Grouper] cannot tell apart. Classes count up from 0.
type Class int

// A Group is the classes that seem to show one bug.
type Group struct {
	Classes []Class
	// Feature says what their inputs have and the steady ones mostly lack, if anything.
	Feature string
	// Cause is one that all their inputs have and the steady ones mostly lack, if any.
	Cause compare.CauseID
}

// A cluster is a group in the making.
type cluster struct {
	classes []Class
	count   int
	// All of its inputs have these.
	features featureSet
	effects  []effect
	// isShrunk says that its inputs are minimal, so that each of their features matters.
	isShrunk bool
}

type clusterKey struct {
	features featureSet
	effects  string
}

// maxUnjoined bounds the memory, and the work of a join.
const maxUnjoined = 1000

// AddSteady takes an input on which nothing differs, and whether it is taken for valid.
func (g *Grouper) AddSteady(in Input, isValid bool) {
	g.census.addSteady(func() []plain.Feature { return append(in.features(), verdictFeature(isValid)) })
}

// AddDrift takes a drift that has changes.
func (g *Grouper) AddDrift(d Drift) Class {
	features := d.Input.features()
	if c := mainChange(d.Changes); c.Field != faultField && c.Field != skipField {
		features = append(features, verdictFeature(c.Old != Some("false")))
	}
	return g.add(&cluster{count: 1, features: g.census.setOf(features), effects: effectsOfDrift(d)})
}

func (in Input) features() []plain.Feature { return plain.Features(in.Text, in.Base) }

// verdictFeature keeps an input that is rightly rejected from counting against a bug that
// only valid inputs can show, and the other way round.
func verdictFeature(isValid bool) plain.Feature {
	return plain.Feature{Kind: plain.Unnamed, What: fmt.Sprint("valid ", isValid)}
}

func (g *Grouper) add(c *cluster) Class {
	key := clusterKey{c.features, fmt.Sprint(c.effects)}
	same := g.byKey[key]
	if i := slices.IndexFunc(g.clusters[:g.joined], c.isCoveredBy); same == nil && i >= 0 {
		same = g.clusters[i]
	}
	if same != nil {
		same.count += c.count
		return same.classes[0]
	}
	class := Class(g.classes)
	g.classes++
	c.classes = []Class{class}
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
	return len(sharedEffects(other.effects, c.effects)) == len(other.effects) && c.features.hasAll(other.features)
}

// Groups lists the groups, the largest first.
func (g *Grouper) Groups() (groups []Group) {
	g.join()
	var named []*cluster // with only the feature that names each
	for _, c := range g.clusters {
		if i := slices.IndexFunc(named, c.isStrayOf); i >= 0 {
			groups[i].Classes = append(groups[i].Classes, c.classes...)
			continue
		}
		feature, cause := g.name(c)
		groups = append(groups, Group{Classes: slices.Clone(c.classes), Cause: cause})
		named = append(named, &cluster{count: c.count, features: feature})
		for _, id := range feature {
			groups[len(groups)-1].Feature = g.census.features[id].String()
		}
	}
	return groups
}

// isStrayOf reports whether a few inputs that cannot be shrunk have what a far larger group
// is named by. A change to how escapes are read also makes a few invalid inputs valid.
func (c *cluster) isStrayOf(large *cluster) bool {
	const farLarger = 20
	return !c.isShrunk && c.effects[len(c.effects)-1].strength == faint && large.count >= farLarger*c.count && large.features != "" && c.features.hasAll(large.features)
}

// join makes the surest joins first, and goes on until none is left.
func (g *Grouper) join() {
	for _, weakest := range []strength{fair, weak, faint} {
		for _, limit := range []float64{0.05, 0.3, 1} {
			for before := -1; before != len(g.clusters); {
				before = len(g.clusters)
				g.joinWithin(weakest, limit)
			}
		}
	}
	g.byKey, g.joined = nil, len(g.clusters)
}

func (g *Grouper) joinWithin(weakest strength, limit float64) {
	slices.SortStableFunc(g.clusters, func(a, b *cluster) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(len(a.features), len(b.features)))
	})
	var kept []*cluster
	for _, c := range g.clusters {
		var best *cluster
		least := limit
		for _, other := range kept {
			if doubt := g.doubt(other, c, weakest); doubt < least {
				best, least = other, doubt
			}
		}
		if best == nil {
			kept = append(kept, c)
			continue
		}
		best.classes, best.count = append(best.classes, c.classes...), best.count+c.count
		best.features, best.effects = best.features.shared(c.features), sharedEffects(best.effects, c.effects)
	}
	g.clusters = kept
}

// A join may lose so many bits, and so many more for each input of the smaller cluster.
// The planted bugs of the tests have set these, and the weights of the effects.
const (
	bitsForJoin  = 6
	bitsForInput = 2
)

// doubt is below 1 if two clusters seem to be one. A joined cluster has only the features
// that both have, and so more steady inputs may look like its own.
func (g *Grouper) doubt(a, b *cluster, weakest strength) float64 {
	i := slices.IndexFunc(a.effects, func(e effect) bool { return slices.Contains(b.effects, e) })
	if i < 0 || a.effects[i].strength < weakest {
		return math.Inf(1)
	}
	shared, features := a.effects[i].strength, a.features.shared(b.features)
	switch {
	case shared == certain:
		return 0
	case shared == faint && (g.census.steady < fewestSteady || !strings.ContainsFunc(string(features), g.isOdd)):
		return math.Inf(1)
	}
	apart := g.bitsToTell(a.count, a.features) + g.bitsToTell(b.count, b.features)
	loss := g.bitsToTell(a.count+b.count, features) - apart
	doubt := loss / (weights[shared] * float64(bitsForJoin+bitsForInput*min(a.count, b.count)))
	if doubt >= 1 || shared >= telling {
		return doubt
	}
	// Among a few inputs, no steady ones speak against a join, so their causes must.
	areFew := g.census.steady+g.classes < fewestSteady
	if a.isShrunk && !g.mayAccountFor(a.features, b.features, shared) || !a.isShrunk && areFew && g.causesIn(a.features) != g.causesIn(b.features) {
		return math.Inf(1)
	}
	return doubt
}

func (g *Grouper) causesIn(features featureSet) featureSet {
	return featureSet(slices.DeleteFunc([]rune(features), func(id rune) bool { return g.census.features[id].Kind != plain.Cause }))
}

// bitsToTell is what it takes to say which of the inputs with some features are not steady.
func (g *Grouper) bitsToTell(count int, features featureSet) float64 {
	differing, steady := float64(count), g.census.steadyWith(features)
	if steady == 0 {
		return 0
	}
	return differing*math.Log2(1+steady/differing) + steady*math.Log2(1+differing/steady)
}

// ordinaryInput has no feature that could bring out a bug.
var ordinaryInput = Input{Text: "http://a.example/"}

var ordinaryFeatures = sync.OnceValue(func() []plain.Feature {
	return append(ordinaryInput.features(), verdictFeature(true), verdictFeature(false))
})

// fewestSteady is how many steady inputs it takes to tell which features are harmless.
const fewestSteady = 100

// mayAccountFor reports whether minimal inputs with these features can show one bug.
func (g *Grouper) mayAccountFor(a, b featureSet, shared strength) bool {
	isUnproven := g.census.steady < fewestSteady
	hasOwn := func(own, other featureSet, kinds ...plain.Kind) bool {
		return strings.ContainsFunc(string(own), func(id rune) bool {
			f := g.census.features[id]
			return slices.Contains(kinds, f.Kind) && (f.Where == "" || isUnproven) && !strings.ContainsRune(string(other), id) && g.isOdd(id)
		})
	}
	differIn := func(kinds ...plain.Kind) bool { return hasOwn(a, b, kinds...) || hasOwn(b, a, kinds...) }
	if isUnproven {
		return !differIn(plain.Shape, plain.Class, plain.Character, plain.Part)
	}
	// A "^" in any path and a space in an opaque one are too far apart.
	haveOtherCharacters := hasOwn(a, b, plain.Class, plain.Character) && hasOwn(b, a, plain.Class, plain.Character)
	if shared < fair && haveOtherCharacters && differIn(plain.Shape) {
		return false
	}
	return a == b || strings.ContainsFunc(string(a.shared(b)), g.isOdd)
}

func (g *Grouper) isOdd(id rune) bool {
	return !slices.Contains(ordinaryFeatures(), g.census.features[id])
}

// name returns the feature and the cause of a cluster that the fewest steady inputs have.
func (g *Grouper) name(c *cluster) (feature featureSet, cause compare.CauseID) {
	const fewestUnshrunk = 3 // fewer inputs share a rare feature by chance
	if !c.isShrunk && c.count < fewestUnshrunk {
		return "", ""
	}
	type candidate struct {
		plain.Feature
		id   rune
		bits float64
	}
	var list []candidate
	for _, id := range c.features {
		f := g.census.features[id]
		isRare := g.census.steady > 0 && 3*g.census.steadyWith(featureSet(id)) <= float64(g.census.steady)
		if f.Kind != plain.Unnamed && g.isOdd(id) && (isRare || c.isShrunk) {
			list = append(list, candidate{f, id, g.bitsToTell(c.count, featureSet(id))})
		}
	}
	if len(list) == 0 {
		return "", ""
	}
	slices.SortStableFunc(list, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.bits, b.bits), cmp.Compare(a.Kind, b.Kind), len(a.Where)-len(b.Where), cmp.Compare(a.String(), b.String()))
	})
	best := list[0]
	if i := slices.IndexFunc(list, func(f candidate) bool { return f.Kind == plain.Cause }); i >= 0 {
		cause = compare.CauseID(list[i].What)
		if list[i].bits <= best.bits+float64(c.count) { // a cause comes with an explanation
			best = list[i]
		}
	}
	return featureSet(best.id), cause
}
