package judge

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A DriftLog holds every drift of a run, in bounded memory.
type DriftLog struct {
	Len int

	bySeverity [compare.SeverityDestination + 1]*store.Spool
	encoders   [compare.SeverityDestination + 1]*gob.Encoder // unlike JSON, gob keeps a string's exact bytes
	grouper    regress.Grouper[regress.Drift]
	labels     map[int]string // by class
}

type classedDrift struct {
	Drift regress.Drift
	Class int
}

// A DriftGroup is the drifts that one change in a parser seems to have caused.
type DriftGroup struct {
	Label    string           `json:"label"` // no other group has it
	Title    string           `json:"title"`
	Severity compare.Severity `json:"severity"`
	Count    int              `json:"count"`
	Cause    compare.CauseID  `json:"cause,omitempty"`
	// Example is the group's most everyday drift. A long text in it is cut.
	Example regress.Drift `json:"example"`
}

// NewDriftLog returns an empty log. atExit is for [store.NewSpool].
func NewDriftLog(atExit func(func())) *DriftLog {
	l := &DriftLog{labels: map[int]string{}}
	l.grouper.Choose = func(drifts []regress.Drift) []regress.Drift {
		return []regress.Drift{slices.MinFunc(drifts, func(a, b regress.Drift) int {
			return complexity(a.Input) - complexity(b.Input)
		})}
	}
	for severity := range l.bySeverity {
		l.bySeverity[severity] = store.NewSpool(atExit)
		l.encoders[severity] = gob.NewEncoder(l.bySeverity[severity])
	}
	return l
}

// Add takes a drift twice. It uses the exact drift for grouping, and stores the masked drift for the output.
func (l *DriftLog) Add(d, masked regress.Drift) error {
	l.Len++
	class := l.grouper.AddDrift(d, excerptOf(masked))
	return l.encoders[d.Severity()].Encode(classedDrift{masked, class})
}

// Groups lists the groups once every drift has been added, gravest first. The list is never nil.
func (l *DriftLog) Groups() []DriftGroup {
	groups, titles := []DriftGroup{}, labels{}
	found := l.grouper.Groups()
	for _, g := range found {
		titles[g.Title]++
	}
	for _, g := range found {
		example := g.Examples[0]
		label := titles.of(g.Title, example.Input)
		groups = append(groups, DriftGroup{label, g.Title, example.Severity(), g.Count, g.Cause, example})
		for _, class := range g.Classes {
			l.labels[class] = label
		}
	}
	slices.SortStableFunc(groups, func(a, b DriftGroup) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count))
	})
	return groups
}

// Each calls f with every drift and the label that [DriftLog.Groups] gave its group, gravest first.
func (l *DriftLog) Each(f func(d regress.Drift, label string)) error {
	for _, spool := range slices.Backward(l.bySeverity[:]) {
		decoder := gob.NewDecoder(spool.Reader())
		for {
			var d classedDrift
			if err := decoder.Decode(&d); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return fmt.Errorf("cannot read a temporary file: %w", err)
			}
			f(d.Drift, l.labels[d.Class])
		}
	}
	return nil
}
