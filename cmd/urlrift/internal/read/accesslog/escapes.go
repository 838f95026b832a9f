package accesslog

import (
	"strconv"
	"strings"
)

// apacheEscapes has the escapes that Apache writes after a backslash. Apache and nginx also write \xHH.
var apacheEscapes = map[byte]byte{
	'"': '"', '\\': '\\', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
}

func unescapeApache(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain []byte
	for text != "" {
		c, size := text[0], 1
		if value, ok := hexEscape(text, `\x`); ok {
			c, size = value, len(`\xHH`)
		} else if c == '\\' && len(text) > 1 && apacheEscapes[text[1]] != 0 {
			c, size = apacheEscapes[text[1]], len(`\n`)
		}
		plain = append(plain, c)
		text = text[size:]
	}
	return string(plain)
}

// unescapeHAProxy undoes #HH. HAProxy writes a backslash as it is.
func unescapeHAProxy(text string) string {
	var plain []byte
	for text != "" {
		c, size := text[0], 1
		if value, ok := hexEscape(text, "#"); ok {
			c, size = value, len("#HH")
		}
		plain = append(plain, c)
		text = text[size:]
	}
	return string(plain)
}

// hexEscape reads a prefix and two hex digits at the start of text.
func hexEscape(text, prefix string) (byte, bool) {
	digits, ok := strings.CutPrefix(text, prefix)
	if !ok || len(digits) < 2 {
		return 0, false
	}
	value, err := strconv.ParseUint(digits[:2], 16, 8)
	return byte(value), err == nil
}

// isApacheEscaped reports whether Apache or nginx could have written a text. They would have escaped a raw
// quote or control character.
func isApacheEscaped(text string) bool {
	for i := 0; i < len(text); i++ {
		value, isHex := hexEscape(text[i:], `\x`)
		switch c := text[i]; {
		case isHex && needsEscape(value):
			i += len(`xHH`)
		case c == '\\' && i+1 < len(text) && apacheEscapes[text[i+1]] != 0:
			i++
		case needsEscape(c):
			return false
		}
	}
	return true
}

func needsEscape(c byte) bool { return c < ' ' || c >= 0x7F || c == '"' || c == '\\' }

// hasControlEscape reports whether a text seems to have an escaped control character, such as \n. A path
// such as "\new" looks the same.
func hasControlEscape(text string) bool {
	for i := 0; i+1 < len(text); i++ {
		if text[i] == '\\' {
			i++
			if c := apacheEscapes[text[i]]; c != 0 && c < ' ' {
				return true
			}
		}
	}
	return false
}
