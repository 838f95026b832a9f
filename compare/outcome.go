package compare

import (
	"fmt"
	"slices"
	"strings"
)

// An Outcome is the two verdicts on an input, taken together.
type Outcome uint8

// The outcomes.
const (
	Agree      Outcome = iota // both accept, with identical components
	Differ                    // both accept, and some component differs
	RFCOnly                   // only RFC 3986 accepts
	WHATWGOnly                // only WHATWG accepts
	Neither                   // both reject
	Refused                   // past a limit, so not parsed: no verdict at all
)

var outcomeNames = []string{"agree", "differ", "rfc-only", "whatwg-only", "neither", "refused"}

func (o Outcome) String() string { return nameOf(o, "Outcome", outcomeNames) }

// MarshalText returns the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads an outcome's name.
func (o *Outcome) UnmarshalText(text []byte) error { return lookUp(o, "outcome", outcomeNames, text) }

// Diverges reports whether the frames disagree, and so there are causes.
func (o Outcome) Diverges() bool { return Differ <= o && o <= WHATWGOnly }

// A Severity says how much a divergence matters. Graver ones are greater.
type Severity uint8

// The severities.
const (
	SeverityNone        Severity = iota // no divergence
	SeveritySpelling                    // the same thing, written otherwise
	SeverityContent                     // components differ even after normalization
	SeverityVerdict                     // just one frame accepts
	SeverityPath                        // other path segments
	SeverityDestination                 // another scheme, host or port
)

var severityNames = []string{"none", "spelling", "content", "verdict", "path", "destination"}

func (s Severity) String() string { return nameOf(s, "Severity", severityNames) }

// MarshalText returns the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	return lookUp(s, "severity", severityNames, text)
}

// nameOf writes a value that is out of range as a conversion, such as "Outcome(9)".
func nameOf[T ~uint8](value T, typeName string, names []string) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("%s(%d)", typeName, uint8(value))
	}
	return names[value]
}

func lookUp[T ~uint8](into *T, what string, names []string, text []byte) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("unknown %s %q (one of %s)", what, text, strings.Join(names, ", "))
	}
	*into = T(i)
	return nil
}
