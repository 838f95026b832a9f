// Package drift gathers what check finds, and groups it, in bounded memory.
//
// The parser that a baseline records is gone, so no input can be shrunk to show
// what in it matters. Drift is grouped by what its inputs have and the others lack.
package drift

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/spool"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Log is every drift of a run. Add them all before asking for any.
type Log struct {
	bySeverity [compare.SeverityDestination + 1]*spool.List[regress.Drift]
	count      int
	census     *census
	rules      []rule
	hasRules   bool
}

// NewLog returns an empty log. atExit is for [spool.New].
func NewLog(atExit func(func())) *Log {
	l := &Log{census: newCensus()}
	for severity := range l.bySeverity {
		l.bySeverity[severity] = spool.NewList[regress.Drift](atExit)
	}
	return l
}

// AddSteady takes an input that has not drifted.
func (l *Log) AddSteady(in regress.Input) { l.census.addSteady(traitsOf(in)) }

// Add takes a drift.
func (l *Log) Add(d regress.Drift) error {
	l.count++
	l.census.addDrifted(kindOf(d), traitsOf(d.Input))
	return l.bySeverity[d.Severity()].Add(d)
}

// Len is the number of drifts.
func (l *Log) Len() int { return l.count }

// Each calls f with every drift and the label of its group, gravest first, until it fails.
func (l *Log) Each(f func(d regress.Drift, label string) error) error {
	return l.each(func(d regress.Drift, list traits) error {
		label, _ := l.groupOf(d, list)
		return f(d, label)
	})
}

func (l *Log) each(f func(regress.Drift, traits) error) error {
	for _, drifts := range slices.Backward(l.bySeverity[:]) {
		err := drifts.Each(func(d regress.Drift) error { return f(d, traitsOf(d.Input)) })
		if err != nil {
			return err
		}
	}
	return nil
}

// groupOf also returns the cause that makes the group, if one does.
func (l *Log) groupOf(d regress.Drift, list traits) (label string, cause compare.CauseID) {
	if !l.hasRules {
		l.rules, l.hasRules = l.census.rules(), true
	}
	k := kindOf(d)
	for _, r := range l.rules {
		if r.takes(k, list) {
			return r.trait.String(), r.trait.cause
		}
	}
	return string(k), ""
}

// Groups lists the groups, gravest first. It is never nil.
func (l *Log) Groups() ([]*Group, error) {
	groups := []*Group{}
	byLabel := map[string]*Group{}
	err := l.each(func(d regress.Drift, list traits) error {
		label, cause := l.groupOf(d, list)
		if byLabel[label] == nil {
			byLabel[label] = &Group{Label: label, Cause: cause, causes: map[compare.CauseID]int{}}
			groups = append(groups, byLabel[label])
		}
		byLabel[label].add(d, list)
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
