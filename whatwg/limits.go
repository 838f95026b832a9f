package whatwg

import (
	"strings"
	"unicode/utf8"
)

// The limits on an input or a base. The library takes quadratic time in the
// userinfo, an opaque host and the number of path segments; these keep the
// worst input under two seconds, and lie far above what real URLs need.
const (
	MaxLength           = 256 << 10 // bytes
	MaxOpaquePathLength = 2 << 20   // bytes of an input with an opaque path, as data: has
	MaxAuthorityLength  = 8 << 10   // bytes
	MaxPathSegments     = 1024
)

// A LimitError says that an input was not parsed because it is past a limit.
// It is no verdict of the standard.
type LimitError struct {
	// Limit names the limit, as in "more than 1,024 path segments".
	Limit string
}

func (e *LimitError) Error() string { return "whatwg: past a limit: " + e.Limit }

// mayExceedLimits spares a short input the checks. The lowest limit is that on
// segments, and each segment takes a byte at least.
func mayExceedLimits(input string, base *Base) bool {
	mostSegments := len(input)
	if base != nil {
		mostSegments += base.slashes
	}
	return mostSegments >= MaxPathSegments
}

func checkLimits(input string, base *Base) *LimitError {
	if len(input) <= MaxOpaquePathLength && !utf8.ValidString(input) {
		// The parser reads the three bytes of U+FFFD for a broken one.
		if limit := checkLimits(utf8Decode(input), base); limit != nil {
			return &LimitError{limit.Limit + ", once decoded as UTF-8"}
		}
		return nil
	}
	if len(input) > MaxOpaquePathLength {
		return &LimitError{"length over 256 KiB (2 MiB with an opaque path)"}
	}
	l := Cut(input, base)
	if l.OpaquePath && l.Scheme == "blob" {
		// Its path is parsed as a URL to find the origin.
		if inner := Cut(l.Text[l.PathStart:l.PathEnd], nil); inner.Scheme == "http" || inner.Scheme == "https" {
			return inner.checkAuthority()
		}
	}
	switch {
	case l.OpaquePath:
		return nil
	case len(input) > MaxLength:
		return &LimitError{"length over 256 KiB"}
	case l.segments(base) > MaxPathSegments:
		return &LimitError{"more than 1,024 path segments"}
	}
	return l.checkAuthority()
}

func (l *Layout) checkAuthority() *LimitError {
	if l.PathStart-l.AuthorityStart > MaxAuthorityLength {
		return &LimitError{"authority over 8 KiB"}
	}
	return nil
}

// segments includes those of the base that a relative path is merged with.
func (l *Layout) segments(base *Base) int {
	path := l.Text[l.PathStart:l.PathEnd]
	n := strings.Count(path, "/")
	if l.Special {
		n += strings.Count(path, `\`)
	}
	switch {
	case l.isSlash(l.PathStart):
		return n
	case l.Relative && base != nil:
		return n + max(base.slashes, 1)
	}
	return n + 1
}
