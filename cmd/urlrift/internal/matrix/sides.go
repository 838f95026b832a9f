package matrix

import (
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var frameNames = map[regress.Follows]string{
	regress.FollowsBoth:    "as both frames",
	regress.FollowsRFC:     "as RFC 3986",
	regress.FollowsWHATWG:  "as WHATWG",
	regress.FollowsLenient: "as the lenient split",
	regress.FollowsNone:    "as no frame",
}

// WriteRow writes the parsers' answers to one input, under the frames' own.
func WriteRow(o render.Outline, row regress.Row) {
	title := "Parsers"
	if row.Severity > compare.SeverityNone {
		title += ", which differ with severity " + row.Severity.String()
	}
	o.Heading(2, title)
	writeSides(o, row)
	o.Line(render.Compared(Compared(row)))
}

// Compared lists the fields that two parsers gave. A parser that is alone is compared
// with the frames, on all that it gave.
func Compared(row regress.Row) []regress.Field {
	a := row.Answers[row.Sides[0].Parsers[0]]
	if len(row.Answers) > 1 || a.Skip || a.Fault != "" {
		return row.Compared
	}
	return union([]regress.Field{"valid"}, slices.Collect(maps.Keys(a.Fields)))
}

// writeSides writes a line for the parsers that answer alike, with the frame that they follow.
func writeSides(o render.Outline, row regress.Row) {
	for _, side := range row.Sides {
		label := screen.Escape(strings.Join(side.Parsers, ", "))
		a := row.Answers[side.Parsers[0]]
		if frame := frameNames[side.Follows]; frame != "" && a.Fault == "" {
			label += " (" + frame + ")"
		}
		switch {
		case a.Skip:
			o.Answer(label, "skipped", "")
		case a.Fault != "":
			firstLine, _, _ := strings.Cut(a.Error, "\n")
			o.Answer(label, string(a.Fault), screen.Clip(screen.Escape(firstLine), 2*screen.Columns))
		case !a.Valid:
			o.Answer(label, "rejected", "")
		default:
			o.Answer(label, "", values(row, side))
		}
	}
}

func values(row regress.Row, side regress.Side) string {
	const columns = 56
	var shown []string
	for _, field := range fieldsToShow(row, side) {
		v, _ := valueOf(row, side, field)
		shown = append(shown, string(field)+" "+render.Around(v, another(row, field, v), columns))
	}
	if len(shown) == 0 {
		return "accepted"
	}
	return strings.Join(shown, "  ")
}

// fieldsToShow chooses the two components that differ most gravely, or else the href.
// It adds a field for each other side that would look the same.
func fieldsToShow(row regress.Row, side regress.Side) (fields []regress.Field) {
	isGiven := func(f regress.Field) bool {
		_, ok := valueOf(row, side, f)
		return ok
	}
	for _, field := range row.Differing {
		isComponent := field != regress.Href && field != regress.RequestTarget
		if isComponent && isGiven(field) && len(fields) < 2 {
			fields = append(fields, field)
		}
	}
	fallbacks := slices.Concat(row.Differing, []regress.Field{regress.Href, regress.Host, regress.Path})
	if i := slices.IndexFunc(fallbacks, isGiven); len(fields) == 0 && i >= 0 {
		fields = append(fields, fallbacks[i])
	}
	for _, other := range row.Sides {
		differs := func(f regress.Field) bool {
			own, inOwn := valueOf(row, side, f)
			others, inOther := valueOf(row, other, f)
			return inOwn && inOther && own != others
		}
		if i := slices.IndexFunc(row.Differing, differs); i >= 0 && !slices.ContainsFunc(fields, differs) {
			fields = append(fields, row.Differing[i])
		}
	}
	return fields
}

func valueOf(row regress.Row, side regress.Side, field regress.Field) (compare.Value, bool) {
	for _, name := range side.Parsers {
		if v, ok := row.Answers[name].Fields[field]; ok {
			return v, true
		}
	}
	return compare.Value{}, false
}

// another returns a value of the field that differs from v, or else v.
func another(row regress.Row, field regress.Field, v compare.Value) compare.Value {
	for _, side := range row.Sides {
		if other, ok := valueOf(row, side, field); ok && other != v {
			return other
		}
	}
	return v
}
