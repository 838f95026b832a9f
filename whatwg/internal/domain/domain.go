// Package domain is the URL Standard's domain parser, on the tables of x/net/idna.
package domain

import (
	"strings"
	"unicode/utf8"
)

// Parse is the standard's domain parser, with beStrict false. It returns "" for
// failure, and whether the domain would also pass with beStrict true. Where it
// has no verdict, it names the limit that the domain is past.
func Parse(domain string) (result string, strict bool, limit string) {
	switch {
	case IsASCII(domain):
		result, strict = parseASCIIDomain(domain)
	case utf8.ValidString(domain):
		result, strict, limit = parseNonASCIIDomain(domain)
	}
	if strings.ContainsFunc(result, isForbidden) {
		return "", false, ""
	}
	return result, strict, limit
}

// parseASCIIDomain only lowercases: a bad xn-- label is no failure.
func parseASCIIDomain(domain string) (result string, strict bool) {
	result = strings.ToLower(domain)
	if !strings.Contains(result, acePrefix) {
		return result, passesStrictChecks(result, result)
	}
	unicodeForm, ok := validateLabels(result)
	return result, ok && passesStrictChecks(unicodeForm, result)
}

func parseNonASCIIDomain(domain string) (result string, strict bool, limit string) {
	mapped := mapLabels(domain)
	if limit := checkLabelLimits(mapped); limit != "" {
		return "", false, limit
	}
	unicodeForm, ok := validateLabels(mapped)
	if !ok {
		return "", false, ""
	}
	result = Punycode(unicodeForm)
	return result, passesStrictChecks(unicodeForm, result), ""
}

// The lengths of VerifyDnsLength.
const (
	MaxLabelLength  = 63
	maxDomainLength = 253
)

// passesStrictChecks is VerifyDnsLength, UseSTD3ASCIIRules and CheckHyphens.
func passesStrictChecks(unicodeForm, asciiForm string) bool {
	labelStart := 0
	for i := range len(asciiForm) + 1 {
		switch {
		case i < len(asciiForm) && asciiForm[i] != '.':
			if breaksSTD3Rules(asciiForm[i]) {
				return false
			}
		case i == labelStart || i-labelStart > MaxLabelLength:
			return false
		default:
			labelStart = i + 1
		}
	}
	return len(asciiForm) <= maxDomainLength && checkHyphens(unicodeForm)
}

// checkHyphens allows no hyphen at either end of a label, and no two in its third
// and fourth place. [hyphen-position] x/net/idna counts those places in bytes.
func checkHyphens(domain string) bool {
	if !strings.Contains(domain, "-") {
		return true
	}
	for label := range strings.SplitSeq(domain, ".") {
		_, firstSize := utf8.DecodeRuneInString(label)
		_, secondSize := utf8.DecodeRuneInString(label[firstSize:])
		fromThird := label[firstSize+secondSize:]
		if strings.HasPrefix(label, "-") || strings.HasSuffix(label, "-") || strings.HasPrefix(fromThird, "--") {
			return false
		}
	}
	return true
}

// isForbidden reports whether c is a forbidden domain code point.
func isForbidden(c rune) bool {
	switch c {
	case '#', '%', '/', ':', '<', '>', '?', '@', '[', '\\', ']', '^', '|':
		return true
	}
	return c <= ' ' || c == 0x7F
}

// breaksSTD3Rules takes a character of a label in lowercase.
func breaksSTD3Rules(c byte) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' }

// IsASCII reports whether a domain needs no mapping but to lowercase.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return false
		}
	}
	return true
}
