// Package redact masks whatever could be a secret, and in doubt masks too much. It
// puts one "*" for each byte, so offsets and spans stay true.
package redact

import (
	"regexp"
	"strings"
)

// Text masks a URL by its text alone, and so also a password that no parser would find.
func Text(s string) string {
	masked := []byte(s)
	if start := strings.IndexAny(s, "?#;"); start >= 0 {
		copy(masked[start+1:], values(s[start], s[start+1:]))
	}
	start, end := password(s)
	copy(masked[start:], stars(s[start:end]))
	return string(masked)
}

// Start is [Text] for the start of a text, whose "@" may stand in the rest.
func Start(s string) string { return Text(s + "@")[:len(s)] }

// Source masks a place that a JSON input has brought with it, if that is a URL.
func Source(s string) string {
	if strings.Contains(s, "//") {
		return Text(s)
	}
	return s
}

func stars(s string) string { return strings.Repeat("*", len(s)) }

var (
	schemeAndSlashes = regexp.MustCompile(`^ *[A-Za-z][A-Za-z0-9+.-]*://`)
	// notAPort matches "https://u:pw", which is what is left where a space or a comma in
	// a password has ended the link.
	notAPort = regexp.MustCompile(`^( *[A-Za-z][A-Za-z0-9+.-]*://[^/?#:\[]*:)\d*[^\d/?#;]`)
	// name does not match a word that only ends in "=", which may be base64.
	name = regexp.MustCompile(`^([\w.\[\]-]+=)[^=]`)
)

// password returns the span between the first colon, other than that of a leading
// "scheme://", and the last "@". Failing that, it runs from a port that is no number
// to the end, or is empty.
func password(s string) (start, end int) {
	afterScheme := len(schemeAndSlashes.FindString(s))
	end = max(strings.LastIndexByte(s, '@'), afterScheme)
	colon := strings.IndexByte(s[afterScheme:end], ':')
	if colon < 0 {
		if match := notAPort.FindStringSubmatch(s); match != nil {
			return len(match[1]), len(s)
		}
		return 0, 0
	}
	start = afterScheme + colon + 1
	if delimiter := strings.IndexAny(s, "?#;"); start <= delimiter && delimiter < end {
		end = len(s) // nobody can say where the values start
	}
	return start, end
}

// values masks all that follows a "?", "#" or ";" but the names of name=value pairs.
func values(delimiter byte, s string) string {
	if strings.Contains(s, "%1B$B") {
		return stars(s) // ISO-2022-JP writes Japanese text with bytes such as "&" and "="
	}
	switch delimiter {
	case ';':
		return pair(s) // a value in a connection string may hold any delimiter
	case '?':
		if query, fragment, ok := strings.Cut(s, "#"); ok {
			return values('?', query) + "#" + values('#', fragment)
		}
	}
	pairs := strings.Split(s, "&")
	for i := range pairs {
		pairs[i] = pair(pairs[i])
	}
	return strings.Join(pairs, "&")
}

func pair(s string) string {
	if match := name.FindStringSubmatch(s); match != nil {
		return match[1] + stars(s[len(match[1]):])
	}
	return stars(s)
}
