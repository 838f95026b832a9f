package compare

import (
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/rfc"
)

// An EqualityTest is one of the ways in which programs decide whether two strings
// name the same thing.
type EqualityTest string

// The tests, from the strictest on.
const (
	EqualText      EqualityTest = "identical"   // the text as written
	EqualRFCSyntax EqualityTest = "rfc-syntax"  // after RFC 3986, section 6.2.2
	EqualRFCScheme EqualityTest = "rfc-scheme"  // after sections 6.2.2 and 6.2.3
	EqualWHATWG    EqualityTest = "whatwg"      // the URL Standard's "equals", fragment included
	EqualOrigin    EqualityTest = "same-origin" // HTML's "same origin"
)

// EqualityTests returns every test, from the strictest on.
func EqualityTests() []EqualityTest {
	return []EqualityTest{EqualText, EqualRFCSyntax, EqualRFCScheme, EqualWHATWG, EqualOrigin}
}

// An Equality is the answer of one test on two strings, A and B.
type Equality struct {
	Equal bool
	// Applies is false where the test has nothing to compare, as when its frame
	// rejects a string. Equal is then false too.
	Applies bool
	// Reason says why the test does not apply, or that an origin is opaque.
	Reason string
	// Component is the first that differs, and A and B are its two values. Where
	// none differs, both are absent.
	Component Component
	A, B      Value
}

// Equal applies one test to a and b. The base may be nil.
func Equal(test EqualityTest, a, b string, base *Base) Equality {
	first := test.operand(Compare(a, base))
	second := test.operand(Compare(b, base))
	const opaque = " has an opaque origin, which is the same as no other"
	switch {
	case first.unusable != "":
		return Equality{Reason: "A " + first.unusable}
	case second.unusable != "":
		return Equality{Reason: "B " + second.unusable}
	case first.isOpaqueOrigin:
		return Equality{Applies: true, Reason: "A" + opaque}
	case second.isOpaqueOrigin:
		return Equality{Applies: true, Reason: "B" + opaque}
	}
	answer := Equality{Applies: true, Equal: first.text == second.text}
	isOneScheme := first.components[Scheme] == second.components[Scheme]
	if !answer.Equal && isOneScheme && (first.hasUnknownRules || second.hasUnknownRules) {
		return Equality{
			Reason: "urlrift does not know all the equality rules of the scheme " + first.components[Scheme].Text,
		}
	}
	for c := range Fragment + 1 {
		if first.components[c] != second.components[c] {
			answer.Component, answer.A, answer.B = c, first.components[c], second.components[c]
			break
		}
	}
	return answer
}

// An operand is what a test compares of one string.
type operand struct {
	text            string
	components      Components
	isOpaqueOrigin  bool
	hasUnknownRules bool   // its scheme may make other texts equal to it
	unusable        string // why there is nothing to compare
}

func textOperand(text string) operand { return operand{text: text, components: Split(text)} }

func (test EqualityTest) operand(r Result) operand {
	switch test {
	case EqualText:
		return textOperand(r.Input)
	case EqualRFCSyntax:
		return r.normalizedOperand(rfc.Reference.NormalizeSyntax)
	case EqualRFCScheme:
		return r.normalizedOperand(rfc.Reference.Normalize).byScheme()
	case EqualWHATWG:
		if !r.WHATWG.Valid() {
			return r.rejectedOperand("WHATWG")
		}
		return operand{text: r.WHATWG.String(), components: whatwgComponents(&r.WHATWG)}
	case EqualOrigin:
		if !r.WHATWG.Valid() {
			return r.rejectedOperand("WHATWG")
		}
		origin, isTuple := r.WHATWG.Origin()
		return operand{text: origin, components: Split(origin), isOpaqueOrigin: !isTuple}
	}
	return operand{unusable: "cannot be put to the unknown test " + string(test)}
}

func (r *Result) normalizedOperand(normalize func(rfc.Reference) rfc.Reference) operand {
	if r.Outcome == Refused || !r.RFC.Valid() {
		return r.rejectedOperand("RFC 3986")
	}
	if _, isURI := r.RFC.Scheme(); !isURI {
		// Section 6.1: references are resolved before they are compared.
		return operand{unusable: "is relative, and names nothing without a base"}
	}
	return textOperand(normalize(r.RFC).String())
}

var mailDomain = regexp.MustCompile(`@[^@,]*(,|$)`)

// byScheme adds the rule of section 6.2.3 that the case of a mail domain does not count.
func (o operand) byScheme() operand {
	scheme, path := o.components[Scheme].Text, o.components[Path].Text
	// An escape may stand for a quote or a comma, and so hide where a domain starts and ends.
	isPlainMailto := scheme == "mailto" && !strings.Contains(path, "%")
	if isPlainMailto {
		lowered := strings.Replace(o.text, ":"+path, ":"+mailDomain.ReplaceAllStringFunc(path, strings.ToLower), 1)
		o = textOperand(lowered)
	}
	o.hasUnknownRules = rfc.DefaultPort(scheme) == "" && (!isPlainMailto || o.components[Query].Present)
	return o
}

func (r *Result) rejectedOperand(frame string) operand {
	switch {
	case r.Outcome == Refused:
		return operand{unusable: "is refused: " + r.Reason()}
	case r.Base != nil:
		return operand{unusable: "with this base is rejected by " + frame}
	}
	return operand{unusable: "is rejected by " + frame}
}
