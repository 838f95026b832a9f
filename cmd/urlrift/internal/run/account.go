package run

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// An Account is what a run read, compared and accepted, whatever its judge. Every summary has one.
type Account struct {
	Filtered bool   `json:"filtered"` // a filter may have kept results out of the output
	Redacted bool   `json:"redacted"`
	Settings string `json:"settings,omitempty"` // the file that flags were taken from
	read.Coverage
	// ByGap counts the inputs by why they were not compared. The compared inputs are under [NoGap].
	ByGap [gapCount]int `json:"-"`
	// SetAside counts the links that no parser will meet, by their note.
	SetAside map[compare.NoteID]int `json:"set_aside"`
	Accepted int                    `json:"accepted"` // inputs whose findings are all accepted
	Allowed  int                    `json:"allowed"`  // inputs with a finding that --allow lets pass
	// Hosts are the hosts with the most listed inputs. Only the judge of report ranks them.
	Hosts []HostCount `json:"hosts"`
	// Stale and StaleDepartures have the entries of the accept file that the run did not find.
	Stale           []StaleFinding    `json:"stale,omitzero"`
	StaleDepartures []StaleDepartures `json:"gone,omitzero"`
	Tripped         int               `json:"tripped"` // inputs and unreadable entries
	Hints           []string          `json:"hints"`
	// Shortfall says why too little was compared for the gate or the stored file.
	Shortfall string `json:"shortfall,omitempty"`
	// HasOnlyReferences says that no input for a parser had a scheme or a base.
	HasOnlyReferences bool `json:"-"`
}

// A HostCount is how many listed inputs have one host.
type HostCount struct {
	Host  string `json:"host"`
	Count int    `json:"count"`
	// AtLeast says that there were too many hosts to count them all, so the count may be too low.
	AtLeast bool `json:"at_least,omitempty"`
}

// total is the number of inputs.
func (a *Account) total() (n int) {
	for _, count := range a.ByGap {
		n += count
	}
	return n
}

// WhatTripped counts, in words, what has tripped the gate.
func (a *Account) WhatTripped() string {
	inputs, unreadable := screen.Count(a.Tripped-a.Unreadable, "input"), screen.Count(a.Unreadable, "unreadable item")
	switch a.Unreadable {
	case 0:
		return inputs
	case a.Tripped:
		return unreadable
	}
	return inputs + " and " + unreadable
}

// A StaleFinding is an entry of an accept file that the run did not find.
type StaleFinding struct {
	Input    string           `json:"input"`
	Cause    compare.CauseID  `json:"cause"`
	Severity compare.Severity `json:"severity"`
}

// StaleDepartures counts the known departures with one label that the run did not find.
type StaleDepartures struct {
	Label   string        `json:"label"`
	Count   int           `json:"count"`
	Example regress.Input `json:"example"` // the shortest input among them
}

// Gaps has a phrase for each reason why some inputs were not compared.
func (a *Account) Gaps() (phrases []string) {
	for gap := PastLimit; gap < NoURL; gap++ {
		if n := a.ByGap[gap]; n > 0 {
			phrases = append(phrases, screen.Count(n, "input")+" "+gap.phrase())
		}
	}
	return phrases
}

// closeAccount adds what is known only once every input has been counted.
func (r *Run) closeAccount(coverage Coverage) {
	a := &r.Account
	r.coverage = coverage
	if r.files != nil {
		a.Files = r.files.Counts
	}
	a.Hints = append(a.Hints, coverage.Hints...)
	a.Shortfall = r.shortfall()
	if r.Gate.IsSet() {
		a.Tripped += a.Unreadable
	}
	var stale []*known.Entry
	// An entry is not called stale if its finding may be in something that was not read.
	wasAllRead := len(a.Incomplete) == 0 && a.Unreadable == 0 && a.Shortfall == ""
	if r.Accepted != nil && !r.Prune && wasAllRead {
		stale = r.Accepted.Stale(r.scope())
	}
	if r.AcceptKind == known.Departures {
		a.StaleDepartures = byLabel(stale, r.Redactor)
		return
	}
	a.Stale = []StaleFinding{}
	for _, e := range stale {
		a.Stale = append(a.Stale, StaleFinding{e.ShownInput(r.Redactor).Text, e.Cause, e.Severity})
	}
}

// scope says which entries of the accept file the run could have found.
func (r *Run) scope() known.Scope {
	misses := func(e *known.Entry) bool { return r.Gate.isFindingOfOtherGate(e.Cause) }
	return known.Scope{Parsers: r.coverage.Parsers, Misses: misses}
}

// byLabel counts the stale entries of each label, and lists the most frequent label first.
func byLabel(stale []*known.Entry, r redact.Redactor) []StaleDepartures {
	groups := map[string]StaleDepartures{}
	for _, e := range stale {
		g := groups[e.Label]
		if g.Count == 0 || len(e.Input.Text+e.Input.Base.Text) < len(g.Example.Text+g.Example.Base.Text) {
			g.Label, g.Example = e.Label, regress.Input(e.ShownInput(r))
		}
		g.Count++
		groups[e.Label] = g
	}
	list := slices.AppendSeq([]StaleDepartures{}, maps.Values(groups))
	slices.SortFunc(list, func(a, b StaleDepartures) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Label, b.Label))
	})
	return list
}
