package whatwg

import (
	"sync"

	library "github.com/nlnwa/whatwg-url/url"
)

// Parse runs the basic URL parser on input. The base may be nil. Bytes that are
// not UTF-8 are read as U+FFFD, as UTF-8 decode does.
//
// A rejection by the standard is a [*Failure]. Any other error, such as a
// [*LimitError], is no verdict on the input.
func Parse(input string, base *Base) (u URL, err error) {
	if len(input) >= MaxPathSegments { // nothing shorter can pass a limit
		if err := checkLimits(input, base); err != nil {
			return URL{}, err
		}
	}
	if u.recognise(input, base) {
		return u, nil
	}
	layout := Cut(input, base)
	if err := layout.plainFailure(base); err != nil {
		return URL{}, err
	}
	return parseWithLibrary(&layout, base, true)
}

// A Base is a base URL, parsed once. Many goroutines may share one.
type Base struct {
	url URL
	// record is the library's own form of url, made when first needed.
	record func() (*library.Url, error)
}

// NewBase parses a base URL. Its errors are those of [Parse].
func NewBase(text string) (*Base, error) {
	u, err := Parse(text, nil)
	if err != nil {
		return nil, err
	}
	return &Base{u, sync.OnceValues(func() (*library.Url, error) { return shareableRecord(u) })}, nil
}

// URL returns the base as it was parsed.
func (b *Base) URL() URL { return b.url }
