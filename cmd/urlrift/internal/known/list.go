// Package known holds the departures that a parser's owners know of, so that only
// a new one fails their CI. Its file is stored user data, which docs/regression.md
// defines.
package known

import (
	"cmp"
	"slices"
	"strings"
	"unique"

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

// A departure is an entry without its input. Many inputs share one, and so it is interned.
type departure struct {
	fields   string // sorted, with spaces between
	severity compare.Severity
	label    string
}

// covers reports whether e departs in no other field than d, and is no graver.
func (d departure) covers(e Entry) bool {
	fields := d.fieldList()
	isNew := func(field regress.Field) bool { return !slices.Contains(fields, field) }
	return e.Severity <= d.severity && !slices.ContainsFunc(e.Fields, isNew)
}

func (d departure) fieldList() (fields []regress.Field) {
	for name := range strings.FieldsSeq(d.fields) {
		fields = append(fields, regress.Field(name))
	}
	return fields
}

// with merges e into what its input has already.
func (d departure) with(e Entry) unique.Handle[departure] {
	names := strings.Fields(d.fields)
	for _, field := range e.Fields {
		names = append(names, string(field))
	}
	slices.Sort(names)
	fields := strings.Join(slices.Compact(names), " ")
	return unique.Make(departure{fields: fields, severity: max(d.severity, e.Severity), label: e.Label})
}

// A key is an input without its source.
type key struct {
	text string
	base compare.Value
}

func keyOf(in regress.Input) key { return key{text: in.Text, base: in.Base} }

func (k key) input() regress.Input { return regress.Input{Text: k.text, Base: k.base} }

// A state is an input's departure in the file, and in this run. Either may be none.
type state struct{ stored, found unique.Handle[departure] }

var none = unique.Make(departure{})

// A List is what a file holds, and what a run has found.
type List struct {
	states map[key]state
}

func (l *List) stateOf(in regress.Input) state {
	if s, ok := l.states[keyOf(in)]; ok {
		return s
	}
	return state{stored: none, found: none}
}

// Accepts notes that e occurs in this run, and reports whether it is known.
func (l *List) Accepts(e Entry) bool {
	s := l.stateOf(e.Input)
	isKnown := s.stored != none && s.stored.Value().covers(e)
	if isKnown {
		e.Label = cmp.Or(s.stored.Value().label, e.Label) // so that --update changes few lines
	}
	s.found = s.found.Value().with(e)
	l.states[keyOf(e.Input)] = s
	return isKnown
}

// Keep notes that an input was not compared in this run. If it has an entry, that is
// not gone, and stays in the file.
func (l *List) Keep(in regress.Input) {
	if s := l.stateOf(in); s.stored != none && s.found == none {
		l.states[keyOf(in)] = state{stored: s.stored, found: s.stored}
	}
}

// Len is the number of inputs that have departed in this run.
func (l *List) Len() (count int) {
	for _, s := range l.states {
		if s.found != none {
			count++
		}
	}
	return count
}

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
	for k, s := range l.states {
		if s.found != none {
			continue
		}
		in, label := k.input(), s.stored.Value().label
		g := byLabel[label]
		if g.Count == 0 || cmp.Or(cmp.Compare(length(in), length(g.Example)), compareInputs(in, g.Example)) < 0 {
			g.Example = in
		}
		g.Label = label
		g.Count++
		byLabel[label] = g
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
