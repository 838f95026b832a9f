package whatwg

import (
	"net/netip"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/whatwg/internal/domain"
)

// The shortcut recognises input that the parser would copy, apart from percent-encoding
// by the standard's sets, adding the "/" of an empty path, or putting part of the base in front
// (less of it for each leading "../").
// respell.go widens it a little. Whatever it is not sure of goes to the library, and
// shortcut_test.go holds the two equal.

const httpPort, httpsPort = "80", "443"

// recognise fills in u, and reports whether it is the parser's result for s.
func (u *URL) recognise(s string, base *Base) bool {
	switch {
	case strings.HasPrefix(s, "https://"):
		return u.recogniseAbsolute(s, len("https"), httpsPort)
	case strings.HasPrefix(s, "http://"):
		return u.recogniseAbsolute(s, len("http"), httpPort)
	}
	return base != nil && u.recogniseRelative(s, &base.url)
}

func (u *URL) recogniseAbsolute(s string, schemeEnd int, defaultPort string) bool {
	hostStart := schemeEnd + len("://")
	hostEnd := find(s, hostStart, '/')
	pathStart := hostEnd
	if hostEnd == len(s) && !strings.ContainsAny(s, "?#") {
		s += "/"
	}
	saw, ok := labelStart.accepts(s[hostStart:])
	if !ok || hostEnd-hostStart > domain.MaxLabelLength {
		// Look at the authority more closely, and run the automaton on the rest.
		hostEnd, pathStart, ok = plainAuthority(s, hostStart, defaultPort)
		if !ok {
			return false
		}
		if !at(s, pathStart, '/') {
			s = s[:pathStart] + "/" + s[pathStart:]
		}
		saw, ok = segmentStart.accepts(s[pathStart:])
		if !ok || !u.plainHost(s[hostStart:hostEnd]) {
			return false
		}
	}
	u.href = s
	u.schemeEnd = int32(schemeEnd)
	u.hostStart, u.hostEnd = int32(hostStart), int32(hostEnd)
	u.pathStart = int32(pathStart)
	return u.cutTail(s, saw) && (saw&sawEncodable == 0 || u.percentEncode(s[pathStart:], saw))
}

// plainAuthority finds a lowercase ASCII host and, if there is one, a plain port.
func plainAuthority(s string, start int, defaultPort string) (hostEnd, end int, ok bool) {
	hostEnd = skip(s, start, lowercaseDomain)
	end = hostEnd
	if at(s, hostEnd, ':') {
		end = skip(s, hostEnd+1, digit)
		if !isPlainPort(s[hostEnd+1:end], defaultPort) {
			return 0, 0, false
		}
	}
	endsAuthority := end == len(s) || s[end] == '/' || s[end] == '?' || s[end] == '#'
	return hostEnd, end, start < hostEnd && endsAuthority
}

// isPlainPort reports whether the parser would keep these digits as they are.
func isPlainPort(port, defaultPort string) bool {
	const highest = "65535"
	inRange := len(port) < len(highest) || len(port) == len(highest) && port <= highest
	return inRange && port != "" && port[0] != '0' && port != defaultPort
}

// plainHost recognises a domain, or an address in dotted decimal.
func (u *URL) plainHost(host string) bool {
	if endsInANumber(host) {
		_, err := netip.ParseAddr(host)
		return err == nil
	}
	if _, strict, _ := domain.Parse(host); !strict {
		u.errors.add(DomainToASCII)
	}
	return true
}

func (u *URL) recogniseRelative(s string, base *URL) bool {
	scheme, _ := base.Scheme()
	if scheme != "https" && scheme != "http" {
		return false
	}
	var keep int32 // how much of the base stays
	keepsQuery := s == "" || s[0] == '#'
	switch {
	case keepsQuery:
		keep = base.queryEnd
	case s[0] == '?':
		keep = base.pathEnd
	case s[0] == '/' && !at(s, 1, '/'):
		keep = base.pathStart
	case s[0] != '/' && !mayHaveScheme(s):
		keep, s = base.folderOf(s)
	default:
		return false
	}
	saw, ok := segmentStart.accepts(s)
	if !ok || !u.cutTail(s, saw) {
		return false
	}
	u.href = base.href[:keep] + s
	u.schemeEnd = base.schemeEnd
	u.hostStart, u.hostEnd = base.hostStart, base.hostEnd
	u.pathStart = base.pathStart
	u.pathEnd += keep
	u.queryEnd += keep
	if keepsQuery {
		u.pathEnd = base.pathEnd
	}
	return saw&sawEncodable == 0 || u.percentEncode(s, saw)
}

