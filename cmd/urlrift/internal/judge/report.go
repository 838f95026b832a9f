package judge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
)

// A Report is the summary of report. Its JSON form is that of --format json.
type Report struct {
	// Totals counts every input that has a record, also those that are set aside.
	Totals
	// Judged leaves out what is set aside.
	Judged Totals `json:"-"`

	// ToMend counts the inputs that trip the gate or would trip --fail-on problem.
	ToMend int `json:"to_mend"`

	Slips    []*Group `json:"slips"`
	Causes   []*Group `json:"causes"`   // gravest first
	Rejected []*Group `json:"rejected"` // inputs that both frames reject; the id is WHATWG's failure
	Refused  []*Group `json:"refused"`  // inputs past a limit; the id names the limit
	// Noted has the findings that only the gate asks for. An id is a note's, or one such as "not-uri".
	Noted    []*Group  `json:"noted,omitempty"`
	Distinct *Distinct `json:"distinct,omitempty"`

	*run.Account
}

// Totals are counts of inputs.
type Totals struct {
	Total      int                      `json:"total"`
	Outcomes   map[compare.Outcome]int  `json:"outcomes"`
	Severities map[compare.Severity]int `json:"severities"`
}

// newTotals returns totals with a zero for every key, so that the JSON always has all keys.
func newTotals() Totals {
	t := Totals{Outcomes: map[compare.Outcome]int{}, Severities: noSeverities()}
	for outcome := range compare.Refused + 1 {
		t.Outcomes[outcome] = 0
	}
	return t
}

func (s *Totals) countInputs(c *compare.Result, times int) {
	s.Total += times
	s.Outcomes[c.Outcome] += times
	s.Severities[c.Severity] += times
}

// Diverging is the number of inputs on which the frames disagree.
func (s *Totals) Diverging() int {
	return s.Outcomes[compare.Differ] + s.Outcomes[compare.RFCOnly] + s.Outcomes[compare.WHATWGOnly]
}

// A Group is the inputs that have one cause, or one reason to be rejected.
type Group struct {
	ID       string           `json:"id"`
	Title    string           `json:"title"`
	Count    int              `json:"count"`
	Accepted int              `json:"accepted"`          // of Count
	Allowed  int              `json:"allowed,omitempty"` // of Count
	Severity compare.Severity `json:"severity"`          // the gravest that the cause has in any input
	Examples []*Example       `json:"examples"`          // distinct, not accepted, gravest first

	// Severities splits Count by the severity that the cause has in each input.
	Severities [compare.SeverityDestination + 1]int `json:"-"`
	// Listed counts the inputs that are neither accepted nor filtered out.
	Listed  int  `json:"-"`
	Spared  int  `json:"-"` // inputs that are not listed because the cause is only spelling in them
	Tripped bool `json:"-"` // an input of the group trips the gate

	IsNote bool `json:"-"`
	// FilterID is the id that --cause takes. It is the same as ID, except that every limit has [Refused].
	FilterID compare.CauseID `json:"-"`

	// ListedSeverities splits Listed by the severity that the cause has in each input.
	ListedSeverities [compare.SeverityDestination + 1]int `json:"-"`
}

type groups map[string]*Group

// A tally judges entries, and adds up the results.
type tally struct {
	options run.Options
	Report
	slips, causes, rejected, refused, noted groups
	hosts                                   hostCounts
	keeper                                  keeper
	distinct                                *distinctCounter // nil without --distinct
	signs                                   signs
	// hasURL says that some input had a scheme or a base, and so a destination to compare.
	hasURL bool
}

func newTally(o run.Options, limits ExampleLimits, countsDistinct bool) *tally {
	t := &tally{options: o, slips: groups{}, causes: groups{}, rejected: groups{}, refused: groups{}, noted: groups{}}
	t.keeper = keeper{ExampleLimits: limits, kept: map[exampleKey]*Example{}}
	t.hosts.byHost = map[string]int{}
	t.Report = Report{Totals: newTotals(), Judged: newTotals()}
	if countsDistinct {
		t.distinct = newDistinctCounter()
		t.Distinct = &t.distinct.Distinct
	}
	return t
}

// noSeverities returns a zero for every severity, so that the JSON always has all keys.
func noSeverities() map[compare.Severity]int {
	counts := map[compare.Severity]int{}
	for severity := range compare.SeverityDestination + 1 {
		counts[severity] = 0
	}
	return counts
}

