package explain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

const (
	hostParser   = "host parser"
	domainParser = "domain parser"
	ipv4Parser   = "IPv4 parser"
)

// host adds the steps of the host parser.
func (t *trace) host(written string) {
	isRejected := t.reached == compare.Host
	switch isIPv6 := strings.HasPrefix(written, "["); {
	case !isRejected && t.url[compare.Host].Text == written:
	case isIPv6 && !isRejected:
		t.add(compare.Host, "IPv6 parser", "read the address, which serializes as", t.url[compare.Host])
	case isIPv6 && t.result.Failure() == whatwg.IPv6Unclosed:
		t.fail(hostParser)
	case isIPv6:
		t.fail("IPv6 parser")
	case t.cut.Special:
		t.domain(written)
	default:
		t.opaqueHost(written)
	}
}

func (t *trace) opaqueHost(written string) {
	const state = "opaque-host parser"
	if t.reached == compare.Host {
		t.failBecause(state, firstForbidden(written, "x://a%ca")+" is a forbidden host code point")
		return
	}
	t.escapes(compare.Host, state, opaqueHostSet, written)
	t.showFinalValue(compare.Host, state, written)
}

// firstForbidden names the first ASCII character of a host that the parser rejects where a
// format puts it, or is empty.
func firstForbidden(host, format string) string {
	for c := range distinctCharacters(host) {
		if c > unicode.MaxASCII {
			continue
		}
		if _, err := whatwg.Parse(fmt.Sprintf(format, c), nil); err != nil {
			return characterName(c)
		}
	}
	return ""
}

// hostAlone asks the parser about a special URL's host.
func hostAlone(written string) (host string, failure whatwg.ValidationError) {
	u, err := whatwg.Parse("http://"+written+"/", nil)
	if f, ok := errors.AsType[*whatwg.Failure](err); ok {
		return "", f.Cause
	}
	host, _ = u.Host()
	return host, 0
}

// domain adds the steps for a special URL's host.
func (t *trace) domain(written string) {
	decoded := utf8Decode(whatwg.PercentDecode(written))
	if decoded != written {
		t.add(compare.Host, hostParser, "percent-decode, and read as UTF-8", present(decoded))
	}
	if t.result.Failure() == whatwg.DomainToASCII {
		t.failInDomain(decoded)
		return
	}
	host, failure := hostAlone(written)
	_, err := netip.ParseAddr(host)
	endsInANumber := err == nil || failure != 0 // past the domain parser, only the IPv4 parser rejects
	domain := host
	if endsInANumber {
		// A last label that is no number keeps the IPv4 parser from running.
		domain, _ = hostAlone(written + ".a")
		domain = strings.TrimSuffix(domain, ".a")
	}
	switch {
	case domain == decoded || domain == "": // the label that was added above has taken the host past a limit
	case strings.ContainsFunc(decoded, func(c rune) bool { return c > unicode.MaxASCII }):
		t.add(compare.Host, domainParser, "domain to ASCII, by UTS #46's ToASCII", present(domain))
	default:
		t.add(compare.Host, domainParser, "lowercase the domain", present(domain))
	}
	if endsInANumber && domain != host {
		t.ipv4(domain, host)
	}
	if t.url[compare.Host] == present("") {
		t.add(compare.Host, "file host state", `"localhost" becomes the empty host`, present(""))
	}
}

// failInDomain names the forbidden domain code point, where one is written.
func (t *trace) failInDomain(domain string) {
	const combiningSolidus = '\u0338' // ToASCII makes one allowed character of it and "<" or ">"
	if name := firstForbidden(domain, "http://a%%%02Xa"); name != "" &&
		!strings.ContainsRune(domain, combiningSolidus) {
		t.failBecause(domainParser, name+" is a forbidden domain code point")
		return
	}
	t.addUnicodeTablesNote(domainParser, compare.Host)
	t.failBecause(domainParser, "UTS #46's ToASCII fails, or its result is empty or has a forbidden domain code point")
}

// addUnicodeTablesNote adds a step where a parser with newer Unicode tables may not fail.
func (t *trace) addUnicodeTablesNote(state string, components ...compare.Component) {
	for _, note := range t.result.Notes() {
		if note.ID == compare.NoteUnicodeTables {
			t.steps = append(t.steps, Step{State: state, Action: note.Message, Components: components})
		}
	}
}

// ipv4 leads from a domain to its address, which is "" where it is rejected.
func (t *trace) ipv4(domain, address string) {
	t.add(compare.Host, hostParser, "it ends in a number, so it must be an IPv4 address", absent)
	parts := strings.Split(strings.TrimSuffix(domain, "."), ".")
	if address == "" {
		t.failInIPv4(parts)
		return
	}
	for i, part := range parts {
		if len(part) == 1 || !strings.HasPrefix(part, "0") {
			continue
		}
		notation := `"0": octal`
		if strings.HasPrefix(part, "0x") {
			notation = `"0x": hexadecimal`
		}
		alone, _ := hostAlone(part) // one part fills the whole address
		number := binary.BigEndian.Uint32(netip.MustParseAddr(alone).AsSlice())
		t.add(compare.Host, "IPv4 number parser", fmt.Sprintf("part %d starts with %s for", i+1, notation),
			present(fmt.Sprint(number)))
	}
	if len(parts) < 4 {
		t.add(compare.Host, ipv4Parser,
			fmt.Sprintf("part %d is the last, so it fills %d bytes", len(parts), 5-len(parts)), absent)
	}
	t.add(compare.Host, ipv4Parser, "the address serializes as", present(address))
}

// failInIPv4 names the part that makes the parser fail in the same way among zeros.
func (t *trace) failInIPv4(parts []string) {
	failure := t.result.Failure()
	for i := 0; i < len(parts) && failure != whatwg.IPv4TooManyParts; i++ {
		amongZeros := slices.Repeat([]string{"0"}, len(parts))
		amongZeros[i] = parts[i]
		if _, its := hostAlone(strings.Join(amongZeros, ".")); its != failure {
			continue
		}
		fault := "is no number"
		if failure == whatwg.IPv4OutOfRangePart {
			fault = "is too large for its bytes of the address"
		}
		t.failBecause(ipv4Parser, fmt.Sprintf("part %d %s", i+1, fault))
		return
	}
	t.fail(ipv4Parser)
}
