package regress

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Profile is which frame a parser follows, and where it follows none.
type Profile struct {
	Total   int             `json:"total"`
	Follows map[Follows]int `json:"follows"`
	// Departures has those with a foreign host first, then faults, and mixtures last.
	Departures []DepartureGroup `json:"departures"`
	Causes     []CauseProfile   `json:"causes"` // in the catalogue's order
	// Compared lists "valid" and the fields that the parser gave for any input.
	Compared []Field `json:"compared"`
}

// A DepartureGroup is the inputs on which a parser departs in one way.
type DepartureGroup struct {
	Departure
	Count int `json:"count"`
	// Examples differ in their minimal input, and have the shortest first.
	Examples []Observation `json:"examples"`
}

// A CauseProfile is what a parser does where the frames part ways for one cause.
type CauseProfile struct {
	ID compare.CauseID `json:"id"`
	// Follows is what it does most often.
	Follows Follows         `json:"follows"`
	Counts  map[Follows]int `json:"counts"`
	// Alone says that the inputs counted have no other cause. Those with several
	// are counted only when there are no such inputs.
	Alone bool `json:"alone"`
}

// Of one departure, this many inputs are shrunk, and this many kept as examples.
const (
	shrunkInputs      = 500
	shrunkFaults      = 3
	departureExamples = 10
)

type prober struct {
	parser     Parser
	departures map[Departure]*DepartureGroup
	alone      countsByCause // of inputs with one cause
	shared     countsByCause // of inputs with several
}

type countsByCause map[compare.CauseID]map[Follows]int

// Probe finds which reading p follows on each input. Inputs on which it follows
// none are shrunk: the first 500 of each departure, 3 of a crash or garbled
// answer, and none of a hang. If each is not nil, it gets every observation.
func Probe(p Parser, inputs iter.Seq[Input], each func(Observation) error) (Profile, error) {
	profile := Profile{Follows: map[Follows]int{}, Departures: []DepartureGroup{}, Causes: []CauseProfile{}}
	pr := prober{
		parser:     p,
		departures: map[Departure]*DepartureGroup{},
		alone:      countsByCause{},
		shared:     countsByCause{},
	}
	compared := fieldSet{}
	err := eachTrial(inputs, []Parser{p}, func(t *trial) error {
		o := observationOf(t)
		profile.Total++
		profile.Follows[o.Follows]++
		compared.add(o.Answer, o.Answer) // the frames give every field
		if err := pr.add(&o); err != nil || each == nil {
			return err
		}
		return each(o)
	})
	if err != nil {
		return Profile{}, err
	}
	profile.Compared = compared.list()
	for _, g := range pr.departures {
		profile.Departures = append(profile.Departures, *g)
	}
	slices.SortFunc(profile.Departures, compareGroups)
	for _, cause := range compare.Catalogue() {
		c := CauseProfile{ID: cause.ID}
		c.Counts, c.Alone = pr.alone[c.ID]
		if !c.Alone {
			c.Counts = pr.shared[c.ID]
		}
		if c.Counts != nil {
			c.Follows = slices.MaxFunc(slices.Sorted(maps.Keys(c.Counts)), func(a, b Follows) int { return c.Counts[a] - c.Counts[b] })
			profile.Causes = append(profile.Causes, c)
		}
	}
	return profile, nil
}

// compareGroups gives the order of [Profile.Departures].
func compareGroups(a, b DepartureGroup) int {
	return cmp.Or(
		trueFirst(a.ForeignHost, b.ForeignHost),
		trueFirst(a.isFault(), b.isFault()),
		trueFirst(a.Kind != Mixed, b.Kind != Mixed),
		trueFirst(a.FramesAgree, b.FramesAgree),
		cmp.Compare(b.Count, a.Count),
		cmp.Compare(a.Field, b.Field),
		cmp.Compare(a.Kind, b.Kind),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (g DepartureGroup) isFault() bool { return g.Examples[0].Answer.Fault != "" }

func (pr *prober) add(o *Observation) (err error) {
	if o.Answer.Skip {
		return nil
	}
	byCause := pr.shared
	if len(o.Causes) == 1 {
		byCause = pr.alone
	}
	for _, id := range o.Causes {
		if byCause[id] == nil {
			byCause[id] = map[Follows]int{}
		}
		byCause[id][o.Follows]++
	}
	if o.Departure == nil {
		return nil
	}
	g := pr.departures[*o.Departure]
	if g == nil {
		g = &DepartureGroup{Departure: *o.Departure}
		pr.departures[g.Departure] = g
	}
	g.Count++
	limit := shrunkInputs
	if o.Answer.Fault != "" {
		limit = shrunkFaults
	}
	switch {
	case o.Answer.Fault == Hang: // not shrunk, as each try would take a whole timeout
		g.addExample(*o)
	case g.Count <= limit:
		o.Minimal, err = shrink(pr.parser, *o)
		g.addExample(*o)
	}
	return err
}

// smallest is the minimal observation, or o itself if it was not shrunk.
func (o Observation) smallest() Observation {
	if o.Minimal != nil {
		return *o.Minimal
	}
	return o
}

// addExample keeps o if its minimal input is new and among the shortest.
func (g *DepartureGroup) addExample(o Observation) {
	in := o.smallest().Input
	if slices.ContainsFunc(g.Examples, func(e Observation) bool {
		other := e.smallest().Input
		return other.Text == in.Text && other.Base == in.Base
	}) {
		return
	}
	size := func(e Observation) int { return len(e.smallest().Input.Text) + len(e.smallest().Input.Base.Text) }
	g.Examples = append(g.Examples, o)
	slices.SortStableFunc(g.Examples, func(a, b Observation) int { return size(a) - size(b) })
	g.Examples = g.Examples[:min(len(g.Examples), departureExamples)]
}
