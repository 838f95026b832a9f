package whatwg

import (
	"strings"
	"unicode/utf8"
)

// domainParser is the standard's, with beStrict false. It returns "" for
// failure, and whether the domain would also pass with beStrict true.
func domainParser(domain string) (result string, strict bool, limit *LimitError) {
	switch {
	case isASCII(domain):
		result, strict = parseASCIIDomain(domain)
	case utf8.ValidString(domain):
		result, strict, limit = parseNonASCIIDomain(domain)
	}
	if !domainCodePoint.hasAll(result) {
		return "", false, nil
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

func parseNonASCIIDomain(domain string) (result string, strict bool, limit *LimitError) {
	mapped := mapLabels(domain)
	if limit := checkLabelLimits(mapped); limit != nil {
		return "", false, limit
	}
	unicodeForm, ok := validateLabels(mapped)
	if !ok {
		return "", false, nil
	}
	result = Punycode(unicodeForm)
	return result, passesStrictChecks(unicodeForm, result), nil
}

// The lengths of VerifyDnsLength.
const (
	maxLabelLength  = 63
	maxDomainLength = 253
)

// passesStrictChecks is VerifyDnsLength, UseSTD3ASCIIRules and CheckHyphens.
func passesStrictChecks(unicodeForm, asciiForm string) bool {
	for label := range strings.SplitSeq(asciiForm, ".") {
		if label == "" || len(label) > maxLabelLength || !ldh.hasAll(label) {
			return false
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
