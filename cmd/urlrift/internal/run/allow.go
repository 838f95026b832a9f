package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/rfc"
)

// An Allowance is the value of --allow: the kinds of finding that trip no gate.
type Allowance []regress.Allowable

// Set adds a comma-separated list of cause ids, "iri", "normalization" and "lenient".
func (a *Allowance) Set(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		word := regress.Allowable(strings.TrimSpace(text))
		if _, isCause := compare.CauseID(word).Cause(); !isCause && !slices.Contains([]regress.Allowable{regress.IRI, regress.Normalization, regress.Lenient}, word) {
			return fmt.Errorf("%q is neither iri, normalization, lenient nor a cause id (see urlrift causes)", word)
		}
		*a = append(*a, word)
	}
	return nil
}

func (*Allowance) String() string { return "" }

// Type names the value in the help.
func (*Allowance) Type() string { return "LIST" }

// IsSet reports whether anything is allowed.
func (a *Allowance) IsSet() bool { return len(*a) > 0 }

// HasNormalization reports whether that is allowed. The judges of parsers apply it.
func (a *Allowance) HasNormalization() bool { return slices.Contains(*a, regress.Normalization) }

func (a *Allowance) hasCause(id compare.CauseID) bool {
	return slices.Contains(*a, regress.Allowable(id))
}

var iriCauses = regress.IRI.Causes()

// mark says of each finding whether it is allowed.
func (a *Allowance) mark(j *Judgement) {
	if !a.IsSet() || len(j.Findings) == 0 || j.Gap == Fault || j.Gap.cannotBeAccepted() {
		return
	}
	frames := sync.OnceValue(j.frames)
	isAllowedIRI := sync.OnceValue(func() bool { return agreesAsURI(frames()) || a.isIRIButForAllowed(frames()) })
	isAllowed := func(id compare.CauseID) bool {
		return a.hasCause(id) || slices.Contains(*a, regress.IRI) && slices.Contains(iriCauses, id) && isAllowedIRI()
	}
	for i := range j.Findings {
		f := &j.Findings[i]
		f.Allowed = f.Allowed || isAllowed(f.ID) || isAllowedDeparture(f, frames, isAllowed)
	}
	if j.OfFrames && j.hasAllowed() {
		markWhatOnlyDiffers(j)
	}
}

// markWhatOnlyDiffers is for an input whose outcome may be that of an allowed cause.
func markWhatOnlyDiffers(j *Judgement) {
	_, err := rfc.Parse(j.Input.Text)
	rejection, _ := errors.AsType[*rfc.SyntaxError](err)
	for i := range j.Findings {
		f := &j.Findings[i]
		isInSpan := func(v rfc.Violation) bool { return f.Start <= v.Offset && v.Offset < f.End }
		isRejected := f.Severity == compare.SeverityVerdict || rejection != nil && slices.ContainsFunc(rejection.Violations, isInSpan)
		f.onlyDiffers = !isRejected && f.Severity > compare.SeverityNone
	}
}

// isAllowedDeparture also asks about the input's own causes, since shrinking keeps only one
// of two that each make a parser depart.
func isAllowedDeparture(f *Finding, frames func() *compare.Result, isAllowed func(compare.CauseID) bool) bool {
	isNotAllowed := func(id compare.CauseID) bool { return !isAllowed(id) }
	if len(f.Causes) == 0 || f.IsUnexplained || slices.ContainsFunc(f.Causes, isNotAllowed) {
		return false
	}
	return !slices.ContainsFunc(frames().Causes(), func(cause compare.Finding) bool {
		return cause.Severity >= f.Severity && isNotAllowed(cause.ID)
	})
}

// isIRIButForAllowed lets "iri" and a cause add up, as for the "é" and the brackets of "?é[]".
func (a *Allowance) isIRIButForAllowed(c *compare.Result) bool {
	_, err := rfc.IRIReference.Parse(c.Input)
	rejection, ok := errors.AsType[*rfc.SyntaxError](err)
	if !ok || c.Encoding != "" || len(rejection.Violations) == rfc.MaxViolations {
		return false
	}
	isNotASCII := func(v rfc.Violation) bool { return v.Offset < len(c.Input) && c.Input[v.Offset] >= utf8.RuneSelf }
	standsAgainst := func(f compare.Finding) bool {
		return f.Severity >= compare.SeverityVerdict && !slices.Contains(iriCauses, f.ID) && !a.hasCause(f.ID)
	}
	return !slices.ContainsFunc(rejection.Violations, isNotASCII) && !slices.ContainsFunc(c.Causes(), standsAgainst)
}

// agreesAsURI reports whether an input is an IRI whose URI (RFC 3987, section 3.1) is the
// same URL to WHATWG. The frames may part on that in spelling, or for the input's other causes.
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
