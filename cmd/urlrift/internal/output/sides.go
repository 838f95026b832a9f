package output

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var frameNames = map[regress.Follows]string{
	regress.FollowsBoth:    "as both frames",
	regress.FollowsRFC:     "as RFC 3986",
	regress.FollowsWHATWG:  "as WHATWG",
	regress.FollowsLenient: "as the lenient split",
}

// rowOutline has the parsers' answers to one input, to stand under the frames' own.
func rowOutline(row regress.Row) (o outline) {
	title := "Parsers"
	if row.Severity > compare.SeverityNone {
		title += ", which differ with severity " + row.Severity.String()
	}
	if row.TwoHosts {
		title += ", and name two hosts"
	}
	o.section(title)
	o.sides(row)
	o.facts(compared(comparedInRow(row)))
	return o
}

// comparedInRow lists the fields that two parsers gave. A parser that is alone is
// compared with the frames, on all that it gave.
func comparedInRow(row regress.Row) []regress.Field {
	if len(row.Answers) > 1 {
		return row.Compared
	}
	return parsers.FieldsOf(row.Answers[row.Sides[0].Parsers[0]])
}

// sides has a line for the parsers that answer alike, with the frame that they follow.
func (o *outline) sides(row regress.Row) {
	for _, side := range row.Sides {
		label := strings.Join(side.Parsers, ", ")
		a := row.Answers[side.Parsers[0]]
		if frame := frameNames[side.Follows]; frame != "" && a.Fault == "" {
			label += " (" + frame + ")"
		}
		o.add(answerBlock, label, answerOf(row, side)...)
	}
}

func answerOf(row regress.Row, side regress.Side) (line []phrase) {
	switch a := row.Answers[side.Parsers[0]]; {
	case a.Skip:
		return []phrase{words("skipped")}
	case a.Fault != "":
		firstLine, _, _ := strings.Cut(a.Error, "\n")
		return []phrase{
			{
				words: string(a.Fault), quote: screen.Clip(screen.Escape(firstLine), 2*screen.Columns),
				isProse: firstLine != "",
			},
		}
	case !a.Valid:
		return []phrase{words("rejected")}
	}
	for _, field := range fieldsToShow(row, side) {
		v, _ := valueOf(row, side, field)
		line = append(line, differing(string(field), v, another(row, field, v)))
	}
	if len(line) == 0 {
		return []phrase{words("accepted")}
	}
	return line
}

// fieldsToShow chooses the two components that differ most gravely, or else the href.
// It adds a field for each other side that would look the same.
func fieldsToShow(row regress.Row, side regress.Side) (fields []regress.Field) {
	isGiven := func(f regress.Field) bool {
		_, ok := valueOf(row, side, f)
		return ok
	}
	if row.TwoHosts && isGiven(regress.Host) {
		fields = append(fields, regress.Host)
	}
	for _, field := range row.Differing {
		isComponent := field != regress.Href && field != regress.RequestTarget
		if isComponent && isGiven(field) && len(fields) < 2 && !slices.Contains(fields, field) {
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
