package compare

import (
	"strings"
	"unicode/utf8"
)

// This file is a shortcut for the commonest divergence, as in "https://a.example/wiki/Köln". A test holds it
// equal to the detectors.

// hasOnlyNonASCII reports whether WHATWG does nothing to an input but escape the characters outside ASCII after
// its host. Without a validation error, the input has no other character that RFC 3986 lacks.
func (r *Result) hasOnlyNonASCII() bool {
	rfcHost, _ := r.RFC.Host()
	// Without a host, the serializer can put back a dot segment that the parser removed, as in "x:/.//é".
	host, hasHost := r.WHATWG.Host()
	return r.Base == nil && r.Encoding == "" && hasHost && rfcHost == host &&
		len(r.WHATWG.ValidationErrors()) == 0 && isEscapedAs(r.Input, r.WHATWG.String())
}

// nonASCIIFindings has a finding for each run of such characters. It returns nil if there are many runs, and
// the caller then runs the detectors.
func (r *Result) nonASCIIFindings() (findings []Finding) {
	for end := 0; end < len(r.Input); end++ {
		start := end
		for end < len(r.Input) && r.Input[end] >= utf8.RuneSelf {
			end++
		}
		component := Path
		switch {
		case start == end:
			continue
		case len(findings) == maxFindings:
			return nil
		case strings.Contains(r.Input[:start], "#"):
			component = Fragment
		case strings.Contains(r.Input[:start], "?"):
			component = Query
		}
		findings = append(findings, Finding{"non-ascii", component, InInput, start, end, SeverityVerdict})
	}
	return findings
}
