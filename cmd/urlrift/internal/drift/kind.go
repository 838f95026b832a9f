package drift

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A kind is how an answer has changed, such as "host changed".
type kind string

func kindOf(d regress.Drift) kind {
	c := mainChange(d)
	frame, field := splitField(c.Field)
	switch {
	case field == parsers.Valid && c.New.Text == "true":
		return kind(frame + "newly accepted")
	case field == parsers.Valid:
		return kind(frame + "newly rejected")
	case field == parsers.Skip:
		return "newly skipped"
	case field == parsers.Fault && c.New.Present:
		return kind(frame + "a new " + c.New.Text)
	case field == parsers.Fault:
		return kind(frame + "no longer a " + c.Old.Text)
	case c.Lost:
		return kind(field + " no longer given")
	}
	return kind(frame + string(field) + " " + Verb(c))
}

// Verb says what has become of a field.
func Verb(c regress.Change) string {
	switch {
	case c.Severity == compare.SeveritySpelling:
		return "respelled"
	case !c.New.Present:
		return "dropped"
	case !c.Old.Present:
		return "added"
	}
	return "changed"
}

// mainChange is the gravest change that is not of a field that repeats others.
func mainChange(d regress.Drift) regress.Change {
	i := slices.IndexFunc(d.Changes, func(c regress.Change) bool { return !RepeatsOthers(c) })
	return d.Changes[max(i, 0)]
}

// RepeatsOthers is true of a change that follows from others, as that of an href does.
func RepeatsOthers(c regress.Change) bool {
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
