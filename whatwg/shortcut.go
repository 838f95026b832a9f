package whatwg

import (
	"net/netip"
	"strings"
)

// The shortcut recognises input that the parser would copy unchanged, apart
// from adding the "/" of an empty path or putting part of the base in front.
// It repairs nothing and rejects nothing: whatever it is not sure of goes to the
// library, and shortcut_test.go holds the two equal.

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
	hostEnd := u.plainHost(s, hostStart)
	if hostEnd == hostStart {
		return false
	}
	pathStart := hostEnd
	if at(s, hostEnd, ':') {
		for pathStart++; pathStart < len(s) && isDigit(s[pathStart]); {
			pathStart++
		}
		if port := s[hostEnd+1 : pathStart]; port == defaultPort || !isPlainPort(port) {
			return false
		}
	}
	if pathStart == len(s) || s[pathStart] == '?' || s[pathStart] == '#' {
		s = s[:pathStart] + "/" + s[pathStart:]
	}
	u.href, u.schemeEnd, u.hostStart, u.hostEnd, u.pathStart = s, int32(schemeEnd), int32(hostStart), int32(hostEnd), int32(pathStart)
	return s[pathStart] == '/' && u.plainTail(s, pathStart)
}

func isPlainPort(digits string) bool {
	return digits != "" && digits[0] != '0' && (len(digits) < 5 || len(digits) == 5 && digits <= "65535")
}

// plainHost returns the end of a lowercase ASCII domain or a dotted-decimal
// address at s[start], or start.
func (u *URL) plainHost(s string, start int) int {
	end := skip(s, start, plainHost)
	host := s[start:end]
	if isEverydayDomain(host) {
		return end
	}
	if endsInANumber(host) {
		if _, err := netip.ParseAddr(host); err != nil {
			return start
		}
	} else if _, strict, _ := domainParser(host); !strict {
		u.errors.add(DomainToASCII)
	}
	return end
}

// isEverydayDomain is a quick way to know, of most hosts of plainHost bytes,
// that they pass the strict checks and do not end in a number.
func isEverydayDomain(host string) bool {
	if len(host) < 2 || len(host) > 63 || host[len(host)-1] < 'g' || host[len(host)-1] == 'x' && host[len(host)-2] == '0' {
		return false
	}
	// Of these bytes only "-" and "." sort before "0". None may lead or touch another.
	previous := byte('.')
	for _, c := range []byte(host) {
		if c == '_' || max(c, previous) < '0' {
			return false
		}
		previous = c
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
	if !u.plainTail(s, 0) {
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

// plainTail recognises the path, query and fragment at s[pathStart].
func (u *URL) plainTail(s string, pathStart int) bool {
	i := u.skipCopied(s, pathStart, plainPath, "[]|")
	u.pathEnd = int32(i)
	if mayHaveDotSegment(s[pathStart:i]) {
		return false
	}
	if at(s, i, '?') {
		i = u.skipCopied(s, i+1, plainQuery, "[]|\\^`{}")
	}
	u.queryEnd = int32(i)
	if at(s, i, '#') {
		i = u.skipCopied(s, i+1, urlCodePoint, "[]|\\^{}#")
	}
	return i == len(s)
}

// skipCopied skips what a state copies as it is: plain bytes and escapes, and
// with a validation error a lone "%" and the tolerated bytes.
func (u *URL) skipCopied(s string, i int, plain class, tolerated string) int {
	for ; ; i++ {
		i = skip(s, i, plain)
		switch {
		case i == len(s):
			return i
		case isPercentEncodedByte(s, i):
		case s[i] == '%' || strings.IndexByte(tolerated, s[i]) >= 0:
			u.errors.add(InvalidURLUnit)
		default:
			return i
		}
	}
}

func mayHaveDotSegment(path string) bool {
	for i := 0; i < len(path); i = find(path, i, '/') + 1 {
		switch rest := path[i:]; {
		case rest[0] == '.' && (len(rest) == 1 || rest[1] == '/' || rest[1] == '.' || rest[1] == '%'),
			rest[0] == '%' && at(rest, 1, '2') && (at(rest, 2, 'e') || at(rest, 2, 'E')):
			return true
		}
	}
	return false
}
