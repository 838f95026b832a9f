package run

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// An Account is what a run says of itself, whatever its judge. Every summary has it.
type Account struct {
	Filtered bool `json:"filtered"` // some results may be left out
	Redacted bool `json:"redacted"`
	read.Coverage
	// ByGap counts the inputs by why they were not compared. Those that were have [NoGap].
	ByGap [gapCount]int `json:"-"`
	// SetAside counts the links that no parser will meet, by their note.
	SetAside map[compare.NoteID]int `json:"set_aside"`
	Accepted int                    `json:"accepted"` // inputs all of whose findings are
	Allowed  int                    `json:"allowed"`  // inputs with a finding that --allow lets pass
	// Hosts are those with the most divergent inputs.
	Hosts []HostCount `json:"hosts"`
	// The accepted entries that no longer occur: an accept file's, or known departures.
	Stale           []StaleFinding    `json:"stale,omitzero"`
	StaleDepartures []StaleDepartures `json:"gone,omitzero"`
	Tripped         int               `json:"tripped"` // inputs and unreadable entries
	Hints           []string          `json:"hints"`
	// Shortfall says why too little was compared for the gate or the stored file.
	Shortfall string `json:"shortfall,omitempty"`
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

// A StaleFinding is an entry of an accept file.
type StaleFinding struct {
	Input    string           `json:"input"`
	Cause    compare.CauseID  `json:"cause"`
	Severity compare.Severity `json:"severity"`
}

// StaleDepartures are the known departures with one label.
type StaleDepartures struct {
	Label   string        `json:"label"`
	Count   int           `json:"count"`
	Example regress.Input `json:"example"` // the shortest
}

// closeAccount adds what is known only once every input has been counted.
func (r *Run) closeAccount() {
	a := &r.Account
	if r.files != nil {
		a.Files = r.files.Counts
	}
	a.Hosts = r.hosts.mostFirst()
	a.Hosts = a.Hosts[:min(len(a.Hosts), namedHosts)]
	a.Shortfall = r.shortfall()
	if r.Gate.IsSet() {
		a.Tripped += a.Unreadable
	}
	var stale []store.Entry
	// An accepted finding may stand in what was not read.
	if r.accepted != nil && !r.Update && len(a.Incomplete) == 0 && a.Unreadable == 0 && a.Shortfall == "" {
		stale = r.accepted.Stale(r.Redactor)
	}
	if r.AcceptKind == store.Departures {
		a.StaleDepartures = byLabel(stale)
		return
	}
	a.Stale = []StaleFinding{}
	for _, e := range stale {
		a.Stale = append(a.Stale, StaleFinding{e.Input.Text, e.Cause, e.Severity})
	}
}

// byLabel has the most frequent label first.
func byLabel(stale []store.Entry) []StaleDepartures {
	length := func(in regress.Input) int { return len(in.Text) + len(in.Base.Text) }
	groups := map[string]StaleDepartures{}
	for _, e := range stale {
		g := groups[e.Label]
		if g.Count == 0 || length(e.Input) < length(g.Example) {
			g.Label, g.Example = e.Label, e.Input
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