// percentEncode takes the end of the href that is from the input. It is false where the
// parser would first strip or decode that.
func (u *URL) percentEncode(written string, saw uint64) bool {
	if written[0] == ' ' || written[len(written)-1] == ' ' || !utf8.ValidString(written) {
		return false
	}
	if saw&sawTolerated != 0 && !isURLUnits(strings.Replace(written, "#", "?", 1), false) {
		u.errors.add(InvalidURLUnit)
	}
	path, query, fragment := u.Path(), u.href[u.pathEnd:u.queryEnd], u.href[u.queryEnd:]
	var room [256]byte
	href := appendPercentEncoded(append(room[:0], u.href[:u.pathStart]...), path, notInPathSet)
	u.pathEnd = int32(len(href))
	href = appendPercentEncoded(href, query, notInSpecialQuerySet)
	u.queryEnd = int32(len(href))
	href = appendPercentEncoded(href, fragment, notInFragmentSet)
	if len(href) > len(u.href) {
		u.href = string(href)
	}
	return true
}

// folderOf returns the end of the folder of u to which a relative path's leading
// "../" and "./" point, and the rest of that path.
func (u *URL) folderOf(path string) (end int32, rest string) {
	own := u.Path()
	slash := strings.LastIndexByte(own, '/')
	for {
		if rest, ok := strings.CutPrefix(path, "../"); ok {
			path = rest
			slash = max(strings.LastIndexByte(own[:slash], '/'), 0)
		} else if path, ok = strings.CutPrefix(path, "./"); !ok {
			return u.pathStart + int32(slash) + 1, path
		}
	}
}

// isPlainReference recognises text that has no scheme, and nothing to be stripped.
func isPlainReference(s string) bool {
	_, ok := inQuery.accepts(s)
	return ok && !mayHaveScheme(s) && !strings.HasPrefix(s, " ") && !strings.HasSuffix(s, " ")
}

func mayHaveScheme(s string) bool { return at(s, skip(s, 0, schemeCodePoint), ':') }

// cutTail finds the query and fragment of text that the automaton has accepted,
// and notes its validation errors. It is false if "%2e" may make a dot segment.
func (u *URL) cutTail(s string, saw uint64) bool {
	pathEnd, queryEnd := len(s), len(s)
	if saw&sawDelimiter != 0 {
		queryEnd = find(s, 0, '#')
		pathEnd = find(s[:queryEnd], 0, '?')
		if queryEnd < len(s) && strings.Contains(s[queryEnd+1:], "#") {
			u.errors.add(InvalidURLUnit)
		}
	}
	u.pathEnd, u.queryEnd = int32(pathEnd), int32(queryEnd)
	if saw&(sawTolerated|sawEncodable) == sawTolerated {
		u.errors.add(InvalidURLUnit)
	}
	if saw&sawPercent == 0 {
		return true
	}
	for i := find(s, 0, '%'); i < len(s); i = find(s, i+1, '%') {
		if !isPercentEncodedByte(s, i) {
			u.errors.add(InvalidURLUnit)
		} else if i < pathEnd && mayBeInDotSegment(s, i) {
			return false
		}
	}
	return true
}

// mayBeInDotSegment reports whether the percent-encoded byte at s[i] is a dot
// that starts a segment or follows another dot.
func mayBeInDotSegment(s string, i int) bool {
	isDot := s[i+1] == '2' && toLower(s[i+2]) == 'e'
	return isDot && (i == 0 || s[i-1] == '/' || s[i-1] == '.')
}
