// Package drift gathers what check finds, and groups it, in bounded memory.
//
// The parser that a baseline records is gone, so no input can be shrunk to show
// what in it matters. Drift is grouped by what its inputs have and the others lack.
package drift

import (
	"slices"
	"sync"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Log is every drift of a run. Add them all before asking for any.
type Log struct {
	bySeverity [compare.SeverityDestination + 1]*store.SpoolOf[record]
	count      int
	census     *census
	rules      func() []rule
	mask       func(regress.Drift) regress.Drift
}

// A record is a drift with the traits of its input.
type record struct {
	Drift  regress.Drift
	Traits []traitID
}

// NewLog returns an empty log, which shows each drift through mask. atExit is for
// [store.NewSpool].
func NewLog(mask func(regress.Drift) regress.Drift, atExit func(func())) *Log {
	l := &Log{census: newCensus(), mask: mask}
	l.rules = sync.OnceValue(l.census.rules)
	for severity := range l.bySeverity {
		l.bySeverity[severity] = store.NewSpoolOf[record](atExit)
	}
	return l
}

// AddSteady takes an input that has not drifted.
func (l *Log) AddSteady(in regress.Input) { l.census.addSteady(l.census.idsOf(traitsOf(in))) }

// Add takes a drift.
func (l *Log) Add(d regress.Drift) error {
	r := record{Drift: d, Traits: l.census.idsOf(traitsOf(d.Input))}
	l.count++
	l.census.addDrifted(kindOf(d), r.Traits)
	return l.bySeverity[d.Severity()].Add(r)
}

// Len is the number of drifts.
func (l *Log) Len() int { return l.count }

// Each calls f with every drift and the label of its group, gravest first, until it fails.
func (l *Log) Each(f func(d regress.Drift, label string) error) error {
	return l.each(func(r record) error {
		label, _ := l.groupOf(r)
		return f(l.mask(r.Drift), label)
	})
}

// EachLabel calls f with every drift's input, which is not masked, and the label of its group.
func (l *Log) EachLabel(f func(in regress.Input, label string)) error {
	return l.each(func(r record) error {
		label, _ := l.groupOf(r)
		f(r.Drift.Input, label)
		return nil
	})
}

func (l *Log) each(f func(record) error) error {
	for _, records := range slices.Backward(l.bySeverity[:]) {
		if err := records.Each(f); err != nil {
			return err
		}
	}
	return nil
}

// groupOf also returns the cause that makes the group, if one does.
func (l *Log) groupOf(r record) (label string, cause compare.CauseID) {
	k := kindOf(r.Drift)
	for _, rule := range l.rules() {
		if rule.takes(k, r.Traits) {
			t := l.census.traits[rule.trait]
			return t.String(), t.cause
		}
	}
	return string(k), ""
}

// Groups lists the groups, gravest first. It is never nil.
func (l *Log) Groups() ([]*Group, error) {
	groups := []*Group{}
	byLabel := map[string]*Group{}
	err := l.each(func(r record) error {
		label, cause := l.groupOf(r)
		if byLabel[label] == nil {
			byLabel[label] = &Group{Label: label, Cause: cause, traits: map[traitID]int{}}
			groups = append(groups, byLabel[label])
		}
		byLabel[label].add(r, l.mask)
		return nil
	})
	for _, g := range groups {
		if g.Cause == "" {
			g.Cause = g.commonCause(l.census)
		}
	}
	sortGravestFirst(groups)
	return groups, err
}
