// Package rfc reads strings by the generic syntax of RFC 3986, and by nothing
// else: no trimming, no repair and no rule of any one scheme.
//
// [Parse] accepts exactly the ABNF of Appendix A, in one pass and without
// allocating. A rejection lists each [Violation]. [Split] cuts any string as
// non-validating parsers do. A [Reference] can be resolved (section 5.2) and
// normalized (section 6.2).
package rfc

import "strings"

// A Reference is a URI reference cut into its components. It is an immutable
// value, and safe for concurrent use. The zero value is empty and not valid.
type Reference struct {
	// Components are offsets into text:
	//
	//	https://user@example.test:8080/a/b?query#fragment
	//	     |       |           |    |   |     `- queryEnd
	//	     |       |           |    |   `- pathEnd
	//	     |       |           |    `- pathStart
	//	     |       |           `- hostEnd
	//	     |       `- hostStart, 0 without an authority
	//	     `- schemeEnd, 0 without a scheme
	text                         string
	schemeEnd                    int
	hostStart, hostEnd           int
	pathStart, pathEnd, queryEnd int
	valid                        bool
}

// Valid reports whether r matches URI-reference and, if it is the result of a
// resolution, whether its base was a URI.
func (r Reference) Valid() bool { return r.valid }

// String returns the recomposed reference (section 5.3). After [Parse] that is
// the input, byte for byte.
func (r Reference) String() string { return r.text }

// Scheme returns the scheme as written, and whether there is one.
func (r Reference) Scheme() (string, bool) { return r.text[:r.schemeEnd], r.schemeEnd > 0 }

// Userinfo returns the text before the authority's "@", and whether there is one.
func (r Reference) Userinfo() (string, bool) {
	if start := r.authorityStart(); r.hostStart > start {
		return r.text[start : r.hostStart-1], true
	}
	return "", false
}

// Host returns the host, and whether there is an authority. An IP literal
// keeps its brackets.
func (r Reference) Host() (string, bool) { return r.text[r.hostStart:r.hostEnd], r.hostStart > 0 }

// Port returns the text after the host's ":", and whether there is one.
func (r Reference) Port() (string, bool) {
	if r.hostStart > 0 && r.hostEnd < r.pathStart {
		return r.text[r.hostEnd+1 : r.pathStart], true
	}
	return "", false
}

// Path returns the path, which is always present and may be empty.
func (r Reference) Path() string { return r.text[r.pathStart:r.pathEnd] }

// Query returns the text after "?", and whether there is one.
func (r Reference) Query() (string, bool) {
	if r.pathEnd < r.queryEnd {
		return r.text[r.pathEnd+1 : r.queryEnd], true
	}
	return "", false
}

// Fragment returns the text after "#", and whether there is one.
func (r Reference) Fragment() (string, bool) {
	if r.queryEnd < len(r.text) {
		return r.text[r.queryEnd+1:], true
	}
	return "", false
}

// authorityStart is where an authority starts, or would if r had one.
func (r Reference) authorityStart() int {
	if r.schemeEnd == 0 {
		return len("//")
	}
	return r.schemeEnd + len("://")
}

// A Kind is one of the forms of reference that section 4 names.
type Kind string

// The kinds of reference.
const (
	KindAbsoluteURI  Kind = "absolute-URI"  // a scheme and no fragment
	KindURI          Kind = "URI"           // a scheme and a fragment
	KindNetworkPath  Kind = "network-path"  // starts with "//"
	KindAbsolutePath Kind = "absolute-path" // starts with one "/"
	KindRelativePath Kind = "relative-path" // any other, the empty one too
)

// Kind returns the form that r has.
func (r Reference) Kind() Kind {
	switch {
	case r.schemeEnd > 0 && r.queryEnd == len(r.text):
		return KindAbsoluteURI
	case r.schemeEnd > 0:
		return KindURI
	case r.hostStart > 0:
		return KindNetworkPath
	case strings.HasPrefix(r.text, "/"):
		return KindAbsolutePath
	}
	return KindRelativePath
}

// RequestTarget returns HTTP's origin-form (RFC 9112, section 3.2.1): the
// path, or "/" for an empty one, and the query. Only a valid http, https, ws or
// wss URI with a non-empty host has one.
func (r Reference) RequestTarget() (string, bool) {
	if !r.valid || r.hostStart == r.hostEnd {
		return "", false
	}
	switch strings.ToLower(r.text[:r.schemeEnd]) {
	case "http", "https", "ws", "wss":
	default:
		return "", false
	}
	if r.pathStart == r.pathEnd {
		return "/" + r.text[r.pathEnd:r.queryEnd], true
	}
	return r.text[r.pathStart:r.queryEnd], true
}
