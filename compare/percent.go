package compare

const upperHex = "0123456789ABCDEF"

// inGrammar marks what RFC 3986 allows in a query. Of those, the ones that
// another component disallows are its delimiters, and so are never inside it.
var inGrammar = func() (table [256]bool) {
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~!$&'()*+,;=:@/?") {
		table[c] = true
	}
	return table
}()

func hexValue(c byte) (byte, bool) {
	if c-'0' < 10 {
		return c - '0', true
	}
	letter := (c | 0x20) - 'a'
	return letter + 10, letter < 6
}

// decodeAt returns the byte that s[i] stands for, and how many bytes spell it.
func decodeAt(s string, i int) (c byte, size int) {
	if s[i] == '%' && i+2 < len(s) {
		high, okHigh := hexValue(s[i+1])
		low, okLow := hexValue(s[i+2])
		if okHigh && okLow {
			return high<<4 | low, len("%00")
		}
	}
	return s[i], 1
}

func isEscape(s string, i int) bool {
	_, size := decodeAt(s, i)
	return size > 1
}

func sameDecoded(a, b string) bool {
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		x, xSize := decodeAt(a, i)
		y, ySize := decodeAt(b, j)
		if x != y {
			return false
		}
		i, j = i+xSize, j+ySize
	}
	return i == len(a) && j == len(b)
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
