package regress

import (
	"cmp"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

// A cluster is the minimal inputs that seem to show one bug. Its numbers count the
// inputs that shrink to them.
type cluster struct {
	witnesses []*witness
	count     int
	effects   map[effect]int
	oddities  map[plain.Oddity]int
}

// nearlyAll is the share of a cluster that must have something for it to count as the cluster's.
const nearlyAll = 0.8

func (c *cluster) add(list ...*witness) {
	if c.effects == nil {
		c.effects, c.oddities = map[effect]int{}, map[plain.Oddity]int{}
	}
	for _, w := range list {
		c.witnesses = append(c.witnesses, w)
		c.count += w.count
		c.effects[w.effect] += w.count
		for _, o := range odditiesOf(w.Input) {
			c.oddities[o] += w.count
		}
	}
}

func (c *cluster) isNearlyAll(count int) bool { return float64(count) >= nearlyAll*float64(c.count) }

func odditiesOf(in Input) []plain.Oddity {
	list := plain.Oddities(in.Text)
	if !in.Base.Present {
		return list
	}
	for _, o := range plain.Oddities(in.Base.Text) {
		if !slices.Contains(list, o) {
			list = append(list, o)
		}
	}
	return append(list, plain.Oddity{Where: "base"})
}

// clustersOf groups by cause and, where there is none, by effect. It then joins the
// groups that have the same effects, or that one kind of character brings about.
// The census counts the run's inputs by their oddities.
func clustersOf(witnesses []*witness, census map[plain.Oddity]int) []*cluster {
	list := joinByEffect(byCauseOrEffect(witnesses))
	return joinByEffect(joinByOddity(list, census))
}

func byCauseOrEffect(witnesses []*witness) (list []*cluster) {
	type key struct {
		cause  compare.CauseID
		effect effect
	}
	assignCauses(witnesses)
	byKey := map[key]*cluster{}
	for _, w := range witnesses {
		k := key{cause: w.cause}
		if w.cause == "" {
			k.effect = w.effect
		}
		if byKey[k] == nil {
			byKey[k] = new(cluster)
			list = append(list, byKey[k])
		}
		byKey[k].add(w)
	}
	return list
}

// assignCauses chooses, of each witness's causes, the one that most often goes with
// its kind of departure. A fault has none: no standard asks for it.
func assignCauses(witnesses []*witness) {
	type key struct {
		cause compare.CauseID
		kind  DepartureKind
	}
	counts := map[key]int{}
	for _, w := range witnesses {
		for _, id := range w.Causes {
			counts[key{id, w.Departure.Kind}] += w.count
		}
	}
	for _, w := range witnesses {
		if len(w.Causes) == 0 || w.Answer.Fault != "" {
			continue
		}
		kind := w.Departure.Kind
		w.cause = slices.MaxFunc(w.Causes, func(a, b compare.CauseID) int { return counts[key{a, kind}] - counts[key{b, kind}] })
	}
}

// joinByEffect adds each cluster to the first larger one that has nearly all its effects.
func joinByEffect(list []*cluster) (joined []*cluster) {
	slices.SortStableFunc(list, func(a, b *cluster) int {
		return cmp.Or(len(b.effects)-len(a.effects), b.count-a.count)
	})
	for _, c := range list {
		i := slices.IndexFunc(joined, c.hasEffectsOf)
		if i < 0 {
			joined = append(joined, c)
		} else {
			joined[i].add(c.witnesses...)
		}
	}
	return joined
}

func (c *cluster) hasEffectsOf(other *cluster) bool {
	const strayRatio = 20 // one input that shows two bugs must not join them
	shared := 0
	for e, count := range c.effects {
		if other.effects[e]*strayRatio >= count {
			shared += count
		}
	}
	return c.isNearlyAll(shared)
}

// joinByOddity joins the clusters whose minimal inputs all have one oddity, if that
// seems to be what the parser gets wrong: as when it decodes an input before it cuts it.
func joinByOddity(list []*cluster, census map[plain.Oddity]int) []*cluster {
	compareOddities := func(a, b plain.Oddity) int { return cmp.Or(cmp.Compare(a.Where, b.Where), cmp.Compare(a.What, b.What)) }
	for _, o := range slices.SortedFunc(maps.Keys(census), compareOddities) {
		var with, without []*cluster
		for _, c := range list {
			isFault := c.witnesses[0].Answer.Fault != "" // its message tells its bug
			if !isFault && c.isNearlyAll(c.oddities[o]) {
				with = append(with, c)
			} else {
				without = append(without, c)
			}
		}
		if len(with) < 2 || !explains(o, with, without, census[o]) {
			continue
		}
		joined := new(cluster)
		for _, c := range with {
			joined.add(c.witnesses...)
		}
		list = slices.Concat(without, []*cluster{joined})
	}
	return list
}

// explains reports whether many of the inputs that have an oddity are in these
// clusters, or whether the clusters are many and leave few others.
func explains(o plain.Oddity, with, without []*cluster, inputs int) bool {
	const shareForCharacter, shareForPart, few = 0.4, 0.7, 2
	const fewestInputs = 20 // a share of fewer tells nothing
	departing := 0
	for _, c := range with {
		departing += c.oddities[o]
	}
	share := float64(departing) / float64(max(inputs, fewestInputs))
	// Three clusters are as likely three bugs as one, and to join those would hide two.
	areMany := len(without) <= few && len(with) > few+max(len(without), 1)
	if o.What == "" {
		return share >= shareForPart || share >= shareForCharacter && areMany
	}
	return share >= shareForCharacter || areMany
}
