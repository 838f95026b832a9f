package whatwg

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	library "github.com/nlnwa/whatwg-url/url"
	textunicode "golang.org/x/text/encoding/unicode"
)

// This file holds every place where nlnwa/whatwg-url departs from the standard.
// The names in brackets are those of corrections_test.go, which fails when the
// library no longer needs one.

// [caret-in-path] The path percent-encode set has "^".
var pathPercentEncodeSet = library.PathPercentEncodeSet.Set('^')

// [opaque-path-space] A space before "?" or "#" is escaped in an opaque path.
func escapeOpaqueSpace(u URL) URL {
	if !strings.HasSuffix(u.Path(), " ") {
		return u
	}
	return slice(u.href[:u.pathEnd-1] + "%20" + u.href[u.pathEnd:])
}

// [host-missing] Credentials never make the parser fail; an empty host does.
func failureName(reported ValidationError) ValidationError {
	if reported == InvalidCredentials {
		return HostMissing
	}
	return reported
}

// [broken-utf8] A broken sequence becomes one U+FFFD, not one for each byte.
func utf8Decode(s string) string {
	decoded, _ := textunicode.UTF8.NewDecoder().String(s) // it replaces, and never fails
	return decoded
}

// [shared-base] The library fills in a base's search parameters on first use,
// which is a data race unless it has happened before the base is shared.
func shareableRecord(href string) (*library.Url, error) {
	record, _, err := run(href, nil, true)
	record.SearchParams()
	return record, err
}

// [exclamation-mark] "!" is a URL code point. The library's reports don't say
// which character they are about, so they are all set aside for this.
func hasInvalidURLUnit(l *Layout) bool {
	path := l.Text[l.PathStart:l.PathEnd]
	if l.HasAuthority && path != "" && !l.isSlash(l.PathStart) {
		path = path[len("C|"):] // the file host state read this drive letter
	}
	return !isURLUnits(path, l.Special) ||
		!isURLUnits(l.Text[l.PathEnd:l.QueryEnd], false) ||
		!isURLUnits(strings.TrimPrefix(l.Text[l.QueryEnd:], "#"), false)
}

// isURLUnits can let pass the backslashes of a special path, which have an
// error of their own.
func isURLUnits(s string, specialPath bool) bool {
	for i := skip(s, 0, urlCodePoint); i < len(s); i = skip(s, i, urlCodePoint) {
		c, size := utf8.DecodeRuneInString(s[i:])
		nonASCIIUnit := c >= 0xA0 && !unicode.Is(unicode.Noncharacter_Code_Point, c)
		if !nonASCIIUnit && !isPercentEncodedByte(s, i) && (!specialPath || c != '\\') {
			return false
		}
		i += size
	}
	return true
}

// hostState is what the hooks around the library's host parser learn.
type hostState struct {
	domain     string // the domain parser's result
	errors     errorSet
	limit      *LimitError
	unassigned rune // in a domain that failed
}

// What the library gets in place of a domain.
const (
	acceptedDomain = "a"
	rejectedDomain = "%" // fails as domain-to-ASCII
)

// beforeHost runs the standard's domain parser in place of the library's
// [ascii-domain] [std3-rules] [ends-in-a-number], and notes the validation
// errors that the library lacks [new-validation-errors].
func (h *hostState) beforeHost(record *library.Url, host string) string {
	switch {
	case at(host, 0, '['):
		return h.beforeIPv6(host)
	case !record.IsSpecialScheme():
		if !isURLUnits(host, false) && !strings.ContainsAny(host, "\x00 <>[\\]^|:") {
			h.errors.add(InvalidURLUnit)
		}
		return host
	}
	domain := PercentDecode(host)
	if len(domain) < len(host) {
		h.errors.add(DomainPercentEncoded)
	}
	var strict bool
	if h.domain, strict, h.limit = domainParser(domain); !strict {
		h.errors.add(DomainToASCII)
	}
	switch {
	case h.domain == "":
		h.unassigned = firstUnassigned(domain)
		return rejectedDomain
	case !endsInANumber(h.domain):
		return acceptedDomain
	case !isASCII(domain):
		h.errors.add(IPv4NonASCIIInput)
	}
	return h.beforeIPv4(h.domain)
}

func (h *hostState) afterHost(*library.Url, string) string { return h.domain }

// [ipv4-numbers] The library reads parts with strconv, which takes signs and
// calls a huge number no number. Such parts are swapped for ones that fail in
// the right way.
func (h *hostState) beforeIPv4(address string) string {
	address, endsInDot := strings.CutSuffix(address, ".")
	parts := strings.Split(address, ".")
	if len(parts) < 4 {
		h.errors.add(IPv4TooFewParts)
	}
	for i, part := range parts {
		digits, radix, ok := ipv4Number(part)
		if !ok {
			parts[i] = "09"
		} else if _, err := strconv.ParseUint(digits, radix, 32); errors.Is(err, strconv.ErrRange) {
			parts[i] = part[:len(part)-len(digits)] + strconv.FormatUint(1<<32, radix)
		}
	}
	if endsInDot {
		parts = append(parts, "")
	}
	return strings.Join(parts, ".")
}

// [ipv6-brackets] The library strips any number of brackets, so inner ones are
// swapped for another stray character.
func (h *hostState) beforeIPv6(host string) string {
	inner, closed := strings.CutSuffix(host[1:], "]")
	if !closed {
		return host
	}
	if reachesLeadingZero(inner) {
		h.errors.add(IPv6PieceLeadingZero)
	}
	if strings.ContainsAny(inner, "[]") {
		return "[" + strings.NewReplacer("[", "!", "]", "!").Replace(inner) + "]"
	}
	return host
}
