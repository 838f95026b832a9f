package regress

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// A DepartureGroup is the inputs that seem to show one bug.
type DepartureGroup struct {
	// Departure is that of the first example.
	Departure
	Severity compare.Severity `json:"severity"` // the gravest
	Count    int              `json:"count"`
	// Causes are those that the minimal inputs have: the first example's, if it has
	// one, and then the most frequent.
	Causes []compare.CauseID `json:"causes"`
	// Citation is what [Prober.Expect] says of the cause that explains the first example.
	Citation *compare.Citation `json:"citation,omitempty"`
	// Examples differ in their minimal input. The first is the plainest of the gravest.
	Examples []Observation `json:"examples"`
}

const departureExamples = 10

func (d *departures) groups() []DepartureGroup {
	compareWitnesses := compareSeverity
	if d.shrinker.expect == "" {
		compareWitnesses = func(a, b *Observation) int { return cmp.Or(compareKinds(a, b), compareSeverity(a, b)) }
	}
	list := []DepartureGroup{}
	for _, c := range clustersOf(d.witnesses, d.census) {
		g := groupOf(c, compareWitnesses)
		g.Citation = d.shrinker.expect.citationOf(c.citedCause())
		list = append(list, g)
	}
	slices.SortStableFunc(list, func(a, b DepartureGroup) int {
		return cmp.Or(compareWitnesses(&a.Examples[0], &b.Examples[0]), cmp.Compare(b.Count, a.Count))
	})
	return list
}

// citedCause is the cause that explains the first example, if any does. An input that
// both frames reject has no cause, and takes that of one which breaks the same rule.
func (c *cluster) citedCause() compare.CauseID {
	first := c.witnesses[0]
	for _, w := range c.witnesses {
		standsForFirst := w == first || first.rule != "" && w.rule == first.rule
		if standsForFirst && w.cause != "" && w.isExplainedBy(w.cause) {
			return w.cause
		}
	}
	return ""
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

func compareSeverity(a, b *Observation) int {
	return cmp.Or(cmp.Compare(b.Severity, a.Severity), trueFirst(a.Answer.Fault != "", b.Answer.Fault != ""))
}

func compareKinds(a, b *Observation) int {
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

func groupOf(c *cluster, gravestFirst func(a, b *Observation) int) DepartureGroup {
	slices.SortStableFunc(c.witnesses, func(a, b *witness) int {
		return cmp.Or(
			gravestFirst(&a.Observation, &b.Observation),
			trueFirst(isWebURL(a.Input), isWebURL(b.Input)),
			cmp.Compare(b.count, a.count),
			cmp.Compare(a.Input.length(), b.Input.length()),
		)
	})
	g := DepartureGroup{Departure: *c.witnesses[0].Departure, Count: c.count, Causes: causesOf(c.witnesses)}
	for _, w := range c.witnesses {
		g.Severity = max(g.Severity, w.Severity)
	}
	for _, w := range mostVaried(c.witnesses) {
		g.Examples = append(g.Examples, w.first)
	}
	return g
}

// isWebURL reports whether a reader knows what to expect of the input.
func isWebURL(in Input) bool {
	return strings.HasPrefix(in.Text, "http://") || strings.HasPrefix(in.Base.Text, "http://")
}

// mostVaried chooses the examples: first one of each cause and effect, and then others.
func mostVaried(witnesses []*witness) []*witness {
	var varied, others []*witness
	for _, w := range witnesses {
		isLike := func(other *witness) bool { return other.cause == w.cause && other.effect == w.effect }
		if len(varied) < departureExamples && !slices.ContainsFunc(varied, isLike) {
			varied = append(varied, w)
		} else {
			others = append(others, w)
		}
	}
	all := slices.Concat(varied, others)
	return all[:min(len(all), departureExamples)]
}

func causesOf(witnesses []*witness) []compare.CauseID {
	list := []compare.CauseID{}
	counts := map[compare.CauseID]int{}
	for _, w := range witnesses {
		if w.cause != "" && counts[w.cause] == 0 {
			list = append(list, w.cause)
		}
		counts[w.cause] += w.count
	}
	first := witnesses[0].cause
	slices.SortStableFunc(list, func(a, b compare.CauseID) int {
		return cmp.Or(trueFirst(a == first, b == first), cmp.Compare(counts[b], counts[a]))
	})
	return list
}
