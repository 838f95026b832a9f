package compare

import (
	"github.com/urlrift/urlrift/whatwg"
)

const upperHex = "0123456789ABCDEF"

// inGrammar marks what RFC 3986 allows in a query. Of those, the ones that
// another component disallows are its delimiters, and so are never inside it.
var inGrammar = func() (table [256]bool) {
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~!$&'()*+,;=:@/?") {
		table[c] = true
	}
	return table
}()

// isEscape reports whether a percent-escape starts at s[i].
func isEscape(s string, i int) bool {
	return s[i] == '%' && i+2 < len(s) && isHexDigit(s[i+1]) && isHexDigit(s[i+2])
}

func isHexDigit(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f' }

func sameDecoded(a, b string) bool {
	return a == b || whatwg.PercentDecode(a) == whatwg.PercentDecode(b)
}

// escapeForRFC percent-encodes what the grammar lacks, and leaves escapes alone.
func escapeForRFC(s string) string {
	escaped := make([]byte, 0, len(s)+len(s)/4)
	for i := range len(s) {
		if c := s[i]; inGrammar[c] || isEscape(s, i) {
			escaped = append(escaped, c)
		} else {
			escaped = append(escaped, '%', upperHex[c>>4], upperHex[c&15])
		}
	}
	return string(escaped)
}

// isEscapedAs reports whether escaped is raw, with only escapes for some bytes outside the grammar.
func isEscapedAs(raw, escaped string) bool {
	j := 0
	for _, c := range []byte(raw) {
		switch {
		case j < len(escaped) && escaped[j] == c:
			j++
		case j+2 < len(escaped) && escaped[j] == '%' && escaped[j+1] == upperHex[c>>4] &&
			escaped[j+2] == upperHex[c&15] && !inGrammar[c]:
			j += len("%00")
		default:
			return false
		}
	}
	return j == len(escaped)
}
