package compare

import (
	"cmp"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// setDifferences is for an input that WHATWG accepts and that does not agree.
func (r *Result) setDifferences() {
	byRFC, byWHATWG := rfcComponents(&r.RFC), whatwgComponents(&r.WHATWG)
	for c := range byRFC {
		if byRFC[c] != byWHATWG[c] {
			r.differing |= Component(c).set()
		}
	}
	if r.Outcome == Differ {
		r.Severity = SeverityBetween(byRFC, byWHATWG)
	} else {
		r.Severity = max(destinationOrPath(&byRFC, &byWHATWG), SeverityVerdict)
	}
}

// SeverityBetween says how far apart any two readings are, such as those of two
// parsers. It is never [SeverityVerdict], and is [SeverityNone] for equal ones.
func SeverityBetween(a, b Components) Severity {
	switch severity := destinationOrPath(&a, &b); {
	case a == b:
		return SeverityNone
	case severity != SeverityNone:
		return severity
	case !sameContent(&a, &b):
		return SeverityContent
	}
	return SeveritySpelling
}

// destinationOrPath returns the graver of those two severities that holds, or none.
func destinationOrPath(a, b *Components) Severity {
	switch {
	case !sameDestination(a, b):
		return SeverityDestination
	case !sameSegments(a, b):
		return SeverityPath
	}
	return SeverityNone
}

func sameDestination(a, b *Components) bool {
	scheme := a[Scheme].Text
	return (scheme == b[Scheme].Text || strings.EqualFold(scheme, b[Scheme].Text)) &&
		(a[Port] == b[Port] || portNumber(scheme, a[Port].Text) == portNumber(scheme, b[Port].Text)) &&
		sameHost(scheme, a[Host].Text, b[Host].Text)
}

// portNumber keeps a port that is no number apart from every number.
func portNumber(scheme, port string) string {
	if port == "" {
		port = rfc.DefaultPort(scheme)
	}
	if number := strings.TrimLeft(port, "0"); number != "" || port == "" {
		return number
	}
	return "0"
}

func sameHost(scheme, a, b string) bool {
	if a == b {
		return true
	}
	if address, ok := ipv6Address(a); ok {
		other, _ := ipv6Address(b)
		return address == other
	}
	if (a == "" || b == "") && strings.EqualFold(scheme, "file") {
		return sameName(a+b, "localhost")
	}
	return sameName(a, b)
}

func ipv6Address(host string) (netip.Addr, bool) {
	if !strings.HasPrefix(host, "[") || !strings.HasSuffix(host, "]") {
		return netip.Addr{}, false
	}
	address, err := netip.ParseAddr(host[1 : len(host)-1])
	return address, err == nil && address.Is6() && address.Zone() == ""
}

// deviations maps the four characters on which IDNA2003, by which RFC 3986 has a
// name looked up (section 3.2.2), parts from WHATWG's UTS #46.
var deviations = strings.NewReplacer("ß", "ss", "ς", "σ", "\u200c", "", "\u200d", "")

// lowercaseName percent-decodes a registered name, and lowercases it.
func lowercaseName(host string) string { return strings.Map(toLower, whatwg.PercentDecode(host)) }

// toLower also knows the capitals that are newer than Go's tables.
func toLower(c rune) rune {
	if c < utf8.RuneSelf {
		return unicode.ToLower(c)
	}
	return cmp.Or(newLowercase[c], unicode.ToLower(c))
}

func sameName(a, b string) bool {
	return samePunycode(deviations.Replace(lowercaseName(a)), deviations.Replace(lowercaseName(b)))
}

func samePunycode(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	// A lenient split's host has no limit and Punycode is quadratic, so the
	// longer one is encoded only if it could match.
	a = whatwg.Punycode(a)
	return utf8.RuneCountInString(b) <= len(a) && whatwg.Punycode(b) == a
}

func sameSegments(a, b *Components) bool {
	if a[Host].Present == b[Host].Present && (a[Path] == b[Path] || isEscapedAs(a[Path].Text, b[Path].Text)) {
		return true
	}
	x, y := normalPath(a[Path].Text, a[Host].Present), normalPath(b[Path].Text, b[Host].Present)
	for x != y {
		xSegment, xRest, xMore := strings.Cut(x, "/")
		ySegment, yRest, yMore := strings.Cut(y, "/")
		if xMore != yMore || !sameDecoded(xSegment, ySegment) {
			return false
		}
		x, y = xRest, yRest
	}
	return true
}

func normalPath(path string, hasHost bool) string {
	if path = rfc.RemoveDotSegments(path); path == "" && hasHost {
		return "/"
	}
	return path
}

func sameContent(a, b *Components) bool {
	for _, c := range [...]Component{Userinfo, Path, Query, Fragment} {
		if a[c] == b[c] && a[Host].Present == b[Host].Present {
			continue
		}
		x, y := normalizeEscapes(a[c].Text), normalizeEscapes(b[c].Text)
		if c == Path {
			x, y = normalPath(x, a[Host].Present), normalPath(y, b[Host].Present)
		}
		if x != y || a[c].Present != b[c].Present {
			return false
		}
	}
	return true
}

// normalizeEscapes is sections 6.2.2.1 and 6.2.2.2 for any one component. As a
// fragment, its text has no dot segments to lose.
func normalizeEscapes(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	normal, _ := rfc.Split("#" + text).NormalizeSyntax().Fragment()
	return normal
}
