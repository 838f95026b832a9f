package domain

import (
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

// This file runs the processing steps of UTS #46, section 4, on x/net/idna.

var (
	// uts46 has the URL Standard's options, less the check that joiners.go makes.
	uts46 = idna.New(idna.MapForLookup(), idna.BidiRule(),
		idna.StrictDomainName(false), idna.CheckHyphens(false), idna.CheckJoiners(false))
	// These three map to ".".
	labelSeparators = strings.NewReplacer("\u3002", ".", "\uff0e", ".", "\uff61", ".")
)

// mapLabels is the Map and Normalize steps. [bidi-before-mapping] They are run
// apart, as x/net/idna applies CheckBidi to the characters as they were written.
func mapLabels(domain string) string {
	labels := strings.Split(labelSeparators.Replace(domain), ".")
	for i, label := range labels {
		if IsASCII(label) {
			labels[i] = strings.ToLower(label)
			continue
		}
		labels[i] = normalizeWith(mapByTables, withNewMappings(label))
	}
	return strings.Join(labels, ".")
}

func mapByTables(label string) string {
	// A leading digit keeps an xn-- label from being decoded. Errors are left
	// for validateLabels to find.
	mapped, _ := uts46.ToUnicode("0" + label)
	return mapped[1:]
}

// checkLabelLimits refuses the two kinds of label on which the guards of
// x/net/idna would give a wrong verdict.
func checkLabelLimits(mapped string) (limit string) {
	// Normalization puts this after every 30 combining marks. None is left from
	// the input, since mapping drops it.
	const graphemeJoiner = "\u034f"
	for label := range strings.SplitSeq(mapped, ".") {
		hasLongRun := strings.Contains(label, graphemeJoiner)
		if strings.HasPrefix(label, acePrefix) {
			if len(label) > 256 {
				return "an xn-- label over 256 bytes in a non-ASCII domain"
			}
			decoded, _ := idna.Punycode.ToUnicode(label)
			if !strings.Contains(decoded, graphemeJoiner) {
				hasLongRun = strings.Contains(normalizeWith(norm.NFC.String, decoded), graphemeJoiner)
			}
		}
		if hasLongRun {
			return "more than 30 combining marks in a row in a domain"
		}
	}
	return ""
}

// validateLabels is the Convert/Validate step.
func validateLabels(mapped string) (unicodeForm string, ok bool) {
	for label := range strings.SplitSeq(mapped, ".") {
		if strings.HasPrefix(label, acePrefix) && !IsASCII(label) {
			return "", false // [non-ascii-ace-label]
		}
	}
	unicodeForm, err := idna.Punycode.ToUnicode(mapped)
	if err != nil || normalizeWith(norm.NFC.String, unicodeForm) != unicodeForm {
		return "", false
	}
	// A valid label has no error, and nothing that is mapped or decoded again.
	checked := strings.Map(standInFor, unicodeForm)
	processed, err := uts46.ToUnicode(checked)
	return unicodeForm, err == nil && processed == checked && withNewMappings(checked) == checked &&
		checkJoiners(checked)
}

// FirstUnassigned returns a character that [UnicodeVersion] lacks from a domain that failed, or 0.
func FirstUnassigned(domain string) rune {
	if IsASCII(domain) {
		return 0 // no table has a say in its verdict
	}
	for label := range strings.SplitSeq(mapLabels(domain), ".") {
		decoded, _ := idna.Punycode.ToUnicode(label) // the label itself, where it is no Punycode
		for _, c := range strings.Map(standInFor, withNewMappings(decoded)) {
			if unicode.Is(unicode.Cn, c) && !unicode.Is(unicode.Noncharacter_Code_Point, c) {
				return c
			}
		}
	}
	return 0
}
