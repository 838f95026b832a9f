package whatwg

import "strings"

// PercentDecode is the standard's percent-decode: "%" and two hexadecimal digits
// become one byte, and any other "%" stays. The result need not be UTF-8.
// Nothing is allocated when s has no "%".
func PercentDecode(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	var decoded strings.Builder
	decoded.Grow(len(s))
	for i := 0; i < len(s); {
		if isPercentEncodedByte(s, i) {
			decoded.WriteByte(hexValue(s[i+1])<<4 | hexValue(s[i+2]))
			i += len("%00")
		} else {
			decoded.WriteByte(s[i])
			i++
		}
	}
	return decoded.String()
}

func isPercentEncodedByte(s string, i int) bool {
	return i+2 < len(s) && s[i] == '%' && hexDigit.has(s[i+1]) && hexDigit.has(s[i+2])
}

func hexValue(c byte) byte {
	if digit.has(c) {
		return c - '0'
	}
	return toLower(c) - 'a' + 10
}

// appendPercentEncoded encodes each byte of s that is not one of those that are kept.
func appendPercentEncoded(b []byte, s string, kept class) []byte {
	const upperHex = "0123456789ABCDEF"
	for i := 0; i < len(s); {
		end := skip(s, i, kept)
		b = append(b, s[i:end]...)
		for i = end; i < len(s) && !kept.has(s[i]); i++ {
			b = append(b, '%', upperHex[s[i]>>4], upperHex[s[i]&15])
		}
	}
	return b
}
