package whatwg

import (
	"strings"
	"unicode"
	"unicode/utf8"

	library "github.com/nlnwa/whatwg-url/url"
	textunicode "golang.org/x/text/encoding/unicode"
)

// These are all the departures from the standards that this package corrects,
// with the file that does it. The name stands in brackets beside the code, and
// docs/conformance.md has an example of each.
//
// Of nlnwa/whatwg-url:
//
//	caret-in-path          corrections.go
//	opaque-path-space      corrections.go
//	host-missing           corrections.go
//	broken-utf8            corrections.go
//	shared-base            corrections.go
//	exclamation-mark       corrections.go
//	ascii-domain           host.go
//	std3-rules             host.go
//	ends-in-a-number       host.go
//	new-validation-errors  host.go
//	ipv4-numbers           ipv4.go
//	ipv6-brackets          ipv6.go
//	forbidden-in-domain    library.go
//	null-or-empty          url.go
//
// Of x/net/idna:
//
//	bidi-before-mapping    internal/domain/uts46.go
//	non-ascii-ace-label    internal/domain/uts46.go
//	non-joiner             internal/domain/joiners.go
//	hyphen-position        internal/domain/domain.go
//	long-label             internal/domain/punycode.go
//	outdated-mapping       internal/domain/current.go
//	outdated-properties    internal/domain/current.go
//
// Of x/text's encoders:
//
//	c1-controls            internal/encoder/encoder.go
//	big5-pointer           internal/encoder/encoder.go
//	jis-substitutes        internal/encoder/encoder.go
//	euc-jp-jis0212         internal/encoder/encoder.go
//	shift-jis-pointer      internal/encoder/encoder.go
//	iso-2022-jp            internal/encoder/iso2022jp.go
//	gb18030-index          internal/encoder/gb18030.go

// [caret-in-path] The path percent-encode set has "^".
var pathPercentEncodeSet = library.PathPercentEncodeSet.Set('^')

// [opaque-path-space] A space before "?" or "#" is escaped in an opaque path.
func escapeOpaqueSpace(u URL) URL {
	if !strings.HasSuffix(u.Path(), " ") {
		return u
	}
	return fromHref(u.href[:u.pathEnd-1] + "%20" + u.href[u.pathEnd:])
}

// [host-missing] Credentials never make the parser fail; an empty host does.
func failureName(reported ValidationError) ValidationError {
	if reported == InvalidCredentials {
		return HostMissing
	}
	return reported
}

// [broken-utf8] A broken sequence becomes one U+FFFD, not one for each byte.
func utf8Decode(s string) string {
	decoded, _ := textunicode.UTF8.NewDecoder().String(s) // it replaces, and never fails
	return decoded
}

// [shared-base] The library fills in a base's search parameters on first use,
// which is a data race unless it has happened before the base is shared.
func shareableRecord(href string) (*library.Url, error) {
	record, _, err := runLibrary(href, nil, false)
	record.SearchParams()
	return record, err
}

// [exclamation-mark] "!" is a URL code point. The library's reports of
// invalid-URL-unit don't say which character they are about, so this function
// decides in their place.
func hasInvalidURLUnit(l *Layout) bool {
	path := l.Text[l.PathStart:l.PathEnd]
	if l.HasAuthority && path != "" && !l.isSlash(l.PathStart) {
		path = path[len("C|"):] // the file host state read this drive letter
	}
	return !isURLUnits(path, l.Special) ||
		!isURLUnits(l.Text[l.PathEnd:l.QueryEnd], false) ||
		!isURLUnits(strings.TrimPrefix(l.Text[l.QueryEnd:], "#"), false)
}

// isURLUnits reports whether s has only URL code points and percent-encoded bytes.
// It allows backslashes in a special path, where they have an error of their own.
func isURLUnits(s string, specialPath bool) bool {
	for i := skip(s, 0, urlCodePoint); i < len(s); i = skip(s, i, urlCodePoint) {
		c, size := utf8.DecodeRuneInString(s[i:])
		nonASCIIUnit := c >= 0xA0 && !unicode.Is(unicode.Noncharacter_Code_Point, c)
		reverseSolidus := specialPath && c == '\\'
		if !nonASCIIUnit && !reverseSolidus && !isPercentEncodedByte(s, i) {
			return false
		}
		i += size
	}
	return true
}
