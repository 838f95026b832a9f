package redact

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// upToHost ends at the "@" of an authority. A password before it may have an "=".
	upToHost = regexp.MustCompile(`^(?:[^/?#]*//)?[^/?#]*@`)
	// pathDelimiter finds where a query has ended up in a path: "/a&k=v", "/r%3Fk=v".
	pathDelimiter = regexp.MustCompile(`(?i)(=|%(?:25)*(?:3F|23|3B|3D))|(&|%(?:25)*26).*?(?:=|%(?:25)*3D)`)
	pairStart     = regexp.MustCompile(`(?i)(?:&|%(?:25)*(?:3F|23|3B|26))[\w.-]+(?:=|%(?:25)*3D)`)
	equalsSign    = regexp.MustCompile(`(?i)^(?:=|%(?:25)*3D)`)
)

// firstDelimiter returns the span of the delimiter after which s has values. It is empty
// if there is none.
func firstDelimiter(s string) (start, end int) {
	pathEnd := strings.IndexAny(s, "?#;")
	if pathEnd < 0 {
		pathEnd = len(s)
	}
	// Every pathDelimiter has one of these, and patterns are slow on a long data: URL.
	hasSign := func(sign string) bool { return strings.Contains(s[:pathEnd], sign) }
	if !slices.ContainsFunc([]string{"=", "%23", "%25", "%3"}, hasSign) {
		return pathEnd, min(pathEnd+1, len(s))
	}
	hostStart := len(upToHost.FindString(s[:pathEnd]))
	if pairStart.MatchString(s[:hostStart]) {
		hostStart = 0 // the "@" may be a value's, as in "//h&k=a@b"
	}
	match := pathDelimiter.FindStringSubmatchIndex(s[hostStart:pathEnd])
	if match == nil {
		return pathEnd, min(pathEnd+1, len(s))
	}
	// Only one of the two groups has matched, and the other has the offsets -1.
	return hostStart + max(match[2], match[4]), hostStart + max(match[3], match[5])
}

// values masks all that follows a delimiter but the names of name=value pairs.
func values(delimiter, s string) string {
	switch {
	case equalsSign.MatchString(delimiter):
		return stars(s)
	case strings.Contains(s, "%1B$B"):
		return stars(s) // ISO-2022-JP writes Japanese text with bytes such as "&" and "="
	case delimiter != "?" && delimiter != "#":
		return pair(s) // a value in a connection string may hold any delimiter
	}
	if query, fragment, ok := strings.Cut(s, "#"); ok && delimiter == "?" {
		return values("?", query) + "#" + values("#", fragment)
	}
	pairs := strings.Split(s, "&")
	for i := range pairs {
		pairs[i] = pair(pairs[i])
	}
	return strings.Join(pairs, "&")
}

// Base64 is padded with "=", so a token can look like a name. A name is told by being
// made of words, as in "utm_source" or "sessionId", and by having a value.
var (
	nameWord = regexp.MustCompile(
		`^(?:[A-Za-z][a-z]{0,19}(?:[A-Z][a-z]{2,19})*(?:Id|ID|URL)?\d{0,2}|[A-Z]{2,12}|\d{1,3})$`,
	)
	afterToken = regexp.MustCompile(`(?i)^(?:$|[=;&?#,\s]|%(?:25)*(?:3D|3B|26|3F|23|2C|20))`)
)

func pair(s string) string {
	name, value, _ := strings.Cut(s, "=")
	words := strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune("_.-[]", c) })
	isNoWord := func(word string) bool { return !nameWord.MatchString(word) }
	if len(words) == 0 || afterToken.MatchString(value) || slices.ContainsFunc(words, isNoWord) {
		return stars(s)
	}
	return name + "=" + stars(value)
}
