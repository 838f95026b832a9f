package whatwg

import (
	"strings"
	"sync"

	library "github.com/nlnwa/whatwg-url/url"
)

// Parse runs the basic URL parser on input. The base may be nil. Bytes that are
// not UTF-8 are read as U+FFFD, as UTF-8 decode does.
//
// A rejection by the standard is a [*Failure]. Any other error, such as a
// [*LimitError], is no verdict on the input.
func Parse(input string, base *Base) (u URL, err error) {
	if base != nil && !base.url.Valid() {
		base = nil
	}
	if mayExceedLimits(input, base) {
		if limit := checkLimits(input, base); limit != nil {
			return URL{}, limit
		}
	}
	if u.recognise(input, base) {
		return u, nil
	}
	if base == nil && isPlainReference(input) {
		failure := &Failure{Cause: MissingSchemeNonRelativeURL}
		failure.errors.add(failure.Cause)
		return URL{}, failure
	}
	if u.recogniseRespelled(input, base) {
		return u, nil
	}
	return parseWithLibrary(input, base)
}

// A Base is a base URL, parsed once. Many goroutines may share one. The zero
// value, like nil, is no base.
type Base struct {
	url     URL
	slashes int // in its path, unless that is opaque
	// record is the library's own form of url, made when first needed.
	record func() (*library.Url, error)
}

// Against an opaque path, which can be megabytes long, the parser only adds a
// fragment or fails. So the library gets this base in its place.
const opaqueStandIn = "x:"

// NewBase parses a base URL. Its errors are those of [Parse].
func NewBase(text string) (*Base, error) {
	u, err := Parse(text, nil)
	if err != nil {
		return nil, err
	}
	b := &Base{url: u}
	href := opaqueStandIn
	if !u.HasOpaquePath() {
		b.slashes = strings.Count(u.Path(), "/")
		href = u.href
	}
	b.record = sync.OnceValues(func() (*library.Url, error) { return shareableRecord(href) })
	return b, nil
}

// URL returns the base as it was parsed, or the zero URL for no base.
func (b *Base) URL() URL {
	if b == nil {
		return URL{}
	}
	return b.url
}
