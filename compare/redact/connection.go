package redact

import (
	"regexp"
	"strings"
)

var (
	// connectionString has the password as its group. That runs to the last "@" that a host follows.
	connectionString = regexp.MustCompile(
		`(?s)^(?:jdbc:)?[A-Za-z][\w+.-]*://[^:/?#@\[]*:(.*)@[\w.,:%\[\]-]+(?:[/?;]|$)`,
	)
	// otherScheme matches the URLs in whose path an "@" is usual, as in "oci://h:5000/a@sha256:1".
	otherScheme = regexp.MustCompile(`(?i)^(https?|wss?|file|git[\w+]*|ssh|docker|oci):`)
	// noPassword matches a port and a path, and a host and a path. An "@" after those ends no password.
	noPassword = regexp.MustCompile(`^\d+[/?;,]|@(localhost|[\w-]+(\.[\w-]+|:\d+)+)/`)
	options    = regexp.MustCompile(`@[^@]*?([?;][\w-]+=)`)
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
	if at == nil || noPassword.MatchString(s[at[2]:at[3]]) {
		return 0, 0
	}
	return at[2], at[3]
}
