package regress

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Grouper sorts the inputs on which answers differ by the bug, or the change, that they seem
// to show. A group is the inputs that share an effect and some features, where those features
// tell them from the unaffected inputs. Its memory grows with the groups, and not with the inputs.
// E is the type of an example.
type Grouper[E any] struct {
	// Choose, if set, picks the examples that a group keeps. It gets the candidates in the order of the
	// inputs.
	Choose func([]E) []E

	clustering
	examples [][]E // by class
	shrinker rowShrinker
}

// A Group is the inputs that seem to show one bug.
type Group[E any] struct {
	Count    int
	Examples []E
	// Title has the severity, what differs, and Cause. It is true of every input of the group.
	Title string
	// Cause is the gravest cause that all the group's inputs have. It may be empty.
	Cause compare.CauseID
	// Classes has the class numbers that AddDrift or AddRow returned for the group's inputs.
	Classes []int
}

// AddUnaffected takes an input on which nothing differs, and whether the parser takes it for valid.
func (g *Grouper[E]) AddUnaffected(in Input, isValid bool) { g.sample.add(in, isValid) }

// AddDrift adds a drift that has changes, and returns the number of its class. A class is the inputs that
// have the same features and effects, and always ends up in one group.
func (g *Grouper[E]) AddDrift(d Drift, example E) (class int) {
	features := d.Input.features()
	if c := mainChange(d.Changes); c.Field != faultField && c.Field != skipField {
		features = append(features, verdictFeature(c.Old != Some("false")))
	}
	c := &cluster{count: 1, features: g.sample.setOf(features), effects: effectsOfDrift(d), traits: traitsOfDrift(d)}
	return g.add(c, example)
}

// AddRow is [Grouper.AddDrift] for a row of a matrix. If it is given the row's parsers, it shrinks
// the input, sets the row's Minimal, and groups the row by that. It calls example after shrinking.
func (g *Grouper[E]) AddRow(r *Row, parsers map[string]Parser, example func() E) (class int, _ error) {
	if err := g.shrinker.setMinimal(r, parsers); err != nil {
		return 0, err
	}
	c := &cluster{count: 1, isShrunk: r.Minimal != nil, traits: traitsOfRow(r)}
	if c.isShrunk {
		r = r.Minimal
		c.traits = traitsOfRow(r).with(c.traits)
	}
	c.effects = effectsOfRow(r)
	if c.effects[0].confidence < certain {
		features := r.Input.features()
		if r.Severity != compare.SeverityVerdict {
			features = append(features, verdictFeature(true))
		}
		c.features = g.sample.setOf(features)
	}
	return g.add(c, example()), nil
}

func (g *Grouper[E]) add(c *cluster, example E) (class int) {
	class = g.classOf(c)
	if class == len(g.examples) {
		g.examples = append(g.examples, nil)
	}
	g.examples[class] = g.chosen(append(g.examples[class], example))
	return class
}

func (g *Grouper[E]) chosen(examples []E) []E {
	if g.Choose == nil {
		return examples
	}
	return g.Choose(examples)
}

// Groups lists the groups, the largest first.
func (g *Grouper[E]) Groups() (groups []Group[E]) {
	g.join()
	for _, c := range g.clusters {
		group := Group[E]{Count: c.count, Title: c.title(), Cause: cmp.Or(c.causes...), Classes: c.classes}
		for _, class := range slices.Sorted(slices.Values(c.classes)) {
			group.Examples = g.chosen(append(group.Examples, g.examples[class]...))
		}
		groups = append(groups, group)
	}
	return groups
}
