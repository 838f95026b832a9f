package regress

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// A DepartureGroup is the inputs that seem to show one bug.
type DepartureGroup struct {
	// Departure is that of the first example's minimal input.
	Departure
	Severity compare.Severity `json:"severity"`
	Count    int              `json:"count"`
	// Title says how every input of the group departs.
	Title string `json:"title"`
	// Feature is the gravest cause that all the group's inputs have, if there is one.
	Feature string `json:"feature,omitempty"`
	// Causes are those of the first example's minimal input.
	Causes []compare.CauseID `json:"causes"`
	// Citation is what the standard of [Prober.Expect] says about the cause that explains the first example.
	Citation *compare.Citation `json:"citation,omitempty"`
	// Examples each have another minimal input. The first is the plainest.
	Examples []Observation `json:"examples"`

	minimalInputs []*minimalInput
}

const departureExamples = 10

func (d *departures) addGroupsTo(p *Profile) {
	for _, m := range d.minimalInputs {
		if m.count+m.asLater == 0 {
			continue
		}
		p.Departing += m.count
		features := append(m.Input.features(), verdictFeature(m.Departure.Kind != Accepted))
		set := d.grouper.sample.setOf(features)
		c := &cluster{count: max(m.count, 1), features: set, effects: m.effects(), traits: m.shared, isShrunk: true}
		d.grouper.add(c, m)
	}
	p.Departures = []DepartureGroup{}
	for _, found := range d.grouper.Groups() {
		g := DepartureGroup{Title: found.Title, Feature: string(found.Cause), minimalInputs: found.Examples}
		p.Departures = append(p.Departures, d.describe(g))
	}
	slices.SortStableFunc(p.Departures, func(a, b DepartureGroup) int {
		return cmp.Or(d.gravestFirst(a.minimalInputs[0], b.minimalInputs[0]), cmp.Compare(b.Count, a.Count))
	})
	p.groupOf = map[Input]int{}
	for i, g := range p.Departures {
		for _, m := range g.minimalInputs {
			p.groupOf[m.Input] = i
		}
	}
	p.MostClearing = mostClearing(d.wouldClear)
}

// mostClearing returns the word that would allow the most inputs. On a tie, "normalization" and "iri" beat a
// cause.
func mostClearing(counts map[Allowable]int) (most *Clearing) {
	for _, word := range slices.Concat([]Allowable{Normalization, IRI}, slices.Sorted(maps.Keys(counts))) {
		if counts[word] > 0 && (most == nil || counts[word] > most.Count) {
			most = &Clearing{word, counts[word]}
		}
	}
	return most
}

func (d *departures) gravestFirst(a, b *minimalInput) int {
	if d.Expect == "" {
		return cmp.Or(compareKinds(a, b), compareSeverity(a, b))
	}
	return compareSeverity(a, b)
}

// describe fills in a group's fields from its minimal inputs.
func (d *departures) describe(g DepartureGroup) DepartureGroup {
	slices.SortStableFunc(g.minimalInputs, func(a, b *minimalInput) int {
		return cmp.Or(
			d.gravestFirst(a, b),
			// Where the frames agree, the parser is plainly wrong.
			trueFirst(a.Outcome == compare.Agree, b.Outcome == compare.Agree),
			trueFirst(isWebURL(a.Input), isWebURL(b.Input)),
			cmp.Compare(b.count, a.count),
			cmp.Compare(a.Input.length(), b.Input.length()),
		)
	})
	first := g.minimalInputs[0]
	g.Departure, g.Severity, g.Causes = *first.Departure, first.Severity, []compare.CauseID{}
	if first.Answer.Fault == "" { // no cause explains a crash or a hang
		g.Causes = first.Causes
	}
	if i := slices.IndexFunc(g.Causes, first.isExplainedBy); i >= 0 {
		g.Citation = d.Expect.citationOf(g.Causes[i])
	}
	further := 0
	for _, m := range g.minimalInputs {
		g.Count += m.count
		further += m.asLater
		if len(g.Examples) < departureExamples {
			g.Examples = append(g.Examples, m.first)
		}
	}
	g.Count = cmp.Or(g.Count, further)
	return g
}

func (f Frame) citationOf(id compare.CauseID) *compare.Citation {
	cause, ok := id.Cause()
	switch {
	case ok && f == RFC:
		return &cause.RFC
	case ok && f == WHATWG:
		return &cause.WHATWG
	}
	return nil
}

func compareSeverity(a, b *minimalInput) int {
	return cmp.Or(cmp.Compare(b.Severity, a.Severity), trueFirst(a.Answer.Fault != "", b.Answer.Fault != ""))
}

func compareKinds(a, b *minimalInput) int {
	return cmp.Or(
		trueFirst(a.Departure.ForeignHost, b.Departure.ForeignHost),
		trueFirst(a.Answer.Fault != "", b.Answer.Fault != ""),
		trueFirst(a.Departure.Kind != Mixed, b.Departure.Kind != Mixed),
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

// isWebURL reports whether the input or its base is an http URL, which makes the most readable example.
func isWebURL(in Input) bool {
	return strings.HasPrefix(in.Text, "http://") || strings.HasPrefix(in.Base.Text, "http://")
}
