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
	*Options
	Summary
	causes, rejected, refused groups
	signs                     signs
}

func newTally(o *Options) *tally {
	t := &tally{Options: o, causes: groups{}, rejected: groups{}, refused: groups{}}
	// Empty and not nil, so that JSON has {} and [] and not null.
	t.Summary = Summary{
		Outcomes:   map[compare.Outcome]int{},
		Severities: map[compare.Severity]int{},
		Coverage:   read.NewCoverage(),
		Stale:      []accept.Entry{},
		Filtered:   o.Filter.IsSet(),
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
	if t.Gate.Trips(compare.Agree, nil) {
		t.Tripped += n
	}
}

func (t *tally) add(it *item) {
	if it.IsInput() {
		t.addResult(it)
		return
	}
	if it.Problem != "" && t.Gate.IsSet() {
		t.Tripped++
	}
	if warning := t.Add(&it.Entry); warning != "" {
		t.Warn(warning)
	}
}

func (t *tally) addResult(it *item) {
	r := &it.result
	t.count(1, r.Outcome, r.Severity)
	t.signs.add(it)
	var unaccepted []compare.Finding
	accepted := false
	switch r.Outcome {
	case compare.Refused:
		t.addTo(t.refused.get(r.Reason()), it, compare.Finding{}, false)
	case compare.Neither:
		accepted = t.accepts(r.Input, accept.Neither)
		t.addTo(t.rejected.forFailure(r.Failure()), it, compare.Finding{}, accepted)
	default:
		unaccepted = t.addFindings(it)
		accepted = len(unaccepted) == 0
	}
	if accepted {
		t.Summary.Accepted++
	} else if t.Gate.Trips(r.Outcome, unaccepted) {
		t.Tripped++
	}
}

// addFindings counts each cause once, and returns those that are not accepted.
func (t *tally) addFindings(it *item) (unaccepted []compare.Finding) {
	for i, f := range it.findings {
		if slices.ContainsFunc(it.findings[:i], func(earlier compare.Finding) bool { return earlier.ID == f.ID }) {
			continue
		}
		accepted := t.accepts(it.Input, f.ID)
		if !accepted {
			unaccepted = append(unaccepted, f)
		}
		t.addTo(t.causes.get(string(f.ID)), it, f, accepted)
	}
	return unaccepted
}

// accepts also knows an input by its masked form, which is what an accept file
// written under --redact holds.
func (t *tally) accepts(input string, cause compare.CauseID) bool {
	list := t.Options.Accepted
	if list == nil {
		return false
	}
	plain := accept.Entry{Input: input, Cause: cause}
	masked := accept.Entry{Input: redact.Text(input), Cause: cause}
	if t.AcceptAll && t.Redact {
		plain = masked
	}
	for _, e := range []accept.Entry{plain, masked} {
		occurred, listed := list[e]
		if listed || t.AcceptAll {
			if !occurred {
				e.Input = strings.Clone(e.Input) // or it would keep its whole block alive
				list[e] = true
			}
			return true
		}
	}
	return false
}

func (t *tally) addTo(g *Group, it *item, f compare.Finding, accepted bool) {
	g.Count++
	g.Severity = max(g.Severity, f.Severity)
	if accepted {
		g.Accepted++
	} else if t.Filter.listsCause(f.ID, f.Severity) {
		g.addExample(it, f, t.Options)
	}
}

func (all groups) get(id string) *Group {
	g := all[id]
	if g == nil {
		cause, _ := compare.CauseID(id).Cause()
		g = &Group{ID: id, Title: cause.Title, Examples: []Example{}}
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
		return !filter.listsCause(compare.CauseID(g.ID), g.Severity)
	})
	slices.SortFunc(list, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), cmp.Compare(a.ID, b.ID))
	})
	return list
}

func (t *tally) summary() *Summary {
	t.Causes = t.causes.listed(t.Filter)
	t.Rejected = t.rejected.listed(t.Filter)
	t.Refused = t.refused.listed(t.Filter)
	if t.Options.Accepted != nil && !t.AcceptAll {
		for _, e := range t.Options.Accepted.Entries(false) {
			if t.Redact {
				e.Input = redact.Text(e.Input)
			}
			t.Stale = append(t.Stale, e)
		}
	}
	t.Hints = t.signs.hints(&t.Summary)
	return &t.Summary
}
