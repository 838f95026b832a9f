package regress

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// isMadeUp reports whether an answer is a fault, or has components that no one reading of the
// input has, however they are spelled. A rejection is not made up.
func (in Input) isMadeUp(a Answer) bool {
	if !a.Valid {
		return a.Fault != ""
	}
	// The href and the request target may lead elsewhere even where the components are right.
	leadsElsewhere := func(fields Fields) bool {
		return slices.ContainsFunc(in.madeUpFields(Answer{Fields: fields, EmptyOrAbsent: a.EmptyOrAbsent}), isOfAddress)
	}
	href, target := a.Fields[Href], a.Fields[RequestTarget]
	path, _, _ := strings.Cut(target.Text, "?")
	return len(in.madeUpFields(a)) > 0 ||
		href.Present && leadsElsewhere(Fields{Href: Some(href.Text + "#")}) || // "#" keeps a final space
		path != "/" && target.Present && leadsElsewhere(Fields{Path: Some(path)})
}

func isOfAddress(field Field) bool {
	return field == Scheme || field == Host || field == Port || field == Path
}

// madeUpFields lists the components in which an answer differs from the nearest reading by more than spelling.
func (in Input) madeUpFields(a Answer) []Field {
	_, hasHref := a.Fields[Href]
	got := componentsOf(a)
	var lists [][]Field
	for _, reading := range in.readings() {
		var madeUp []Field
		for i, field := range componentFields {
			_, isGiven := a.Fields[field]
			isAsRead := got[i].Text == reading[i].Text && slices.Contains(a.EmptyOrAbsent, field)
			if (isGiven || hasHref) && !isAsRead && !isRespelling(reading, compare.Component(i), got[i]) {
				madeUp = append(madeUp, field)
			}
		}
		lists = append(lists, madeUp)
	}
	return slices.MinFunc(lists, func(a, b []Field) int { return len(a) - len(b) })
}

// readings returns the components of WHATWG's reading and of the lenient split. Both drop some
// white space that a parser may keep, so it also reads the input with its white space escaped.
func (in Input) readings() (list []compare.Components) {
	escaped := in.withoutSource()
	escaped.Text = whiteSpace.ReplaceAllStringFunc(in.Text, escapeToken)
	escaped.Base.Text = whiteSpace.ReplaceAllStringFunc(in.Base.Text, escapeToken)
	for _, in := range slices.Compact([]Input{in.withoutSource(), escaped}) {
		for _, reading := range readingsOf(new(in.Compare())).accepting() {
			list = append(list, reading.Fields.components())
		}
	}
	return list
}

var whiteSpace = regexp.MustCompile(`[\x00- ]`)

// isRespelling reports whether v is a reading's component, at most written in another way, as "a%20b" is for "a b".
func isRespelling(reading compare.Components, c compare.Component, v compare.Value) bool {
	other := reading
	other[c] = v
	if c == compare.Path {
		for _, path := range []*compare.Value{&reading[c], &other[c]} {
			*path = normalField(Path, *path, "", false)
		}
	}
	severity := compare.SeverityBetween(reading, other)
	isSameText := c == compare.Path || whatwg.PercentDecode(reading[c].Text) == whatwg.PercentDecode(v.Text)
	isReescaped := severity == compare.SeverityContent && isSameText && reading[c].Present == v.Present
	return severity <= compare.SeveritySpelling || isReescaped
}
