package rfc

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// RFC 3987 adds ucschar to unreserved, outside an IP literal, and iprivate to the query.
// So a text is an IRI if it is a URI with an unreserved character for each of those.

// parseIRI reads s as the IRI production that has the grammar of p.
func (p Production) parseIRI(s string) (Reference, error) {
	var r Reference
	plain := withUnreserved(s)
	if r.uriReference(plain) && p.admits(&r) {
		return p.Parse(mapToURI(s))
	}
	err := diagnose(plain, p)
	for i := range err.Violations {
		err.Violations[i].restateForIRI(s)
	}
	return Reference{}, err
}

// withUnreserved puts "~" for each byte of a character that only an IRI may have in its place.
func withUnreserved(s string) string {
	lead := len(s) - len(strings.TrimLeftFunc(s, isSpaceOrControl))
	parts := cut(s[lead:], schemeEnd(s[lead:]))
	isIPLiteral := parts.hostStart > 0 && at(parts.text, parts.hostStart, '[')
	plain := []byte(s)
	for i, c := range parts.text {
		isInIPLiteral := isIPLiteral && parts.hostStart <= i && i < parts.hostEnd
		isInQuery := parts.pathEnd < i && i < parts.queryEnd
		if isUCSChar(c) && !isBidiFormatting(c) && !isInIPLiteral || isPrivate(c) && isInQuery {
			copy(plain[lead+i:], "~~~~"[:utf8.RuneLen(c)])
		}
	}
	return string(plain)
}

// isUCSChar is false of U+FFFD, and so of a byte that is not UTF-8.
func isUCSChar(c rune) bool {
	if c > 0xFFFF {
		return c&0xFFFF <= 0xFFFD && (c < 0xE0000 || 0xE1000 <= c && c < 0xF0000)
	}
	return 0xA0 <= c && c <= 0xD7FF || 0xF900 <= c && c <= 0xFDCF || 0xFDF0 <= c && c <= 0xFFEF
}

func isPrivate(c rune) bool {
	return 0xE000 <= c && c <= 0xF8FF || c >= 0xF0000 && c&0xFFFF <= 0xFFFD
}

// isBidiFormatting has those that section 4.1 bans: LRM, RLM, LRE, RLE, PDF, LRO and RLO.
func isBidiFormatting(c rune) bool { return c == 0x200E || c == 0x200F || 0x202A <= c && c <= 0x202E }

// mapToURI is step 2 of section 3.1.
func mapToURI(iri string) string {
	var uri strings.Builder
	for _, c := range iri {
		if c < utf8.RuneSelf {
			uri.WriteRune(c)
		} else {
			uri.WriteString(pctEncode(string(c)))
		}
	}
	return uri.String()
}

// iriRules has RFC 3987's name for each rule that it changes.
var iriRules = map[Rule]Rule{
	ruleURIReference: "IRI-reference",
	ruleUserinfo:     "iuserinfo",
	ruleHost:         "ihost",
	ruleRegName:      "ireg-name",
	rulePathNoscheme: "ipath-noscheme",
	ruleSegment:      "isegment",
	ruleQuery:        "iquery",
	ruleFragment:     "ifragment",
}

// uriRule is RFC 3986's name for the rule.
func (v Violation) uriRule() Rule {
	for uri, iri := range iriRules {
		if v.Rule == iri {
			return uri
		}
	}
	return v.Rule
}

func (v *Violation) restateForIRI(input string) {
	v.input = input
	c, size := utf8.DecodeRuneInString(input[v.Offset:])
	switch {
	case v.reason != "":
		v.reason = strings.Replace(v.reason, "a URI", "an IRI", 1)
	case isBidiFormatting(c):
		v.reason = fmt.Sprintf("%U is bidirectional formatting, which section 4.1 of RFC 3987 bans", c)
	case size > 1:
		v.reason = fmt.Sprintf("the character %U is not allowed %s", c, places[v.Rule])
	}
	if rule, ok := iriRules[v.Rule]; ok {
		v.Rule = rule
	}
}
