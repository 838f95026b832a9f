// Package equal answers whether two strings name the same thing, under each of
// the tests that programs use.
package equal

import (
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// A Verdict is the answer of one test.
type Verdict struct {
	Test  string `json:"test"`
	Title string `json:"-"`
	// Equal is nil where the test cannot be applied, and Reason says why.
	Equal  *bool  `json:"equal"`
	Reason string `json:"reason,omitempty"`
	// The first component that differs, and its two values.
	Component *compare.Component `json:"component"`
	A         compare.Value      `json:"a"`
	B         compare.Value      `json:"b"`
}

// A view is what a test compares of one string, or why it has nothing to compare.
type view func(*compare.Result) (whole string, parts compare.Components, reason string)

// Test applies every test, from the strictest on.
func Test(a, b *compare.Result) []Verdict {
	return []Verdict{
		judge("identical", "Identical text", a, b, asWritten),
		judge("rfc-syntax", "RFC 3986, syntax-based normalization", a, b, normalized(rfc.Reference.NormalizeSyntax)),
		judge("rfc-scheme", "RFC 3986, scheme-based normalization", a, b, normalized(rfc.Reference.Normalize)),
		judge("whatwg", "WHATWG equality", a, b, serialized),
		judge("same-origin", "Same origin", a, b, origin),
	}
}

const opaque = "has an opaque origin, which is the same as no other"

func judge(test, title string, a, b *compare.Result, see view) Verdict {
	v := Verdict{Test: test, Title: title}
	wholeA, partsA, reasonA := see(a)
	wholeB, partsB, reasonB := see(b)
	switch {
	case reasonA != "" && (reasonA != opaque || reasonB == "" || reasonB == opaque):
		v.Reason = "A " + reasonA
	case reasonB != "":
		v.Reason = "B " + reasonB
	default:
		v.Equal = new(wholeA == wholeB)
		for c := range partsA {
			if partsA[c] != partsB[c] {
				v.Component, v.A, v.B = new(compare.Component(c)), partsA[c], partsB[c]
				break
			}
		}
	}
	if v.Reason == "A "+opaque || v.Reason == "B "+opaque {
		v.Equal = new(false)
	}
	return v
}

func asWritten(r *compare.Result) (string, compare.Components, string) {
	return r.Input, compare.Split(r.Input), ""
}

func unusable(r *compare.Result, frame string) string {
	if r.Outcome == compare.Refused {
		return "is refused: " + r.Reason()
	}
	if r.Base != nil {
		return "with this base is rejected by " + frame
	}
	return "is rejected by " + frame
}

func normalized(normalize func(rfc.Reference) rfc.Reference) view {
	return func(r *compare.Result) (string, compare.Components, string) {
		if !r.RFC.Valid() {
			return "", compare.Components{}, unusable(r, "RFC 3986")
		}
		if _, isURI := r.RFC.Scheme(); !isURI {
			// Section 6.1: references are resolved before they are compared.
			return "", compare.Components{}, "is relative, and names nothing without --base"
		}
		normal := normalize(r.RFC)
		return normal.String(), compare.Split(normal.String()), ""
	}
}

func serialized(r *compare.Result) (string, compare.Components, string) {
	_, reading := r.Readings()
	if !reading.Valid {
		return "", reading.Components, unusable(r, "WHATWG")
	}
	return reading.Href.Text, reading.Components, ""
}

func origin(r *compare.Result) (string, compare.Components, string) {
	if !r.WHATWG.Valid() {
		return "", compare.Components{}, unusable(r, "WHATWG")
	}
	serialization, tuple := r.WHATWG.Origin()
	if !tuple {
		return "", compare.Components{}, opaque
	}
	return serialization, compare.Split(serialization), ""
}
