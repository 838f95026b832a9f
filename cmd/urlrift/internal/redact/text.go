package redact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
)

// Text masks all that could be secret in a URL. It goes by the text alone, and so also
// finds a password that no parser would.
func Text(s string) string {
	masked := []byte(s)
	if start, end := firstDelimiter(s); start < end {
		copy(masked[end:], values(s[start:end], s[end:]))
	}
	start, end := password(s)
	copy(masked[start:], stars(s[start:end]))
	maskGroups(masked, s, loneUser, escapedUserinfo, escapedAt)
	return string(masked)
}

// maskGroups masks the one group of each match in s.
func maskGroups(masked []byte, s string, patterns ...*regexp.Regexp) {
	for _, pattern := range patterns {
		for _, match := range pattern.FindAllStringSubmatchIndex(s, -1) {
			start, end := match[2], match[3]
			copy(masked[start:], stars(s[start:end]))
		}
	}
}

// Start is [Text] for the start of a text, whose "@" may stand in the rest.
func Start(s string) string { return Text(s + "@")[:len(s)] }

// Passwords masks only what either frame reads as a password, against any base, and what
// is plainly meant as one.
func Passwords(s string) string {
	if !strings.Contains(s, "@") || !strings.Contains(s, ":") {
		return s
	}
	masked := []byte(passwordsAsWritten(s))
	// A placeholder's "?" or "#" will not end the userinfo once the template is filled in.
	if filled := template.Overwrite(s); filled != s {
		for i, c := range []byte(passwordsAsWritten(filled)) {
			if c == '*' {
				masked[i] = c
			}
		}
	}
	return string(masked)
}

func passwordsAsWritten(s string) string {
	masked := []byte(s)
	maskGroups(masked, s, innerPassword)
	// A "/", "?" or "#" in a password leaves a port that is no number.
	if start, end := portStart(s), strings.LastIndexByte(s, '@'); start > 0 && start < end && notAPort.MatchString(s[start:]) {
		copy(masked[start:], stars(s[start:end]))
	}
	for _, base := range []*compare.Base{nil, specialBase} {
		result := compare.Compare(s, base)
		if result.Outcome == compare.Refused {
			return Text(s) // no frame says where the password is
		}
		for _, piece := range slices.Concat(result.Cuts()) {
			if piece.Component == compare.Userinfo {
				copy(masked[piece.Start:], afterColon(string(masked[piece.Start:piece.End])))
			}
		}
	}
	return string(masked)
}

// HasPassword reports whether either frame reads one in s.
func HasPassword(s string) bool { return Passwords(s) != s }

// Against a base with a special scheme, WHATWG finds an authority in `\\u:pw@h`.
var specialBase = compare.NewBase("https://a.example/")

func stars(s string) string { return strings.Repeat("*", len(s)) }

func afterColon(userinfo string) string {
	if user, secret, ok := strings.Cut(userinfo, ":"); ok {
		return user + ":" + stars(secret)
	}
	return userinfo
}

const scheme = `^ *[A-Za-z][A-Za-z0-9+.-]*://`

var (
	schemeAndSlashes = regexp.MustCompile(scheme)
	// beforePort is "https://u:", after which a port and a password look alike.
	beforePort = regexp.MustCompile(scheme + `[^/?#:\[]*:`)
	// notAPort is what is left of a password where a space or a comma has ended the link.
	notAPort = regexp.MustCompile(`^\d*[^\d/?#;]`)
	// loneUser finds a user name without a password, which is how tokens are passed.
	loneUser = regexp.MustCompile(`(?:^|[/\\][\t\n\r]*[/\\])([^/?#:]+):?@`)
	// escapedUserinfo finds that of a URL that was escaped to stand in a path.
	escapedUserinfo = regexp.MustCompile(`(?is)%(?:25)*2F%(?:25)*2F(.*)%(?:25)*40`)
	escapedAt       = regexp.MustCompile(`//([^/?#@]*)%(?:25)*40`)
	// innerPassword finds that of a URL in another, as in "jdbc:mysql://u:pw@h".
	innerPassword = regexp.MustCompile(`://[^/?#:@\[]*:([^/?#]*)@`)
	onlyAuthority = regexp.MustCompile(scheme + `[^/?#]*$`)
)

// portStart returns the offset at which s has a port, or the start of a password whose
// "@" was cut off. It is 0 if s has neither.
func portStart(s string) int { return len(beforePort.FindString(s)) }

// MayEndInUserinfo reports whether s could be the start of a URL, up to a space in its userinfo.
func MayEndInUserinfo(s string) bool { return portStart(s) > 0 || onlyAuthority.MatchString(s) }

// password returns the span between the first colon, other than that of a leading
// "scheme://", and the last "@". Failing that, it runs from a port that is no number
// to the end, or is empty.
func password(s string) (start, end int) {
	afterScheme := len(schemeAndSlashes.FindString(s))
	end = max(strings.LastIndexByte(s, '@'), afterScheme)
	colon := strings.IndexByte(s[afterScheme:end], ':')
	if colon < 0 {
		if start := portStart(s); start > 0 && notAPort.MatchString(s[start:]) {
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