// AddAgreed implements [run.EntryJudge].
func (t *tally) AddAgreed(count int) {
	agreed := &compare.Result{Outcome: compare.Agree}
	t.countInputs(agreed, count)
	t.Judged.countInputs(agreed, count)
	t.hasURL = t.hasURL || count > 0
}

// Add implements [run.EntryJudge].
func (t *tally) Add(r *Result) error {
	t.countInputs(&r.Frames, 1)
	if r.SetAside == "" {
		t.Judged.countInputs(&r.Frames, 1)
		t.signs.add(&r.Frames, r.Entry.IsInDocument)
	}
	t.hasURL = t.hasURL || r.Gap != run.PastLimit && !run.LacksBase(&r.Frames)
	if r.identity != nil {
		t.distinct.add(r)
	}
	if slices.ContainsFunc(r.Findings, needsMending) {
		t.ToMend++
	}
	if slices.ContainsFunc(r.Findings, func(f run.Finding) bool { return r.Lists(&f) }) {
		t.hosts.addHostOf(r)
		t.signs.usesStandIn = t.signs.usesStandIn || dependsOnStandIn(&r.Frames)
	}
	for i, f := range r.Findings {
		// The command compare also has findings about parsers, which belong in no group.
		if f.Departure == nil {
			t.addFinding(r, &r.Findings[i])
		}
	}
	return nil
}

func (t *tally) addFinding(r *Result, f *run.Finding) {
	g := t.groupOf(r, f)
	g.Count++
	g.Severities[f.Severity]++
	g.Severity = max(g.Severity, f.Severity)
	g.Tripped = g.Tripped || f.Trips
	switch {
	case f.Allowed:
		g.Allowed++
	case f.Accepted:
		g.Accepted++
	case t.options.Filter.Spares(f) && r.slip == nil && r.Frames.Severity == compare.SeveritySpelling:
		g.Spared++
	}
	// A short summary shows a link once, under its slip.
	isUnderSlip := t.options.Filter.SparesSpelling && r.slip != nil && f.ID != r.slip.ID && r.Lists(&r.Findings[0])
	if r.Lists(f) && !isUnderSlip {
		g.Listed++
		g.ListedSeverities[f.Severity]++
		t.keeper.add(g, r, f)
	}
}

func (t *tally) groupOf(r *Result, f *run.Finding) *Group {
	cause, _ := f.ID.Cause()
	all, id, title := t.causes, string(f.FilterID()), cause.Title
	isNote := t.options.Gate.IsOwnFinding(f.ID)
	switch {
	case isNote:
		all = t.noted
	case slip.Is(f.ID):
		all, title = t.slips, r.slip.Message()
	case f.ID == Refused:
		all, id = t.refused, r.Frames.Reason()
	case f.ID == Neither:
		all, title = t.rejected, r.Frames.Failure().Meaning()
	}
	if all[id] == nil {
		all[id] = &Group{ID: id, FilterID: f.FilterID(), Title: title, IsNote: isNote, Examples: []*Example{}}
	}
	return all[id]
}

func (all groups) listed(filter run.Filter) []*Group {
	list := slices.DeleteFunc(slices.AppendSeq([]*Group{}, maps.Values(all)), func(g *Group) bool {
		return !filter.Lists(g.FilterID, g.Severity, g.Tripped)
	})
	slices.SortFunc(list, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), cmp.Compare(a.ID, b.ID))
	})
	return list
}

// Summary implements [run.EntryJudge].
func (t *tally) Summary(a *run.Account) (*Report, run.Coverage) {
	t.Account = a
	a.Hosts = t.hosts.mostFirst()
	a.Hosts = a.Hosts[:min(len(a.Hosts), namedHosts)]
	t.Slips = t.slips.listed(t.options.Filter)
	t.Causes = t.causes.listed(t.options.Filter)
	t.Rejected = t.rejected.listed(t.options.Filter)
	t.Refused = t.refused.listed(t.options.Filter)
	t.Noted = t.noted.listed(t.options.Filter)
	coverage := run.Coverage{Hints: t.signs.hints(&t.Report)}
	if !t.hasURL {
		coverage.CannotShow = reasons{compare.SeverityPath: run.NoScheme, compare.SeverityDestination: run.NoScheme}
	}
	return &t.Report, coverage
}
