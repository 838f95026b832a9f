package whatwg

import (
	"net/netip"
	"strings"
)

// The shortcut recognises input that the parser would copy unchanged, apart
// from adding the "/" of an empty path or putting part of the base in front.
// It repairs nothing: whatever it is not sure of goes to the library, and
// shortcut_test.go holds the two equal.

func (u *URL) recognise(s string, base *Base) bool {
	switch {
	case strings.HasPrefix(s, "https://"):
		return u.recogniseAbsolute(s, len("https"), "443")
	case strings.HasPrefix(s, "http://"):
		return u.recogniseAbsolute(s, len("http"), "80")
	}
	return base != nil && u.recogniseRelative(s, &base.url)
}

func (u *URL) recogniseAbsolute(s string, schemeEnd int, defaultPort string) bool {
	hostStart := schemeEnd + len("://")
	hostEnd := find(s, hostStart, '/')
	pathStart := hostEnd
	saw, ok := labelStart.accepts(s[hostStart:])
	if !ok || hostEnd-hostStart > maxLabelLength {
		// Look at the authority more closely, and run the automaton on the rest.
		if hostEnd, pathStart, ok = plainAuthority(s, hostStart, defaultPort); !ok {
			return false
		}
		if !at(s, pathStart, '/') {
			s = s[:pathStart] + "/" + s[pathStart:]
		}
		saw, ok = segmentStart.accepts(s[pathStart:])
		ok = ok && u.plainHost(s[hostStart:hostEnd])
	}
	u.href, u.schemeEnd, u.hostStart, u.hostEnd, u.pathStart = s, int32(schemeEnd), int32(hostStart), int32(hostEnd), int32(pathStart)
	return ok && u.cutTail(s, saw)
}

// plainAuthority finds a lowercase ASCII host, and a port that is neither the
// default nor oddly written.
func plainAuthority(s string, start int, defaultPort string) (hostEnd, end int, ok bool) {
	hostEnd = skip(s, start, lowercaseDomain)
	if end = hostEnd; at(s, hostEnd, ':') {
		end = skip(s, hostEnd+1, digit)
		port := s[hostEnd+1 : end]
		if port == "" || port[0] == '0' || port == defaultPort || len(port) > 5 || len(port) == 5 && port > "65535" {
			return 0, 0, false
		}
	}
	return hostEnd, end, start < hostEnd && (end == len(s) || s[end] == '/' || s[end] == '?' || s[end] == '#')
}

// plainHost recognises a domain, or an address in dotted decimal.
func (u *URL) plainHost(host string) bool {
	if endsInANumber(host) {
		_, err := netip.ParseAddr(host)
		return err == nil
	}
	if _, strict, _ := domainParser(host); !strict {
		u.errors.add(DomainToASCII)
	}
	return true
}

func (u *URL) recogniseRelative(s string, base *URL) bool {
	if scheme, _ := base.Scheme(); scheme != "https" && scheme != "http" || s == "" {
		return false
	}
	var keep int32 // how much of the base stays
	switch {
	case s[0] == '#':
		keep = base.queryEnd
	case s[0] == '?':
		keep = base.pathEnd
	case s[0] == '/' && !at(s, 1, '/'):
		keep = base.pathStart
	case s[0] != '/' && !at(s, skip(s, 0, schemeCodePoint), ':'):
		keep = base.pathStart + int32(strings.LastIndexByte(base.Path(), '/')) + 1
	default:
		return false
	}
	if saw, ok := segmentStart.accepts(s); !ok || !u.cutTail(s, saw) {
		return false
	}
	u.href, u.schemeEnd, u.hostStart, u.hostEnd, u.pathStart = base.href[:keep]+s, base.schemeEnd, base.hostStart, base.hostEnd, base.pathStart
	u.pathEnd += keep
	u.queryEnd += keep
	if s[0] == '#' {
		u.pathEnd = base.pathEnd
	}
	return true
}

// cutTail finds the query and fragment of text that the automaton has accepted,
// and settles what that left open about percent signs.
func (u *URL) cutTail(s string, saw uint64) bool {
	pathEnd, queryEnd := len(s), len(s)
	if saw&sawDelimiter != 0 {
		queryEnd = find(s, 0, '#')
		pathEnd = find(s[:queryEnd], 0, '?')
	}
	u.pathEnd, u.queryEnd = int32(pathEnd), int32(queryEnd)
	if saw&sawTolerated != 0 {
		u.errors.add(InvalidURLUnit)
	}
	if saw&sawPercent == 0 {
		return true
	}
	for i := find(s, 0, '%'); i < len(s); i = find(s, i+1, '%') {
		if !isPercentEncodedByte(s, i) {
			u.errors.add(InvalidURLUnit)
		} else if i < pathEnd && s[i+1] == '2' && s[i+2]|0x20 == 'e' && (i == 0 || s[i-1] == '/' || s[i-1] == '.') {
			return false // it may be a dot segment
		}
	}
	return true
}
