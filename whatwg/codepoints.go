package whatwg

import "strings"

// A class is a set of bytes. Each is one bit, so a run can be tested with AND.
type class uint16

const (
	schemeCodePoint class = 1 << iota
	digit
	hexDigit
	notTabOrNewline
	urlCodePoint    // the ASCII ones
	lowercaseDomain // ASCII, and neither a capital nor a forbidden domain code point
	notAuthorityDelimiter

	// These have the bytes that are outside a percent-encode set.
	notInFragmentSet
	notInSpecialQuerySet
	notInPathSet
)

const (
	digits       = "0123456789"
	lowercase    = "abcdefghijklmnopqrstuvwxyz"
	alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + lowercase + digits
)

var classes = func() (table [256]class) {
	const domainPunctuation = "!\"$&'()*+,-.;=_`{}~"
	for set, members := range map[class]string{
		schemeCodePoint: alphanumeric + "+-.",
		digit:           digits,
		hexDigit:        digits + "ABCDEFabcdef",
		urlCodePoint:    alphanumeric + "!$&'()*+,-./:;=?@_~",
		lowercaseDomain: lowercase + digits + domainPunctuation,
	} {
		for _, c := range []byte(members) {
			table[c] |= set
		}
	}
	for set, encoded := range map[class]string{
		notInFragmentSet: "\"<>`", notInSpecialQuerySet: `"#<>'`, notInPathSet: "\"#<>?^`{}",
	} {
		for c := '!'; c <= '~'; c++ {
			if !strings.ContainsRune(encoded, c) {
				table[c] |= set
			}
		}
	}
	for c := range table {
		if c != '\t' && c != '\n' && c != '\r' {
			table[c] |= notTabOrNewline
		}
		if !strings.ContainsRune(`/\?#@:[`, rune(c)) {
			table[c] |= notAuthorityDelimiter
		}
	}
	return table
}()

func (set class) has(c byte) bool { return classes[c]&set != 0 }

func (set class) hasAll(s string) bool { return skip(s, 0, set) == len(s) }

// skip returns the end of the run of set's bytes that starts at s[i].
func skip(s string, i int, set class) int {
	for ; i+4 <= len(s); i += 4 {
		four := s[i : i+4]
		shared := classes[four[0]] & classes[four[1]] & classes[four[2]] & classes[four[3]]
		if shared&set == 0 {
			break
		}
	}
	for i < len(s) && set.has(s[i]) {
		i++
	}
	return i
}

// toLower lowercases an ASCII letter, and turns no other byte into one.
func toLower(c byte) byte { return c | 0x20 }

func isAlpha(c byte) bool { return 'a' <= toLower(c) && toLower(c) <= 'z' }

func isWindowsDriveLetter(s string) bool {
	return len(s) == 2 && isAlpha(s[0]) && (s[1] == ':' || s[1] == '|')
}

func isSpecial(scheme string) bool {
	switch scheme {
	case "ftp", "file", "http", "https", "ws", "wss":
		return true
	}
	return false
}

// at reports whether s has the byte c at offset i.
func at(s string, i int, c byte) bool { return i < len(s) && s[i] == c }

// find returns the offset of the first c from s[from] on, or len(s).
func find(s string, from int, c byte) int {
	if i := strings.IndexByte(s[from:], c); i >= 0 {
		return from + i
	}
	return len(s)
}
