package explain

import (
	"fmt"
	"net/netip"
	"strconv"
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
	host, accepted := t.result.WHATWG.Host()
	if t.failsInPort() {
		host, accepted = hostAlone(t.cut.Scheme, written)
	}
	switch {
	case strings.HasPrefix(written, "["):
		t.ipv6(host, accepted)
	case !t.cut.Special:
		t.opaqueHost(written, accepted)
	case accepted && host == "": // only the file host state empties a host, and only this one
		t.domain(written, "localhost")
	default:
		t.domain(written, host)
	}
	return accepted
}

// hostAlone asks the parser for a host that the reading does not show.
func hostAlone(scheme, written string) (host string, accepted bool) {
	u, _ := whatwg.Parse(scheme+"://"+written+"/", nil) // after an error u has no host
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

func (t *trace) opaqueHost(written string, accepted bool) {
	const state = "opaque-host parser"
	t.add(compare.Host, "host parser", "the scheme is not special, so the host is opaque: no domain, no IPv4 address", absent)
	if !accepted {
		t.fail(compare.Host, state)
		return
	}
	t.update(compare.Host, state, t.percentEncode(compare.Host, state, c0ControlSet, written))
}

// domain is the way of a special URL's host. The host is "" where it is rejected.
func (t *trace) domain(written, host string) {
	const state = "domain parser"
	domain := utf8Decode(whatwg.PercentDecode(written))
	if domain != written {
		t.set(compare.Host, "host parser", "percent-decode, and read as UTF-8", domain)
	}
	if t.result.Failure() == whatwg.DomainToASCII {
		t.doubtUnicodeTables(state)
		t.fail(compare.Host, state)
		return
	}
	_, err := netip.ParseAddr(host)
	endsInANumber := err == nil || host == ""
	asciiDomain := host
	if isASCII(domain) {
		asciiDomain = strings.ToLower(domain)
		if asciiDomain != domain {
			t.set(compare.Host, state, "lowercase the domain", asciiDomain)
		}
	} else {
		known := true
		if endsInANumber {
			asciiDomain, known = domainBeforeIPv4(written)
		}
		t.url[compare.Host] = compare.Value{Text: asciiDomain, Present: known}
		t.add(compare.Host, state, "domain to ASCII, by UTS #46", t.url[compare.Host])
	}
	if endsInANumber {
		t.ipv4(asciiDomain, host)
	}
}

// doubtUnicodeTables says so where a parser with newer tables may go on.
func (t *trace) doubtUnicodeTables(state string) {
	for _, note := range t.result.Notes() {
		if note.ID == compare.NoteUnicodeTables {
			t.add(compare.Host, state, note.Message, absent)
		}
	}
}

// domainBeforeIPv4 is what the domain parser hands to the IPv4 parser. A last
// label that is no number keeps the IPv4 parser from running. It is not known
// where that label takes the host past the limit on an authority.
func domainBeforeIPv4(written string) (asciiDomain string, known bool) {
	const lastLabel = ".a"
	host, known := hostAlone("http", written+lastLabel)
	return strings.TrimSuffix(host, lastLabel), known
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c > unicode.MaxASCII })
}

// ipv4 leads from a domain to its address, which is "" where it is rejected.
func (t *trace) ipv4(asciiDomain, address string) {
	const state = "IPv4 parser"
	t.add(compare.Host, "host parser", "it ends in a number, so it must be an IPv4 address", absent)
	numbers, endsInDot := strings.CutSuffix(asciiDomain, ".")
	if endsInDot {
		t.set(compare.Host, state, `drop the last "."`, numbers)
	}
	if address == "" {
		t.fail(compare.Host, state)
		return
	}
	parts := strings.Split(numbers, ".")
	for i, part := range parts {
		if digits, isHexadecimal := strings.CutPrefix(part, "0x"); isHexadecimal {
			t.ipv4Number(i, `"0x": hexadecimal`, digits, 16)
		} else if len(part) > 1 && part[0] == '0' {
			t.ipv4Number(i, `"0": octal`, part, 8)
		}
	}
	if numbers != "" && len(parts) < 4 {
		t.add(compare.Host, state, fmt.Sprintf("part %d is the last, so it fills %d bytes", len(parts), 5-len(parts)), absent)
	}
	t.set(compare.Host, state, "the address serializes as", address)
}

func (t *trace) ipv4Number(index int, prefixAndRadix, digits string, radix int) {
	number, _ := strconv.ParseUint("0"+digits, radix, 32) // the parser has accepted it
	action := fmt.Sprintf("part %d starts with %s for", index+1, prefixAndRadix)
	t.add(compare.Host, "IPv4 number parser", action, present(strconv.FormatUint(number, 10)))
}
