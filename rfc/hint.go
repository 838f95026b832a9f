package rfc

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Hint says what to write instead. It is printable ASCII. A hint that depends on
// what the writer meant names its condition, and the hint is empty where any
// change might lead to another host.
func (v Violation) Hint() string {
	if !v.hasCharacter() {
		return ""
	}
	v.Rule = v.uriRule()
	switch v.Rule {
	case ruleURIReference:
		return "remove it"
	case ruleAbsoluteURI:
		return "remove the fragment"
	case rulePathNoscheme:
		return v.colonHint()
	case ruleRegName:
		return v.hostHint()
	case rulePctEncoded:
		if split, offset := v.inSplit(); split.hostStart <= offset && offset < split.hostEnd {
			return v.hostHint()
		}
		return v.escapeHint()
	case ruleUserinfo, ruleSegment, ruleQuery, ruleFragment:
		return v.escapeHint()
	default:
	}
	switch {
	case v.isTrailingBlank():
		return "remove it"
	case v.Rule == rulePort && v.isInBareIPv6Address():
		return "put an IPv6 address in brackets"
	}
	return ""
}

// inSplit returns the lenient split of the input, and the violation's offset in it.
func (v Violation) inSplit() (split Reference, offset int) {
	leadingBlanks := len(v.input) - len(strings.TrimLeftFunc(v.input, isSpaceOrControl))
	return Split(v.input), v.Offset - leadingBlanks
}

func (v Violation) isTrailingBlank() bool {
	return strings.TrimLeftFunc(v.input[v.Offset:], isSpaceOrControl) == ""
}

func (v Violation) isInBareIPv6Address() bool {
	split := Split(v.input)
	_, flaw := ipv6Flaw(split.text[split.hostStart:split.pathStart])
	return flaw == ""
}

// colonHint makes the first segment plainly a path, unless a scheme or a host
// seems to be meant.
func (v Violation) colonHint() string {
	before, after := v.input[:v.Offset], v.input[v.Offset+1:]
	afterDigits := strings.TrimLeft(after, "0123456789")
	digitsEndSegment := afterDigits == "" || afterDigits[0] <= ' ' || strings.ContainsAny(afterDigits[:1], "/?#")
	switch {
	case strings.HasPrefix(after, "//"), strings.ContainsFunc(before, isSpaceOrControl):
		return "" // as in "my_app://h" and "mailto :a"
	case strings.HasPrefix(before, "["), strings.Contains(before, "@"), afterDigits != after && digitsEndSegment:
		return "" // as in "[::1]", "git@h:a" and "192.0.2.1:80/a"
	}
	const longestQuoted = 60
	if fixed := "./" + v.input; len(fixed) <= longestQuoted && Split(fixed).valid {
		return "write " + fixed
	}
	return "put ./ in front"
}

// hostHint offers an escape only for a non-ASCII character in UTF-8, as section
// 3.2.2 does. It does not join "a b" into "ab", which is another host.
func (v Violation) hostHint() string {
	character := v.character()
	switch {
	case v.isTrailingBlank(), isTabOrLineBreak(character):
		return "remove it" // Appendix C
	case character == `\`:
		return "write / if the host ends here"
	case utf8.ValidString(character) && len(character) > 1:
		return "write " + pctEncode(character)
	}
	return ""
}

func (v Violation) escapeHint() string {
	character := v.character()
	escape := pctEncode(character)
	// These are more often left from the text around a URI, from a template or from
	// another encoding than they are data.
	isLikelySlip := strings.ContainsAny(character, `<>"{}`) || isTabOrLineBreak(character) ||
		!utf8.ValidString(character)
	switch {
	case character == `\` && v.Rule == ruleUserinfo:
		return "write / if the host ends here, or " + escape + " for data"
	case character == `\` && v.Rule == ruleSegment && v.mayStartAuthority():
		return "write // if a host follows, or " + escape + " for data"
	case character == `\` && v.Rule == ruleSegment:
		return "write / for a separator, or " + escape + " for data"
	case v.isTrailingBlank():
		return "remove it, or write " + escape
	case isLikelySlip:
		return "write " + escape + " if it is data"
	}
	return "write " + escape
}

// mayStartAuthority reports whether a backslash would be part of the "//" before
// a host if it were a slash, as in `/\b.example`.
func (v Violation) mayStartAuthority() bool {
	split, offset := v.inSplit()
	path := split.Path()
	if split.hostStart > 0 || len(path) < len("//") || offset >= split.pathStart+len("//") {
		return false
	}
	return strings.Trim(path[:len("//")], `/\`) == ""
}

func isTabOrLineBreak(character string) bool { return strings.ContainsAny(character, "\t\n\r") }

func pctEncode(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		fmt.Fprintf(&b, "%%%02X", c)
	}
	return b.String()
}
