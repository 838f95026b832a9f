package redact

import (
	"regexp"
	"strings"
)

var (
	// connectionString has the user, the password and the rest as its groups. The password runs to the last
	// "@" that a host follows. A quote or "NAME=" may come first, as in a line of a .env file.
	connectionString = regexp.MustCompile(`(?s)^[^:/]*(?::\w+)?://([^:/?#@\[]*:(.*))@([\w.,:%\[\]-]+(?:[/?;"']|$))`)
	// otherScheme matches the URLs in whose path an "@" is usual, as in "oci://h:5000/a@sha256:1".
	otherScheme = regexp.MustCompile(`(?i)^[^:/]*\b(https?|wss?|s?ftps?|smb|file|git[\w+]*|ssh|docker|oci):`)
	// noUserinfo matches a host with a port, a port before options, and a host before a path.
	noUserinfo = regexp.MustCompile(`^([^:]*\.[^:]*|localhost):\d+[/?;,]|^[^:]*:\d+(/[^?;]*)?[?;][\w.-]+=|` +
		`@(localhost|\[.*\]|[\w-]+(\.[\w-]{2,})+|[\w.-]+:\d+)(:\d+)?/`)
	options = regexp.MustCompile(`@[^@]*?([?;][\w.-]+=)`)
	// mayHavePath matches the "p@rabbit/vhost" of "amqp://u:p@rabbit/vhost@x".
	mayHavePath = regexp.MustCompile(`@.*/`)
)

// ConnectionPassword returns the span of what the writer of a connection string meant as its password. In
// "postgres://app:k7@W#x9@db/shop" that is "k7@W#x9", though both frames read the host "W".
// The span is empty for any other text.
func ConnectionPassword(s string) (start, end int) {
	if !strings.Contains(s, "@") || otherScheme.MatchString(s) {
		return 0, 0
	}
	if at := options.FindStringSubmatchIndex(s); at != nil {
		s = s[:at[2]] // an option may have an "@" of its own
	}
	at := connectionString.FindStringSubmatchIndex(s)
	if at == nil {
		return 0, 0
	}
	userinfo, rest := s[at[2]:at[3]], s[at[6]:at[7]]
	if noUserinfo.MatchString(userinfo) || mayHavePath.MatchString(userinfo) && !strings.ContainsAny(rest, ".:/") {
		return 0, 0
	}
	return at[4], at[5]
}
