package rfc

import (
	"strconv"
	"strings"
)

// NormalizeSyntax applies the syntax-based normalization of section 6.2.2:
// case, percent-encoding and dot segments. A relative-path reference keeps its
// dot segments, which mean something until it is resolved.
func (r Reference) NormalizeSyntax() Reference { return r.normalize(syntaxBased, nil) }

// Normalize applies [Reference.NormalizeSyntax] and then, for ftp, http, https,
// ws and wss, the scheme-based normalization of section 6.2.3: an empty or
// default port goes, and an empty path after an authority becomes "/".
func (r Reference) Normalize() Reference { return r.normalize(normalizations[:], nil) }

// DefaultPort returns the default port of ftp, http, https, ws or wss, in any
// letter case, and "" for any other scheme.
func DefaultPort(scheme string) string {
	switch strings.ToLower(scheme) {
	case "http", "ws":
		return "80"
	case "https", "wss":
		return "443"
	case "ftp":
		return "21"
	}
	return ""
}

type normalization struct {
	section, action string
	apply           func(parts) parts
}

// Decoding comes first, since it can uncover a capital or a dot segment.
var normalizations = [...]normalization{
	{"6.2.2.2", "decode escaped unreserved characters", func(p parts) parts { return p.mapEscapes(decodeUnreserved) }},
	{"6.2.2.1", "lowercase scheme and host, uppercase escapes", normalizeCase},
	{"6.2.2.3", "remove dot segments", normalizeSegments},
	{"6.2.3", "remove an empty or default port", normalizePort},
	{"6.2.3", `write an empty path as "/"`, normalizeEmptyPath},
}

var syntaxBased = normalizations[:3]

func (r *Reference) normalize(list []normalization, steps *trace) Reference {
	if r.isAlreadyNormal() {
		return *r
	}
	p := r.parts()
	for _, n := range list {
		before := p
		p = n.apply(p)
		if p != before && steps.hasRoom() {
			steps.add(n.section, n.action, p.recompose(r.valid).text)
		}
	}
	return p.recompose(r.valid)
}

// isAlreadyNormal spares most real URIs the work: it is true only when no
// normalization has anything to act on.
func (r *Reference) isAlreadyNormal() bool {
	mayHavePort := r.hostEnd != r.pathStart
	if mayHavePort || r.Path() == "" {
		return false
	}
	return !hasCapital(r.text[:r.hostEnd]) && strings.IndexByte(r.text, '%') < 0 && !hasDotSegments(r.Path())
}

func hasCapital(s string) bool {
	for i := range len(s) {
		if s[i]-'A' <= 'Z'-'A' { // one comparison, as a smaller byte wraps around
			return true
		}
	}
	return false
}

func normalizeCase(p parts) parts {
	p.scheme, p.host = lowerASCII(p.scheme), lowerASCII(p.host)
	return p.mapEscapes(strings.ToUpper)
}

func normalizeSegments(p parts) parts {
	if p.scheme != "" || at(p.path, 0, '/') {
		p.path = RemoveDotSegments(p.path)
	}
	return p
}

func (p parts) defaultPort() string { return DefaultPort(strings.TrimSuffix(p.scheme, ":")) }

func normalizePort(p parts) parts {
	defaultPort := p.defaultPort()
	digits, hasPort := strings.CutPrefix(p.port, ":")
	if defaultPort == "" || !hasPort {
		return p
	}
	if digits == "" || strings.TrimLeft(digits, "0") == defaultPort {
		p.port = ""
	}
	return p
}

func normalizeEmptyPath(p parts) parts {
	if p.defaultPort() != "" && p.hasAuthority() && p.path == "" {
		p.path = "/"
	}
	return p
}

// mapEscapes replaces each pct-encoded triplet with what f makes of it.
func (p parts) mapEscapes(f func(triplet string) string) parts {
	for _, part := range [...]*string{&p.userinfo, &p.host, &p.path, &p.query, &p.fragment} {
		s := *part
		var b strings.Builder
		done := 0
		for i := find(s, 0, '%'); i < len(s); i = find(s, i+1, '%') {
			if isPctEncoded(s, i) {
				b.WriteString(s[done:i])
				done = i + len("%00")
				b.WriteString(f(s[i:done]))
			}
		}
		if done > 0 {
			b.WriteString(s[done:])
			*part = b.String()
		}
	}
	return p
}

func decodeUnreserved(triplet string) string {
	if c, err := strconv.ParseUint(triplet[1:], 16, 8); err == nil && unreserved.has(byte(c)) {
		return string(rune(c))
	}
	return triplet
}

// lowerASCII leaves alone the other bytes that a lenient split can hold.
func lowerASCII(s string) string {
	if !hasCapital(s) {
		return s
	}
	lower := []byte(s)
	for i, c := range lower {
		if isCapital(c) {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
