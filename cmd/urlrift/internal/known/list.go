// Package known holds the departures that a parser's owners know of, so that only
// a new one fails their CI. Its file is stored user data, which docs/regression.md
// defines.
package known

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// An Entry is the departure of one input.
type Entry struct {
	Input    regress.Input // its Source is ignored
	Fields   []regress.Field
	Severity compare.Severity
	// Label names its group for people. It is never compared.
	Label string
}

// EntryOf is the departure of an input whose answer has these changes.
func EntryOf(in regress.Input, changes []regress.Change, label string) Entry {
	e := Entry{Input: in, Label: label}
	for _, c := range changes {
		e.Fields = append(e.Fields, c.Field)
		e.Severity = max(e.Severity, c.Severity)
	}
	return e
}

// covers reports whether other departs in no other field than e, and is no graver.
func (e Entry) covers(other Entry) bool {
	isNew := func(field regress.Field) bool { return !slices.Contains(e.Fields, field) }
	return other.Severity <= e.Severity && !slices.ContainsFunc(other.Fields, isNew)
}

// entries has one entry for each input and base.
type entries map[regress.Input]Entry

func keyOf(in regress.Input) regress.Input {
	in.Source = ""
	return in
}

// add merges e into what its input has already.
func (m entries) add(e Entry) {
	e.Input = keyOf(e.Input)
	earlier := m[e.Input]
	e.Fields = slices.Concat(earlier.Fields, e.Fields)
	slices.Sort(e.Fields)
	e.Fields = slices.Compact(e.Fields)
	e.Severity = max(earlier.Severity, e.Severity)
	m[e.Input] = e
}

// A List is what a file holds, and what a run has found.
type List struct {
	stored, found entries
}

// Accepts notes that e occurs in this run, and reports whether it is known.
func (l *List) Accepts(e Entry) bool {
	stored, ok := l.stored[keyOf(e.Input)]
	isKnown := ok && stored.covers(e)
	if isKnown {
		e.Label = cmp.Or(stored.Label, e.Label) // so that --update changes few lines
	}
	l.found.add(e)
	return isKnown
}

// Len is the number of inputs that have departed in this run.
func (l *List) Len() int { return len(l.found) }

// Gone is the entries with one label whose inputs no longer depart.
type Gone struct {
	Label   string        `json:"label"`
	Count   int           `json:"count"`
	Example regress.Input `json:"example"` // the shortest
}

// Gone lists the entries that have not occurred in this run, the most frequent
// label first. It is never nil.
func (l *List) Gone() []Gone {
	byLabel := map[string]Gone{}
	for in, e := range l.stored {
		if _, occurs := l.found[in]; occurs {
			continue
		}
		g := byLabel[e.Label]
		if g.Count == 0 || cmp.Or(cmp.Compare(length(in), length(g.Example)), compareInputs(in, g.Example)) < 0 {
			g.Example = in
		}
		g.Label = e.Label
		g.Count++
		byLabel[e.Label] = g
	}
	list := []Gone{}
	for _, g := range byLabel {
		list = append(list, g)
	}
	slices.SortFunc(list, func(a, b Gone) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Label, b.Label))
	})
	return list
}

func length(in regress.Input) int { return len(in.Text) + len(in.Base.Text) }

// compareInputs sorts by input and then by base, an absent base first.
func compareInputs(a, b regress.Input) int {
	order := cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Base.Text, b.Base.Text))
	switch {
	case order != 0 || a.Base.Present == b.Base.Present:
		return order
	case a.Base.Present:
		return 1
	}
	return -1
}
