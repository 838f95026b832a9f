package whatwg

import (
	"strings"
	"unicode/utf8"
)

// domainParser is the standard's, with beStrict false. It returns "" for
// failure, and whether the domain would also pass with beStrict true.
func domainParser(domain string) (result string, strict bool, limit *LimitError) {
	if isASCII(domain) {
		result = strings.ToLower(domain)
		unicodeForm, ok := result, true
		if strings.Contains(result, acePrefix) {
			unicodeForm, ok = validateLabels(result)
		}
		strict = ok && passesStrictChecks(unicodeForm, result)
	} else if utf8.ValidString(domain) {
		mapped := mapLabels(domain)
		if limit = checkLabelLimits(mapped); limit != nil {
			return "", false, limit
		}
		if unicodeForm, ok := validateLabels(mapped); ok {
			result = Punycode(unicodeForm)
			strict = passesStrictChecks(unicodeForm, result)
		}
	}
	if skip(result, 0, domainCodePoint) < len(result) {
		return "", false, nil
	}
	return result, strict, nil
}

const maxLabelLength = 63

// passesStrictChecks is CheckHyphens, UseSTD3ASCIIRules and VerifyDnsLength.
// [hyphen-position] The checks of x/net/idna count bytes for code points, and
// vary with its Unicode version.
func passesStrictChecks(unicodeForm, asciiForm string) bool {
	for label := range strings.SplitSeq(asciiForm, ".") {
		if label == "" || len(label) > maxLabelLength || skip(label, 0, ldh) < len(label) {
			return false
		}
	}
	if !strings.Contains(unicodeForm, "-") {
		return len(asciiForm) <= 253
	}
	for label := range strings.SplitSeq(unicodeForm, ".") {
		_, first := utf8.DecodeRuneInString(label)
		_, second := utf8.DecodeRuneInString(label[first:])
		if at(label, 0, '-') || strings.HasSuffix(label, "-") || strings.HasPrefix(label[first+second:], "--") {
			return false
		}
	}
	return len(asciiForm) <= 253
}

// endsInANumber is the standard's checker.
func endsInANumber(domain string) bool {
	domain = strings.TrimSuffix(domain, ".")
	last := domain[strings.LastIndexByte(domain, '.')+1:]
	if last == "" || !digit.has(last[0]) {
		return false
	}
	_, _, ok := ipv4Number(last)
	return ok || skip(last, 0, digit) == len(last)
}

// ipv4Number reports whether the IPv4 number parser accepts a lowercase part.
func ipv4Number(part string) (digits string, radix int, ok bool) {
	digits, radix = part, 10
	if strings.HasPrefix(part, "0x") {
		digits, radix = part[2:], 16
	} else if len(part) > 1 && part[0] == '0' {
		digits, radix = part[1:], 8
	}
	return digits, radix, part != "" && strings.Trim(digits, "0123456789abcdef"[:radix]) == ""
}
