// Package whatwg reads strings as the basic URL parser of the WHATWG URL
// Standard does. The encoding is UTF-8, unless [ParseEncoded] is given another.
//
// The parsing is done by github.com/nlnwa/whatwg-url, corrected where it
// departs from the standard. An http(s) URL that the parser would leave as it
// is takes a shortcut, which allocates nothing. Everything here is safe for
// concurrent use.
package whatwg

import (
	"strings"

	"github.com/urlrift/urlrift/whatwg/internal/domain"
)

const (
	// Revision is the commit of the URL Standard that this package follows.
	Revision = "6ae84860d128 (2026-07-02)"
	// UnicodeVersion is the one that domains are read by, whatever the Go version.
	UnicodeVersion = domain.UnicodeVersion
)

// A URL is a URL record. It is an immutable value. The zero value is not valid,
// and has no components.
type URL struct {
	// Components are offsets into href. The limits keep them small.
	//
	//	https://user@example.test:8080/a/b?query#fragment
	//	     |       |           |    |   |     `- queryEnd
	//	     |       |           |    |   `- pathEnd
	//	     |       |           |    `- pathStart
	//	     |       |           `- hostEnd
	//	     |       `- hostStart, 0 for a null host
	//	     `- schemeEnd
	href                         string
	schemeEnd                    int32
	hostStart, hostEnd           int32
	pathStart, pathEnd, queryEnd int32
	errors                       errorSet
}

// Valid reports whether u came from a parse that did not fail. It can have
// validation errors all the same.
func (u URL) Valid() bool { return u.href != "" }

// String returns the URL's serialization, its href.
func (u URL) String() string { return u.href }

// Scheme returns the scheme, which every valid URL has.
func (u URL) Scheme() (string, bool) { return u.href[:u.schemeEnd], u.Valid() }

// Userinfo returns username[:password], and whether u includes credentials.
func (u URL) Userinfo() (string, bool) {
	if start := u.schemeEnd + int32(len("://")); u.hostStart > start {
		return u.href[start : u.hostStart-1], true
	}
	return "", false
}

// Host returns the serialized host, and whether it is non-null.
func (u URL) Host() (string, bool) { return u.href[u.hostStart:u.hostEnd], u.hostStart > 0 }

// Port returns the port, and whether it is non-null. A default port is null.
func (u URL) Port() (string, bool) {
	if u.hostStart > 0 && u.hostEnd < u.pathStart {
		return u.href[u.hostEnd+1 : u.pathStart], true
	}
	return "", false
}

// Path returns the serialized path.
func (u URL) Path() string { return u.href[u.pathStart:u.pathEnd] }

// HasOpaquePath reports whether the path is one string, and no list of
// segments, as in "mailto:a@example.test".
func (u URL) HasOpaquePath() bool {
	return u.Valid() && u.hostStart == 0 && !strings.HasPrefix(u.Path(), "/")
}

// Query returns the query, and whether it is non-null.
func (u URL) Query() (string, bool) {
	if u.pathEnd < u.queryEnd {
		return u.href[u.pathEnd+1 : u.queryEnd], true
	}
	return "", false
}

// Fragment returns the fragment, and whether it is non-null.
func (u URL) Fragment() (string, bool) {
	if int(u.queryEnd) < len(u.href) {
		return u.href[u.queryEnd+1:], true
	}
	return "", false
}

// ValidationErrors returns those that the parser met, once each, by name.
func (u URL) ValidationErrors() []ValidationError { return u.errors.list() }

// RequestTarget returns HTTP's origin-form, the path and the query, for the
// schemes http, https, ws and wss.
func (u URL) RequestTarget() (string, bool) {
	switch u.href[:u.schemeEnd] {
	case "http", "https", "ws", "wss":
		return u.href[u.pathStart:u.queryEnd], true
	}
	return "", false
}

// Origin returns the serialized origin, and whether it is a tuple origin. An
// opaque origin is "null", and is never the same as another.
func (u URL) Origin() (origin string, tuple bool) {
	switch u.href[:u.schemeEnd] {
	case "ftp", "http", "https", "ws", "wss":
		if _, ok := u.Userinfo(); ok {
			return u.href[:u.schemeEnd] + "://" + u.href[u.hostStart:u.pathStart], true
		}
		return u.href[:u.pathStart], true
	case "blob":
		// Nothing after the authority can change the inner URL's origin.
		inner := Cut(u.Path(), nil)
		if inner.Scheme == "http" || inner.Scheme == "https" {
			authority := inner.Text[inner.AuthorityStart:inner.PathStart]
			if pathURL, err := parseWithLibrary(inner.Scheme+"://"+authority+"/", nil); err == nil {
				return pathURL.Origin()
			}
		}
	}
	return "null", false
}

// fromHref finds the components of a serialized URL. [null-or-empty] The
// library's getters give "" for both a null component and an empty one.
func fromHref(href string) URL {
	schemeEnd := find(href, 0, ':')
	queryEnd := find(href, schemeEnd, '#')
	pathEnd := find(href[:queryEnd], schemeEnd, '?')
	u := URL{href: href, schemeEnd: int32(schemeEnd), pathEnd: int32(pathEnd), queryEnd: int32(queryEnd)}
	pathStart := schemeEnd + 1
	afterScheme := href[pathStart:]
	switch {
	case strings.HasPrefix(afterScheme, "/.//"): // the serializer puts "/." before a path that starts with "//"
		pathStart += len("/.")
	case strings.HasPrefix(afterScheme, "//"):
		start := pathStart + len("//")
		pathStart = find(href[:pathEnd], start, '/')
		hostStart, hostEnd := cutHost(href[:pathStart], start)
		u.hostStart, u.hostEnd = int32(hostStart), int32(hostEnd)
	}
	u.pathStart = int32(pathStart)
	return u
}
