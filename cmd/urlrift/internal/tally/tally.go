package tally

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

type groups map[string]*Group

type tally struct {
	options *Options
	Summary
	causes, rejected, refused groups
	keeper                    keeper
	signs                     signs
	occurred                  map[*accept.Entry]bool
}

func newTally(o *Options) *tally {
	t := &tally{options: o, causes: groups{}, rejected: groups{}, refused: groups{}, occurred: map[*accept.Entry]bool{}}
	t.keeper = keeper{ExampleLimits: o.Examples, kept: map[exampleKey]*Example{}}
	// Empty and not nil, so that JSON has {} and [] and not null.
	t.Summary = Summary{
		Outcomes:   map[compare.Outcome]int{},
		Severities: map[compare.Severity]int{},
		Coverage:   read.NewCoverage(),
		Stale:      []accept.Entry{},
		Filtered:   o.Filter.IsSet(),
		Redacted:   o.Redact,
	}
	for outcome := range compare.Refused + 1 {
		t.Outcomes[outcome] = 0
	}
	for severity := range compare.SeverityDestination + 1 {
		t.Severities[severity] = 0
	}
	return t
}

func (t *tally) count(n int, outcome compare.Outcome, severity compare.Severity) {
	t.Total += n
	t.Outcomes[outcome] += n
	t.Severities[severity] += n
}

func (t *tally) addAgreed(n int) {
	t.count(n, compare.Agree, compare.SeverityNone)
	if t.options.Gate.Trips(compare.Agree, nil) {
		t.Tripped += n
	}
}

func (t *tally) add(r *Result) {
	if r.Trips {
		t.Tripped++
	}
	if !r.Entry.IsInput() {
		if warning := t.Add(&r.Entry); warning != "" {
			t.options.Warn(warning)
		}
		return
	}
	t.count(1, r.Comparison.Outcome, r.Comparison.Severity)
	t.signs.add(&r.Comparison)
	if r.Accepted {
		t.Accepted++
	}
	for i := range r.Findings {
		t.addFinding(r, &r.Findings[i])
	}
}

func (t *tally) addFinding(r *Result, f *Finding) {
	g := t.groupOf(r, f)
	g.Count++
	g.Severities[f.Severity]++
	g.Severity = max(g.Severity, f.Severity)
	g.Tripped = g.Tripped || f.Trips
	if f.Accepted {
		g.Accepted++
	}
	if f.Listed {
		g.Listed++
		g.ListedSeverities[f.Severity]++
		t.keeper.add(g, r, f)
	}
	for _, e := range f.matches {
		t.occurred[e] = true
	}
	if f.Accepted && t.options.Update {
		input := t.shown(r.Entry.Input)
		t.options.Accepted.Add(accept.Entry{Input: input, Cause: f.ID, Severity: f.Severity, Redacted: input != r.Entry.Input})
	}
}

func (t *tally) groupOf(r *Result, f *Finding) *Group {
	switch f.ID {
	case Refused:
		return t.refused.get(r.Comparison.Reason())
	case Neither:
		return t.rejected.forFailure(r.Comparison.Failure())
	default:
		return t.causes.get(string(f.ID))
	}
}

// shown is an input as this run may show it.
func (t *tally) shown(input string) string {
	if t.Redacted {
		return redact.Text(input)
	}
	return input
}

// shownEntry allows for an "@" that is itself masked: version 1 files have
// "x://u:*@ss#k=***" for "x://u:p@ss#k=9@h".
func (t *tally) shownEntry(e *accept.Entry) string {
	mayHideAt := e.Redacted && strings.LastIndexByte(e.Input, '*') > strings.LastIndexByte(e.Input, '@')
	if t.Redacted && mayHideAt {
		return redact.Start(e.Input)
	}
	return t.shown(e.Input)
}

func (all groups) get(id string) *Group {
	g := all[id]
	if g == nil {
		cause, _ := compare.CauseID(id).Cause()
		g = &Group{ID: id, Title: cause.Title, Examples: []*Example{}}
		all[id] = g
	}
	return g
}

func (all groups) forFailure(failure whatwg.ValidationError) *Group {
	g := all.get(failure.String())
	g.Title = failure.Meaning()
	return g
}

func (all groups) listed(filter Filter) []*Group {
	list := slices.DeleteFunc(slices.AppendSeq([]*Group{}, maps.Values(all)), func(g *Group) bool {
		return !filter.listsFinding(compare.Finding{ID: compare.CauseID(g.ID), Severity: g.Severity}, g.Tripped)
	})
	slices.SortFunc(list, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), cmp.Compare(a.ID, b.ID))
	})
	return list
}

func (t *tally) summary() *Summary {
	t.Causes = t.causes.listed(t.options.Filter)
	t.Rejected = t.rejected.listed(t.options.Filter)
	t.Refused = t.refused.listed(t.options.Filter)
	t.Hints = t.signs.hints(&t.Summary)
	// An accepted finding may stand in what was not read.
	knowsStale := t.options.Accepted != nil && !t.options.Update && len(t.Incomplete) == 0
	if !knowsStale {
		return &t.Summary
	}
	for _, e := range t.options.Accepted.Entries() {
		if !t.occurred[e] {
			t.Stale = append(t.Stale, accept.Entry{Input: t.shownEntry(e), Cause: e.Cause, Severity: e.Severity})
		}
	}
	return &t.Summary
}
