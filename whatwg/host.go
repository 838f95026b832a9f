package whatwg

import (
	"strings"

	library "github.com/nlnwa/whatwg-url/url"

	"github.com/urlrift/urlrift/whatwg/internal/domain"
)

// hostState is what the hooks around the library's host parser learn.
type hostState struct {
	domain     string // the result of the domain parser
	errors     errorSet
	limit      *LimitError
	unassigned rune // in a domain that failed
}

// What the library gets in place of a domain.
const (
	acceptedDomain = "a"
	rejectedDomain = "%" // fails as domain-to-ASCII
)

// beforeHost returns the host that the library is to parse. It notes the
// validation errors that the library lacks [new-validation-errors].
func (h *hostState) beforeHost(record *library.Url, host string) string {
	switch {
	case at(host, 0, '['):
		return h.beforeIPv6(host)
	case record.IsSpecialScheme():
		return h.beforeDomain(host)
	}
	// The opaque-host parser fails on a forbidden code point before it checks units.
	hasForbidden := strings.ContainsAny(host, "\x00 <>[\\]^|:")
	if !hasForbidden && !isURLUnits(host, false) {
		h.errors.add(InvalidURLUnit)
	}
	return host
}

// beforeDomain runs the standard's domain parser in place of the library's
// [ascii-domain] [std3-rules], and its ends-in-a-number checker [ends-in-a-number].
func (h *hostState) beforeDomain(host string) string {
	decoded := PercentDecode(host)
	if len(decoded) < len(host) {
		h.errors.add(DomainPercentEncoded)
	}
	parsed, strict, limit := domain.Parse(decoded)
	h.domain = parsed
	if limit != "" {
		h.limit = &LimitError{limit}
	}
	if !strict {
		h.errors.add(DomainToASCII)
	}
	if h.domain == "" {
		h.unassigned = domain.FirstUnassigned(decoded)
		return rejectedDomain
	}
	if !endsInANumber(h.domain) {
		return acceptedDomain
	}
	if !domain.IsASCII(decoded) {
		h.errors.add(IPv4NonASCIIInput)
	}
	return h.beforeIPv4(h.domain)
}

// afterHost puts the domain back in place of acceptedDomain. The library calls
// it for no other kind of host.
func (h *hostState) afterHost(*library.Url, string) string { return h.domain }

// Punycode writes each non-ASCII label of a domain as "xn--" and its Punycode
// (RFC 3492). It maps and checks nothing, and sets no limit on a label. Time is
// quadratic in a label's length.
func Punycode(name string) string { return domain.Punycode(name) }
