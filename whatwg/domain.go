package whatwg

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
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

var (
	uts46 = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
	// These three map to "." in UTS #46.
	labelSeparators = strings.NewReplacer("\u3002", ".", "\uff0e", ".", "\uff61", ".")
)

// mapLabels is the Map and Normalize steps of UTS #46 alone. They are run apart
// because idna applies CheckBidi to the characters as they were before mapping.
func mapLabels(domain string) string {
	labels := strings.Split(labelSeparators.Replace(domain), ".")
	for i, label := range labels {
		if isASCII(label) {
			labels[i] = strings.ToLower(label)
			continue
		}
		// The digit keeps idna from decoding Punycode. Errors show up again later.
		mapped, _ := uts46.ToUnicode("0" + label)
		labels[i] = mapped[1:]
	}
	return strings.Join(labels, ".")
}

// checkLabelLimits refuses the two kinds of label on which idna's own guards
// would give a wrong verdict.
func checkLabelLimits(mapped string) *LimitError {
	for label := range strings.SplitSeq(mapped, ".") {
		if strings.HasPrefix(label, acePrefix) && len(label) > 256 {
			return &LimitError{"an xn-- label over 256 bytes in a non-ASCII domain"}
		}
		// Mapping drops U+034F, so this one was put in to break up a long run.
		if strings.Contains(label, "\u034f") {
			return &LimitError{"more than 30 combining marks in a row in a domain"}
		}
	}
	return nil
}

// validateLabels is the Convert/Validate step of UTS #46, with the two checks
// that idna leaves out.
func validateLabels(mapped string) (unicodeForm string, ok bool) {
	for label := range strings.SplitSeq(mapped, ".") {
		if strings.HasPrefix(label, acePrefix) && !isASCII(label) {
			return "", false
		}
	}
	unicodeForm, err := uts46.ToUnicode(mapped)
	return unicodeForm, err == nil && nonJoinersJoin(unicodeForm)
}

// nonJoinersJoin rejects a zero width non-joiner between a letter and a digit
// or symbol, which cannot join (RFC 5892, appendix A.1).
func nonJoinersJoin(domain string) bool {
	for {
		before, after, found := strings.Cut(domain, "\u200c")
		if !found {
			return true
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, unicode.IsMark))
		if unicode.IsLetter(previous) && (next < utf8.RuneSelf || !unicode.IsLetter(next)) {
			return false
		}
		domain = after
	}
}

const maxLabelLength = 63

// passesStrictChecks is CheckHyphens, UseSTD3ASCIIRules and VerifyDnsLength.
// idna's own count bytes for code points, and vary with its Unicode version.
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

// firstUnassigned is [Failure.Unassigned] for a domain that failed.
func firstUnassigned(domain string) rune {
	if isASCII(domain) {
		return 0 // no table has a say in its verdict
	}
	for label := range strings.SplitSeq(mapLabels(domain), ".") {
		decoded, _ := idna.Punycode.ToUnicode(label) // the label itself, where it is no Punycode
		for _, c := range decoded {
			if unicode.Is(unicode.Cn, c) && !unicode.Is(unicode.Noncharacter_Code_Point, c) {
				return c
			}
		}
	}
	return 0
}
