package rfc

import "strings"

// Split cuts any string into components. Where s is a URI-reference the result
// is that of [Parse]. Otherwise it is not [Reference.Valid], and is the lenient
// split, which is how non-validating parsers cut it: Appendix B, except that
// outer spaces and controls are dropped, only a well-formed scheme counts as
// one, and the last "@" ends the userinfo.
func Split(s string) (r Reference) {
	if r.uriReference(s) {
		return r
	}
	s = strings.TrimFunc(s, isSpaceOrControl)
	return cut(s, schemeEnd(s))
}

func isSpaceOrControl(c rune) bool { return c <= ' ' }

// schemeEnd returns the offset of the colon after a well-formed scheme, or 0.
func schemeEnd(s string) int {
	if end := inScheme.skip(s, 0); at(s, end, ':') && isAlpha(s[0]) {
		return end
	}
	return 0
}

// cut finds the delimiters of s, and looks at nothing between them.
func cut(s string, schemeEnd int) Reference {
	r := Reference{text: s, schemeEnd: schemeEnd}
	if schemeEnd > 0 {
		r.pathStart = schemeEnd + 1
	}
	r.queryEnd = find(s, 0, '#')
	r.pathEnd = find(s[:r.queryEnd], 0, '?')
	if !strings.HasPrefix(s[r.pathStart:], "//") {
		return r
	}
	start := r.pathStart + len("//")
	r.pathStart = find(s[:r.pathEnd], start, '/')
	authority := s[:r.pathStart]
	r.hostStart = max(start, strings.LastIndexByte(authority, '@')+1)
	// The colons of a closed IP literal start no port.
	searchFrom := r.hostStart
	closingBracket := find(authority, r.hostStart, ']')
	if at(authority, r.hostStart, '[') && closingBracket < len(authority) {
		searchFrom = closingBracket
	}
	r.hostEnd = find(authority, searchFrom, ':')
	return r
}

// find returns the offset of the first c from s[from] on, or len(s).
func find(s string, from int, c byte) int {
	if i := strings.IndexByte(s[from:], c); i >= 0 {
		return from + i
	}
	return len(s)
}
