package compare

import (
	"fmt"

	"github.com/urlrift/urlrift/whatwg"
)

// Unambiguous is [Within] for [SeveritySpelling]: both frames must accept the input,
// and differ at most in spelling.
func Unambiguous(input string, base *Base) (whatwg.URL, error) {
	return Within(input, base, SeveritySpelling)
}

// Within returns WHATWG's reading of input, if WHATWG accepts it and the severity is at
// most the limit. The URL that it returns passes the same test. The base may be nil. Any error is a [*DivergenceError].
//
// [SeveritySpelling] suits a redirect. [SeverityVerdict] suits a link that a person
// pasted, such as one with "Köln" or "?a[]=1": RFC 3986 may reject it, but its lenient
// split has the same destination and path.
//
// It says nothing of where the URL leads: check the scheme or origin of the
// returned URL, and from then on use that URL and not the input.
func Within(input string, base *Base, limit Severity) (whatwg.URL, error) {
	r := Compare(input, base)
	if !r.isWithin(limit) {
		return whatwg.URL{}, r.divergenceError()
	}
	if r.Outcome == Agree && base == nil {
		return r.WHATWG, nil
	}
	// The caller will pass the URL on. WHATWG decodes the host "a%60b" to a text that RFC 3986 rejects.
	again := Compare(r.WHATWG.String(), nil)
	if again.isWithin(limit) {
		return r.WHATWG, nil
	}
	e := again.divergenceError()
	e.In, e.Start, e.End = "", 0, 0 // the place is not one in the input
	return whatwg.URL{}, e
}

func (r *Result) isWithin(limit Severity) bool {
	return r.WHATWG.Valid() && r.Severity <= limit
}

// A DivergenceError says why [Within] or [Unambiguous] has not taken an input. Its text
// never quotes the input or the base, so it is safe to log.
type DivergenceError struct {
	Outcome  Outcome
	Severity Severity
	// Cause is the gravest. It is empty, and the severity none, if the outcome is [Neither] or [Refused].
	Cause CauseID
	// In, Start and End are the place of the cause, as in a [Finding]. For [Neither] they
	// are the byte at which RFC 3986 rejects the input. They are zero for [Refused], and if
	// the fault shows only once WHATWG has written the URL.
	In         Place
	Start, End int

	failure whatwg.ValidationError
	limit   error
}

func (r *Result) divergenceError() *DivergenceError {
	e := &DivergenceError{Outcome: r.Outcome, Severity: r.Severity}
	switch r.Outcome {
	case Refused:
		e.limit = r.err
	case Neither:
		e.failure = r.Failure()
		var reading RFCReading
		r.readRFC(&reading)
		if len(reading.Errors) > 0 {
			first := reading.Errors[0]
			e.In, e.Start, e.End = first.In, first.Offset, first.Offset
		}
	default:
		gravest := r.Causes()[0]
		e.Cause, e.In, e.Start, e.End = gravest.ID, gravest.In, gravest.Start, gravest.End
	}
	return e
}

func (e *DivergenceError) Error() string {
	place := ""
	if e.In != "" {
		place = fmt.Sprintf(" at byte %d of the %s", e.Start, e.In)
	}
	divergence := "RFC 3986 and WHATWG differ on the URL's " + e.Severity.String()
	switch {
	case e.Outcome == Refused:
		return fmt.Sprint("the URL was not parsed: ", e.limit)
	case e.Outcome == Neither:
		return fmt.Sprintf("RFC 3986 rejects the URL%s, and so does WHATWG (%s)", place, e.failure)
	case e.Outcome == RFCOnly:
		divergence = "only RFC 3986 accepts the URL"
	case e.Severity == SeverityVerdict:
		divergence = "only WHATWG accepts the URL"
	}
	return fmt.Sprintf("%s, because of %s%s", divergence, e.Cause, place)
}

// Unwrap returns the [*whatwg.LimitError] of an input that is [Refused], and otherwise nil.
func (e *DivergenceError) Unwrap() error { return e.limit }
