package compare

import (
	"fmt"

	"github.com/urlrift/urlrift/whatwg"
)

// Unambiguous returns WHATWG's reading of input if both frames accept it and
// differ at most in spelling. The base may be nil. Otherwise the error names the
// cause and its place, and never quotes the input.
//
// It says nothing of where the URL leads: check the scheme or origin of the
// returned URL, and from then on use that URL and not the input.
func Unambiguous(input string, base *Base) (whatwg.URL, error) {
	r := Compare(input, base)
	switch {
	case r.Outcome == Refused:
		return whatwg.URL{}, fmt.Errorf("the URL was not parsed: %w", r.err)
	case r.Outcome == Neither:
		return whatwg.URL{}, r.rejectedByBoth()
	case r.Severity > SeveritySpelling:
		return whatwg.URL{}, r.ambiguity()
	}
	return r.WHATWG, nil
}

func (r *Result) rejectedByBoth() error {
	var reading RFCReading
	r.readRFC(&reading)
	where := ""
	if len(reading.Errors) > 0 {
		first := reading.Errors[0]
		where = fmt.Sprintf(" at byte %d of the %s", first.Offset, first.In)
	}
	return fmt.Errorf("RFC 3986 rejects the URL%s, and so does WHATWG (%s)", where, r.Failure())
}

func (r *Result) ambiguity() error {
	divergence := "RFC 3986 and WHATWG differ on the URL's " + r.Severity.String()
	switch {
	case r.Outcome == RFCOnly:
		divergence = "only RFC 3986 accepts the URL"
	case r.Severity == SeverityVerdict:
		divergence = "only WHATWG accepts the URL"
	}
	gravest := r.Causes()[0]
	return fmt.Errorf("%s, because of %s at byte %d of the %s", divergence, gravest.ID, gravest.Start, gravest.In)
}
