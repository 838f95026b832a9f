package redact

import (
	"regexp"
	"strings"
)

// secrets masks all that could be secret in a URL, and in doubt too much. It goes by the text
// alone, and so also finds a password that no parser would.
func secrets(s string) string {
	masked := []byte(s)
	if start, end := firstDelimiter(s); start < end {
		copy(masked[end:], values(s[start:end], s[end:]))
	}
	start, end := possiblePassword(s)
	hide(masked, start, end)
	hideGroups(masked, s, loneUser, escapedUserinfo, escapedAt)
	return string(masked)
}

// hideGroups masks the first group of each match in s.
func hideGroups(masked []byte, s string, patterns ...*regexp.Regexp) {
	for _, pattern := range patterns {
		for _, match := range pattern.FindAllStringSubmatchIndex(s, -1) {
			hide(masked, match[2], match[3])
		}
	}
}

const scheme = `^ *[A-Za-z][A-Za-z0-9+.-]*://`

var (
	schemeAndSlashes = regexp.MustCompile(scheme)
	// beforePort matches "https://u:", after which a port and a password look alike.
	beforePort = regexp.MustCompile(scheme + `[^/?#:\[]*:`)
	// notAPort matches what is left of a password where a space or a comma has ended the link.
	notAPort = regexp.MustCompile(`^\d*[^\d/?#;]`)
	// loneUser finds a user name without a password, which is how tokens are passed.
	loneUser = regexp.MustCompile(`(?:^|[/\\][\t\n\r]*[/\\])([^/?#:]+):?@`)
	// escapedUserinfo finds the userinfo of a URL that was escaped to stand in a path.
	escapedUserinfo = regexp.MustCompile(`(?is)%(?:25)*2F%(?:25)*2F(.*)%(?:25)*40`)
	escapedAt       = regexp.MustCompile(`//([^/?#@]*)%(?:25)*40`)
	onlyAuthority   = regexp.MustCompile(scheme + `[^/?#]*$`)
)

// brokenPortStart returns the offset of a port that is no number, as in "https://u:pw", or else 0.
func brokenPortStart(s string) int {
	start := len(beforePort.FindString(s))
	if start == 0 || !notAPort.MatchString(s[start:]) {
		return 0
	}
	return start
}

// MayEndInUserinfo reports whether s could be the start of a URL, up to a space in its userinfo.
func MayEndInUserinfo(s string) bool {
	return beforePort.MatchString(s) || onlyAuthority.MatchString(s)
}

// possiblePassword returns the span between the first colon, other than that of a leading
// "scheme://", and the last "@". Failing that, the span runs from a port that is no number
// to the end, or is empty.
func possiblePassword(s string) (start, end int) {
	afterScheme := len(schemeAndSlashes.FindString(s))
	end = max(strings.LastIndexByte(s, '@'), afterScheme)
	colon := strings.IndexByte(s[afterScheme:end], ':')
	if colon < 0 {
		if start := brokenPortStart(s); start > 0 {
			return start, len(s)
		}
		return 0, 0
	}
	start = afterScheme + colon + 1
	if delimiter := strings.IndexAny(s, "?#;"); start <= delimiter && delimiter < end {
		end = len(s) // nobody can say where the values start
	}
	return start, end
}
