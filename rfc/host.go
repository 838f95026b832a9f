package rfc

import "net/netip"

// A HostKind is the alternative of the host rule that matches (section 3.2.2).
type HostKind string

// The kinds of host, under their ABNF names.
const (
	NoHost      HostKind = ""
	RegName     HostKind = "reg-name"
	IPv4Address HostKind = "IPv4address"
	IPv6Address HostKind = "IPv6address"
	IPvFuture   HostKind = "IPvFuture"
)

// HostKind tells which kind of host r has. The first match wins, so 192.0.2.1
// is an address and 192.0.2.01 a name, as is a host that matches no rule.
func (r Reference) HostKind() HostKind {
	host, ok := r.Host()
	switch {
	case !ok:
		return NoHost
	case isIPv4Address(host):
		return IPv4Address
	case !at(host, 0, '['):
		return RegName
	}
	end, ok := ipLiteral(host, 0)
	switch {
	case !ok || end < len(host):
		return RegName
	case startsIPvFuture(host[1:]):
		return IPvFuture
	}
	return IPv6Address
}

// ipLiteral matches "[" ( IPv6address / IPvFuture ) "]" at s[start].
func ipLiteral(s string, start int) (end int, ok bool) {
	end = inUserinfo.skip(s, start+1)
	if !at(s, end, ']') {
		return end, false
	}
	inner := s[start+1 : end]
	if startsIPvFuture(inner) {
		ok = isIPvFuture(inner)
	} else {
		_, flaw := ipv6Flaw(inner)
		ok = flaw == ""
	}
	return end + 1, ok
}

// ABNF strings are case-insensitive, so "V" counts.
func startsIPvFuture(s string) bool { return at(s, 0, 'v') || at(s, 0, 'V') }

func isIPvFuture(s string) bool {
	dot := hexdig.skip(s, 1)
	return dot > 1 && at(s, dot, '.') && dot+1 < len(s) && inUserinfo.skip(s, dot+1) == len(s)
}

// ipv6Flaw says where and why s is no IPv6address, or returns an empty reason.
// The nine forms come to this: eight pieces, or at most seven around one "::",
// of which the last two may be written as an IPv4address.
func ipv6Flaw(s string) (offset int, reason string) {
	i, pieces := 0, 0
	elided := false // whether a "::" has been seen
	if at(s, 0, ':') && at(s, 1, ':') {
		i, elided = 2, true
	}
	for i < len(s) {
		end := hexdig.skip(s, i)
		if at(s, end, '.') {
			if !isIPv4Address(s[i:]) {
				return i, "an IPv4 part must come last, as four numbers from 0 to 255 without leading zeros"
			}
			pieces += 2
			break
		}
		pieces++
		switch {
		case at(s, end, '%'):
			return end, "an IPv6 address has no zone identifier in RFC 3986"
		case end == i || end-i > 4:
			return i, "a piece of an IPv6 address is one to four hexadecimal digits"
		case end == len(s):
			i = end
		case s[end] != ':':
			return end, "an IPv6 address has only hexadecimal digits and colons"
		case at(s, end+1, ':') && elided:
			return end, `an IPv6 address has at most one "::"`
		case at(s, end+1, ':'):
			i, elided = end+2, true
		case end+1 == len(s):
			return end, "an IPv6 address cannot end in a single colon"
		default:
			i = end + 1
		}
	}
	if elided && pieces > 7 || !elided && pieces != 8 {
		return 0, `an IPv6 address has eight pieces, or fewer and a "::"`
	}
	return 0, ""
}

// isIPv4Address relies on netip, which refuses leading zeros as the rule dec-octet does.
func isIPv4Address(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Is4()
}
