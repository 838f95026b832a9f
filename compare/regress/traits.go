package regress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// traits are what is true of an input, or of every input of a group. A group's title says no more.
type traits struct {
	// A group has one severity and one direction. The direction is such as "newly rejected", and is empty for
	// a change in a field.
	severity  compare.Severity
	direction string
	// difference is such as "host dropped". It is empty if the inputs differ in several ways. Each input then
	// differs in one of the fields.
	difference string
	fields     []string
	causes     []compare.CauseID // gravest first
}

func newTraits(severity compare.Severity, difference string, field Field, causes []compare.CauseID) traits {
	return traits{severity, "", difference, []string{string(field)}, causes}
}

func (t traits) kind() string { return t.severity.String() + t.direction }

// with returns the traits of two sets of inputs together.
func (t traits) with(other traits) traits {
	if t.difference != other.difference {
		t.difference = ""
	}
	t.fields = slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.fields, other.fields))))
	t.causes = inBoth(t.causes, other.causes)
	return t
}

func inBoth[T comparable](a, b []T) []T {
	return slices.DeleteFunc(slices.Clone(a), func(v T) bool { return !slices.Contains(b, v) })
}

// title is such as "content: path or query differs, with outer-whitespace".
func (t traits) title() string {
	title := t.severity.String() + ": " + cmp.Or(t.difference, strings.Join(t.fields, " or ")+" differs")
	if len(t.causes) > 0 {
		title += ", with " + string(t.causes[0])
	}
	return title
}

func traitsOfDrift(d Drift) traits {
	main := mainChange(d.Changes)
	if main.Severity < d.Severity() {
		main = d.Changes[0]
	}
	main = inComponent(main)
	t := newTraits(d.Severity(), main.title(), main.Field, causesOf(d.Input.Compare()))
	switch _, field := main.Field.cutFrame(); {
	case main.Lost || field == faultField: // no cause explains those
		t.direction, t.causes = t.difference, nil
	case field == validField:
		t.direction = t.difference
	}
	return t
}

func (f *finding) traits() traits {
	isIncidental := func(id compare.CauseID) bool { return f.Answer.Fault != "" || !f.isExplainedBy(id) }
	t := newTraits(f.Severity, f.Title(), f.symptom().field, slices.DeleteFunc(slices.Clone(f.Causes), isIncidental))
	if f.Departure.Field == "" {
		t.direction = t.difference
	}
	if f.frame == "" {
		t.direction += fmt.Sprint(f.Departure.ForeignHost) // a profile lists the foreign hosts under their own heading
	}
	return t
}

// traitsOfRow goes by the two parsers that are farthest apart.
func traitsOfRow(r *Row) traits {
	p := farthestPair(r)
	lacking := p.second
	if p.change.Old.Text == "" || p.change.Old.Text == "false" {
		lacking = p.first
	}
	t := newTraits(r.Severity, "", p.change.Field, r.Causes)
	switch {
	case r.NoHost:
		t.difference = lacking + " finds no host"
	case p.change.Field == validField:
		t.difference = lacking + " rejects"
	case p.change.Field == faultField:
		t.difference = "a parser gives no answer"
	}
	t.direction = fmt.Sprint(r.TwoHosts, t.difference)
	return t
}
