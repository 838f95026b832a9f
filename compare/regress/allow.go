package regress

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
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

// iriCauses has the causes that go away when an IRI is mapped to its URI.
var iriCauses = []compare.CauseID{"non-ascii", "unicode-host"}

// Allows reports whether a finding is allowed. It takes the frames' reading of the input, the
// causes that account for the finding, and the answers that differ, if parsers gave any.
func Allows(allow []Allowable, frames *compare.Result, causes []compare.CauseID, answers ...Answer) bool {
	in := Input{Text: frames.Input, Base: compare.Value{Text: frames.Base.String(), Present: frames.Base != nil}}
	d := difference{input: in, causes: causes, answers: answers}
	d.isIRI = func() bool { return agreesAsURI(frames) || isIRIApartFrom(allow, frames) }
	return d.isAllowedBy(allow)
}

// A difference is a finding as the rule for allowing sees it.
type difference struct {
	input   Input
	causes  []compare.CauseID // that account for it
	answers []Answer          // none if it is between the frames
	// isIRI reports whether [IRI] covers the input's characters that are not ASCII.
	isIRI func() bool
	// acceptsInvalid names the frame that rejects the input, if a parser is held to that frame and accepts it.
	acceptsInvalid Frame
}

// isAllowedBy is the one rule for allowing. No word excuses an answer that a parser has made up:
// the space in "http://a.example/a b" is no reason to find the host "other.example".
func (d difference) isAllowedBy(allow []Allowable) bool {
	if slices.Contains(allow, Normalization) && differOnlyInNormalization(d.answers) {
		return true
	}
	takesIRI := d.acceptsInvalid == RFC && slices.Contains(allow, IRI) && d.input.isIRI()
	isLenient := d.acceptsInvalid != "" && slices.Contains(allow, Lenient)
	return (takesIRI || isLenient || d.hasOnlyCausesIn(allow)) && !slices.ContainsFunc(d.answers, d.input.isMadeUp)
}

func (d difference) hasOnlyCausesIn(allow []Allowable) bool {
	for _, id := range d.causes {
		isOfIRI := slices.Contains(iriCauses, id) && slices.Contains(allow, IRI)
		if !slices.Contains(allow, Allowable(id)) && (!isOfIRI || !d.isIRI()) {
			return false
		}
	}
	return len(d.causes) > 0
}

// difference describes a departure from [Prober.Expect] to the rule for allowing.
func (f *finding) difference() difference {
	d := difference{input: f.Input, causes: f.Causes, answers: []Answer{*f.Expected, f.Answer}}
	d.isIRI = func() bool { return !f.Input.hasCharacterOutsideIRIs() }
	if f.isNoBaseIncidental {
		d.causes = slices.DeleteFunc(slices.Clone(d.causes), func(id compare.CauseID) bool { return id == noBase })
	}
	if f.Departure.Kind == Accepted {
		d.acceptsInvalid = f.frame
	}
	return d
}

// isAllowedBy applies the rule to a minimal input, all of whose causes matter to its departure.
func (f *finding) isAllowedBy(allow []Allowable) bool {
	return f.Expected != nil && f.difference().isAllowedBy(allow)
}

// allowsAll reports whether every departure of an input is allowed. minimalInputs has a minimal input for each
// departure that was found in it.
func allowsAll(allow []Allowable, f *finding, minimalInputs []*minimalInput) bool {
	if len(allow) == 0 || f.Expected == nil {
		return false
	}
	if slices.Contains(allow, Normalization) && f.isAllowedBy([]Allowable{Normalization}) {
		return true
	}
	// Shrinking replaces such a character by "é", which would make the minimal input an IRI.
	if f.Input.hasCharacterOutsideIRIs() {
		allow = slices.DeleteFunc(slices.Clone(allow), func(word Allowable) bool { return word == IRI })
	}
	// If each part is only normalization and the whole is not, then shrinking has lost a departure.
	isOnlyNormalization := true
	for _, m := range minimalInputs {
		if !m.isAllowedBy(allow) {
			return false
		}
		isNormalization := m.isAllowedBy([]Allowable{Normalization}) && !m.difference().hasOnlyCausesIn(allow)
		isOnlyNormalization = isOnlyNormalization && isNormalization
	}
	return !isOnlyNormalization && !f.Input.isMadeUp(f.Answer)
}

// wordsThatAllow lists each word that would allow an input if it were added to allow. It leaves out
// [Lenient], which would hide most bugs of a parser that means to validate.
func wordsThatAllow(allow []Allowable, f *finding, minimalInputs []*minimalInput) []Allowable {
	words := []Allowable{Normalization, IRI}
	for _, m := range minimalInputs {
		for _, id := range m.Causes {
			words = append(words, Allowable(id))
		}
	}
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word Allowable) bool {
		return !allowsAll(append(slices.Clip(allow), word), f, minimalInputs)
	})
}

func (in Input) isIRI() bool {
	_, err := rfc.IRIReference.Parse(in.Text)
	if err == nil && in.Base.Present {
		_, err = rfc.IRI.Parse(in.Base.Text)
	}
	return err == nil
}

// hasCharacterOutsideIRIs reports whether the input has a character, such as U+202E, that is
// neither ASCII nor allowed in an IRI.
func (in Input) hasCharacterOutsideIRIs() bool {
	return slices.ContainsFunc([]string{in.Text, in.Base.Text}, func(text string) bool {
		return slices.ContainsFunc(iriViolations(text), func(v rfc.Violation) bool {
			return v.Offset < len(text) && text[v.Offset] >= utf8.RuneSelf
		})
	})
}

func iriViolations(text string) []rfc.Violation {
	_, err := rfc.IRIReference.Parse(text)
	if rejection, ok := errors.AsType[*rfc.SyntaxError](err); ok {
		return rejection.Violations
	}
	return nil
}

// isIRIApartFrom reports whether an input would be an IRI but for causes that are allowed. So "--allow
// iri,bracket" covers both the "é" and the brackets of "?é[]".
func isIRIApartFrom(allow []Allowable, c *compare.Result) bool {
	violations := len(iriViolations(c.Input))
	if violations == 0 || violations == rfc.MaxViolations || c.Encoding != "" {
		return false
	}
	standsAgainst := func(f compare.Finding) bool {
		isAllowed := slices.Contains(iriCauses, f.ID) || slices.Contains(allow, Allowable(f.ID))
		return f.Severity >= compare.SeverityVerdict && !isAllowed
	}
	return !Input{Text: c.Input}.hasCharacterOutsideIRIs() && !slices.ContainsFunc(c.Causes(), standsAgainst)
}

// agreesAsURI reports whether an input is an IRI whose URI (RFC 3987, section 3.1) is the same
// URL to WHATWG. The frames may still differ on that URI in spelling, or for the input's other causes.
func agreesAsURI(c *compare.Result) bool {
	uri, err := rfc.IRIReference.Parse(c.Input)
	if err != nil {
		return false
	}
	mapped := compare.CompareEncoded(uri.String(), c.Base, c.Encoding)
	ofOthers := compare.SeveritySpelling
	for _, cause := range c.Causes() {
		if !slices.Contains(iriCauses, cause.ID) {
			ofOthers = max(ofOthers, cause.Severity)
		}
	}
	return mapped.WHATWG.Valid() && mapped.WHATWG.String() == c.WHATWG.String() && mapped.Severity <= ofOthers
}
