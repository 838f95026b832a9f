package matrix

import (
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
	if len(row.Answers) > 1 {
		o.Line(render.Compared(row.Compared))
	}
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

// values shows the two components that tell this side from the others most, or else its href.
func values(row regress.Row, side regress.Side) string {
	const most, columns = 2, 56
	var shown []string
	show := func(field regress.Field) {
		if v, ok := valueOf(row, side, field); ok && len(shown) < most {
			shown = append(shown, string(field)+" "+render.Around(v, another(row, field, v), columns))
		}
	}
	isWhole := func(f regress.Field) bool { return f == regress.Href || f == regress.RequestTarget }
	for _, field := range slices.DeleteFunc(slices.Clone(row.Differing), isWhole) {
		show(field)
	}
	for _, field := range slices.Concat(row.Differing, []regress.Field{regress.Href, regress.Host, regress.Path}) {
		if len(shown) == 0 {
			show(field)
		}
	}
	if len(shown) == 0 {
		return "accepted"
	}
	return strings.Join(shown, "  ")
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
