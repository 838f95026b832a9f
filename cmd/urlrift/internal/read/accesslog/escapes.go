package accesslog

import (
	"regexp"
	"strconv"
	"strings"
)

// apacheEscapes has the escapes that Apache writes after a backslash. Apache and nginx also write \xHH.
var apacheEscapes = map[byte]byte{
	'"': '"', '\\': '\\', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
}

func unescapeApache(text string) string { return unescape(text, `\x`, apacheEscapes) }

// unescapeHAProxy undoes #HH. HAProxy writes a backslash as it is.
func unescapeHAProxy(text string) string { return unescape(text, "#", nil) }

// unescape undoes a prefix with two hex digits, and the named escapes that follow a backslash.
func unescape(text, hexPrefix string, named map[byte]byte) string {
	if !strings.Contains(text, hexPrefix[:1]) {
		return text
	}
	var plain []byte
	for text != "" {
		c, size := text[0], 1
		if value, ok := hexEscape(text, hexPrefix); ok {
			c, size = value, len(hexPrefix+"HH")
		} else if c == '\\' && len(text) > 1 && named[text[1]] != 0 {
			c, size = named[text[1]], len(`\n`)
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
var hasControlEscape = regexp.MustCompile(`^(?:[^\\]|\\.)*\\[bfnrtv]`).MatchString
