package regress

import (
	"errors"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// An Allowable is something that a parser does on purpose: a [compare.CauseID], or one of these.
type Allowable string

const (
	// IRI is to take an IRI (RFC 3987), as it is written or as the URI that it maps to.
	IRI Allowable = "iri"
	// Normalization is to give an answer that RFC 3986's sections 6.2.2 and 6.2.3 make
	// equal to the expected one.
	Normalization Allowable = "normalization"
	// Lenient is not to validate: to accept an invalid input, with the components of the
	// lenient split or of WHATWG's reading, however they are spelled.
	Lenient Allowable = "lenient"
)

// Causes lists those that the word allows, which for [IRI] are those that the mapping to a
// URI takes away.
func (a Allowable) Causes() []compare.CauseID {
	switch a {
	case IRI:
		return []compare.CauseID{"non-ascii", "unicode-host"}
	case Normalization, Lenient:
		return nil
	}
	return []compare.CauseID{compare.CauseID(a)}
}

// allows reports whether all that departs in an input is allowed. It takes a witness for
// each departure that was found in it.
func allows(allow []Allowable, f *finding, witnesses []*witness) bool {
	if len(allow) == 0 || f.Expected == nil {
		return false
	}
	if slices.Contains(allow, Normalization) && f.isNormalization() {
		return true
	}
	withoutIRI := slices.DeleteFunc(slices.Clone(allow), func(word Allowable) bool { return word == IRI })
	isOnlyNormalization := true
	for _, w := range witnesses {
		// Shrinking puts an "é" for any character, also for one that no IRI has.
		if !w.isAllowedBy(allow) || !w.isAllowedBy(withoutIRI) && f.Input.hasCharacterOfNoIRI() {
			return false
		}
		isOnlyNormalization = isOnlyNormalization && w.isAllowedBy([]Allowable{Normalization}) && !w.hasOnlyCausesOf(allow)
	}
	return !isOnlyNormalization && f.isNearAReading()
}

// wordsThatAllow lists each word that would allow an input, were it added to those that do not.
// It leaves out [Lenient], which would pass most bugs of a parser that means to validate.
func wordsThatAllow(allow []Allowable, f *finding, witnesses []*witness) []Allowable {
	words := []Allowable{Normalization, IRI}
	for _, w := range witnesses {
		for _, id := range w.Causes {
			words = append(words, Allowable(id))
		}
	}
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word Allowable) bool {
		return !allows(append(slices.Clip(allow), word), f, witnesses)
	})
}

// isAllowedBy is for a minimal input, which has no cause that its departure does not need.
func (f *finding) isAllowedBy(allow []Allowable) bool {
	if f.Expected == nil {
		return false
	}
	if slices.Contains(allow, Normalization) && f.isNormalization() {
		return true
	}
	takesIRI := slices.Contains(allow, IRI) && f.frame == RFC && f.Departure.Kind == Accepted && f.Input.isIRI()
	isLenient := slices.Contains(allow, Lenient) && f.Departure.Kind == Accepted
	return (takesIRI || isLenient || f.hasOnlyCausesOf(allow)) && f.isNearAReading()
}

func (f *finding) hasOnlyCausesOf(allow []Allowable) bool {
	isNotAllowed := func(id compare.CauseID) bool {
		return !slices.ContainsFunc(allow, func(word Allowable) bool {
			return slices.Contains(word.Causes(), id) && (word != IRI || !f.Input.hasCharacterOfNoIRI())
		})
	}
	causes := f.Causes
	if f.isNoBaseIncidental {
		causes = slices.DeleteFunc(slices.Clone(causes), func(id compare.CauseID) bool { return id == noBase })
	}
	return len(causes) > 0 && !slices.ContainsFunc(causes, isNotAllowed)
}

func (in Input) isIRI() bool {
	_, err := rfc.IRIReference.Parse(in.Text)
	if err == nil && in.Base.Present {
		_, err = rfc.IRI.Parse(in.Base.Text)
	}
	return err == nil
}

func (in Input) hasCharacterOfNoIRI() bool {
	return slices.ContainsFunc([]string{in.Text, in.Base.Text}, func(text string) bool {
		_, err := rfc.IRIReference.Parse(text)
		rejection, isRejected := errors.AsType[*rfc.SyntaxError](err)
		return isRejected && slices.ContainsFunc(rejection.Violations, func(v rfc.Violation) bool {
			return v.Offset < len(text) && text[v.Offset] >= utf8.RuneSelf
		})
	})
}

func (f *finding) isNormalization() bool { return SameWhenNormalized(*f.Expected, f.Answer) }

// isNearAReading reports whether the answer is a rejection, or has in each component what
// one reading has, however that is spelled. A cause accounts for no other answer: the NUL
// of "http://a\x00@b/" is no reason to find the host "a".
func (f *finding) isNearAReading() bool {
	if f.Answer.Fault != "" || !f.Answer.Valid {
		return f.Answer.Fault == ""
	}
	return len(f.strayFields()) == 0
}

// strayFields lists the components in which an answer is not near the nearest reading.
func (f *finding) strayFields() []Field {
	_, hasHref := f.Answer.Fields[Href]
	got := componentsOf(f.Answer)
	var lists [][]Field
	for _, reading := range f.Input.readings() {
		var stray []Field
		for i, field := range componentFields {
			_, isGiven := f.Answer.Fields[field]
			if (isGiven || hasHref) && !isSpelledOtherwise(reading, compare.Component(i), got[i], slices.Contains(f.Answer.EmptyOrAbsent, field)) {
				stray = append(stray, field)
			}
		}
		lists = append(lists, stray)
	}
	return slices.MinFunc(lists, func(a, b []Field) int { return len(a) - len(b) })
}

// readings has the components of WHATWG's reading and of the lenient split. Both drop some white
// space, so it also has them for the input with that escaped.
func (in Input) readings() (list []compare.Components) {
	escape := func(text string) string {
		return whiteSpace.ReplaceAllStringFunc(text, escapeToken)
	}
	escaped := Input{Text: escape(in.Text), Base: compare.Value{Text: escape(in.Base.Text), Present: in.Base.Present}}
	for _, in := range slices.Compact([]Input{in.withoutSource(), escaped}) {
		for _, reading := range readingsOf(new(in.Compare())).accepting() {
			list = append(list, reading.Fields.components())
		}
	}
	return list
}

var whiteSpace = regexp.MustCompile(`[\x00- ]`)

func isSpelledOtherwise(reading compare.Components, c compare.Component, v compare.Value, isEmptyOrAbsent bool) bool {
	if isEmptyOrAbsent && v.Text == reading[c].Text {
		return true
	}
	other := reading
	other[c] = v
	if c == compare.Path {
		for _, path := range []*compare.Value{&reading[c], &other[c]} {
			*path = normalField(Path, *path, "", false)
		}
	}
	severity := compare.SeverityBetween(reading, other)
	isSameText := c == compare.Path || whatwg.PercentDecode(reading[c].Text) == whatwg.PercentDecode(v.Text)
	return severity <= compare.SeveritySpelling || severity == compare.SeverityContent && isSameText && reading[c].Present == v.Present
}
