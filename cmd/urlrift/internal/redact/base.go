package redact

import "strings"

// These find a --base that cannot be redacted once urlrift has rewritten it.

// LosesPasswordEnd reports whether ".." has removed the "@" by which a password is
// found, as it does in "//u:1/pw/x@h/..".
func LosesPasswordEnd(text, portable string) bool {
	lastAt := strings.LastIndexByte(text, '@')
	endsPassword := lastAt > 0 && Text(text)[lastAt-1] == '*'
	return endsPassword && strings.Count(portable, "@")+strings.Count(portable, "%40") < strings.Count(text, "@")
}

// PasswordMayEndInQuery reports whether text is like "//u:1#pw@h".
func PasswordMayEndInQuery(text string) bool {
	end := strings.IndexAny(text, "?#")
	return end > 0 && strings.Contains(text[end:], "@") && Text(text)[:end] != Text(text[:end])
}
