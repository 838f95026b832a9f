package drift

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// The fields of a change that are about the whole answer.
const (
	valid regress.Field = "valid"
	fault regress.Field = "fault"
	skip  regress.Field = "skip"
)

// A kind is how an answer has changed, such as "host changed".
type kind string

func kindOf(d regress.Drift) kind {
	c := mainChange(d)
	frame, field := splitField(c.Field)
	switch {
	case field == valid && c.New.Text == "true":
		return kind(frame + "newly accepted")
	case field == valid:
		return kind(frame + "newly rejected")
	case field == skip:
		return "newly skipped"
	case field == fault && c.New.Present:
		return kind(frame + "a new " + c.New.Text)
	case field == fault:
		return kind(frame + "no longer a " + c.Old.Text)
	case c.Lost:
		return kind(field + " no longer given")
	case d.Severity() == compare.SeveritySpelling:
		return kind(frame + string(field) + " respelled")
	case !c.New.Present:
		return kind(frame + string(field) + " dropped")
	case !c.Old.Present:
		return kind(frame + string(field) + " added")
	}
	return kind(frame + string(field) + " changed")
}

// mainChange is the gravest change that is not of a field that repeats others.
func mainChange(d regress.Drift) regress.Change {
	i := slices.IndexFunc(d.Changes, func(c regress.Change) bool { return !repeatsOthers(c) })
	return d.Changes[max(i, 0)]
}

func repeatsOthers(c regress.Change) bool {
	_, field := splitField(c.Field)
	return slices.Contains([]regress.Field{regress.Href, regress.RequestTarget, "outcome", "severity"}, field)
}

// splitField cuts "whatwg.host", of a baseline of both frames, into "whatwg: " and "host".
func splitField(whole regress.Field) (frame string, field regress.Field) {
	before, after, found := strings.Cut(string(whole), ".")
	if !found {
		return "", whole
	}
	return before + ": ", regress.Field(after)
}
