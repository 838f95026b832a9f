package explain

import (
	"net/netip"
	"strings"
	"unicode"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// parseHost follows a host through the host parser, and reports whether that accepts it.
func (t *trace) parseHost(written string) bool {
	if written == "" {
		return true
	}
	isIPv6 := strings.HasPrefix(written, "[")
	if !isIPv6 && !t.cut.Special {
		return t.opaqueHost(written)
	}
	host, accepted := t.result.WHATWG.Host()
	if t.failsInPort() {
		host, accepted = hostAlone(written)
	}
	switch {
	case isIPv6:
		t.ipv6(host, accepted)
	case accepted && host == "": // only the file host state empties a host, and only this one
		t.domain(written, "localhost")
	default:
		t.domain(written, host)
	}
	return accepted
}

// hostAlone asks the parser for a host that the reading does not show.
func hostAlone(written string) (host string, accepted bool) {
	u, _ := whatwg.Parse("http://"+written+"/", nil) // after an error u has no host
	return u.Host()
}

func (t *trace) ipv6(host string, accepted bool) {
	t.add(compare.Host, "host parser", `it starts with "[", so it must be an IPv6 address`, absent)
	switch {
	case accepted:
		t.set(compare.Host, "IPv6 parser", "read the address, which serializes as", host)
	case t.result.Failure() == whatwg.IPv6Unclosed:
		t.fail(compare.Host, "host parser")
	default:
		t.fail(compare.Host, "IPv6 parser")
	}
}

// opaqueHost reports whether the parser goes on.
func (t *trace) opaqueHost(written string) bool {
	const state = "opaque-host parser"
	t.add(compare.Host, "host parser", "the scheme is not special, so the host is opaque: no domain, no IPv4 address", absent)
	if t.result.Failure() == whatwg.HostInvalidCodePoint {
		forbidden := written[strings.IndexAny(written, forbiddenHostCodePoints)]
		t.failBecause(compare.Host, state, characterName(rune(forbidden))+" is a forbidden host code point")
		return false
	}
	t.update(compare.Host, state, t.percentEncode(compare.Host, state, c0ControlSet, written))
	return true
}

const domainParser = "domain parser"

// domain is the way of a special URL's host. The host is "" where it is rejected.
func (t *trace) domain(written, host string) {
	domain := utf8Decode(whatwg.PercentDecode(written))
	if domain != written {
		t.set(compare.Host, "host parser", "percent-decode, and read as UTF-8", domain)
	}
	if isASCII(domain) && strings.ToLower(domain) != domain {
		domain = strings.ToLower(domain)
		t.set(compare.Host, domainParser, "lowercase the domain", domain)
	}
	if t.result.Failure() == whatwg.DomainToASCII {
		t.failInDomain(domain)
		return
	}
	_, err := netip.ParseAddr(host)
	endsInANumber := err == nil || host == "" // past the domain parser, only the IPv4 parser rejects
	if !isASCII(domain) {
		known := true
		domain = host
		if endsInANumber {
			domain, known = domainBeforeIPv4(written)
		}
		t.url[compare.Host] = compare.Value{Text: domain, Present: known}
		t.add(compare.Host, domainParser, "domain to ASCII, by UTS #46's ToASCII", t.url[compare.Host])
	}
	if endsInANumber {
		t.ipv4(domain, host)
	}
}

// failInDomain names the forbidden domain code point, where one is written.
func (t *trace) failInDomain(domain string) {
	const combiningSolidus = '\u0338' // ToASCII makes one allowed character of it and "<" or ">"
	i := strings.IndexFunc(domain, isForbiddenInDomain)
	if i >= 0 && !strings.ContainsRune(domain, combiningSolidus) {
		t.failBecause(compare.Host, domainParser, characterName(rune(domain[i]))+" is a forbidden domain code point")
		return
	}
	t.doubtUnicodeTables(domainParser, compare.Host)
	t.failBecause(compare.Host, domainParser, "UTS #46's ToASCII fails, or its result is empty or has a forbidden domain code point")
}

// forbiddenHostCodePoints is from the standard's section "Host miscellaneous".
const forbiddenHostCodePoints = "\x00\t\n\r #/:<>?@[\\]^|"

func isForbiddenInDomain(c rune) bool {
	return c < ' ' || c == '%' || c == '\x7f' || strings.ContainsRune(forbiddenHostCodePoints, c)
}

// doubtUnicodeTables says so where a parser with newer tables may go on.
func (t *trace) doubtUnicodeTables(state string, components ...compare.Component) {
	for _, note := range t.result.Notes() {
		if note.ID == compare.NoteUnicodeTables {
			t.steps = append(t.steps, Step{State: state, Action: note.Message, Components: components})
		}
	}
}

// domainBeforeIPv4 is what the domain parser hands to the IPv4 parser. A last
// label that is no number keeps the IPv4 parser from running. It is not known
// where that label takes the host past the limit on an authority.
func domainBeforeIPv4(written string) (asciiDomain string, known bool) {
	const lastLabel = ".a"
	host, known := hostAlone(written + lastLabel)
	return strings.TrimSuffix(host, lastLabel), known
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c > unicode.MaxASCII })
}
