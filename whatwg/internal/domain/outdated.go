package domain

import "unicode"

// The tables of x/net/idna are those of Unicode 15.0 under Go 1.26, and of 17.0
// under Go 1.27. This file brings the characters of Unicode 15.0 up to 18.0
// under both, so that only newer ones depend on the Go version. It also adds two
// blocks of ideographs, which are about half of those newer ones.

// currentMapping is for [strings.Map]. [outdated-mapping] It follows the
// IdnaMappingTable.txt of UTS #46, where U+1E9E was mapped to "ss" until 15.0,
// and the others were disallowed until 15.1.
//
// Five CJK compatibility ideographs, such as U+2F868, were disallowed too. They
// need no entry, as normalization replaces them.
func currentMapping(c rune) rune {
	const ignored = -1
	switch {
	case c == 0x04C0, // Cyrillic palochka
		0x10A0 <= c && c <= 0x10C5, // Georgian capitals
		c == 0x1E9E,                // capital sharp s
		c == 0x2132,                // turned capital F
		c == 0x2183:                // Roman numeral reversed one hundred
		return unicode.ToLower(c)
	case c == 0x115F, c == 0x1160, c == 0x3164, c == 0xFFA0, // Hangul fillers
		c == 0x17B4, c == 0x17B5, // Khmer inherent vowels
		c == 0x180E,                  // Mongolian vowel separator
		0x2061 <= c && c <= 0x2063,   // invisible operators
		0x206A <= c && c <= 0x206F,   // deprecated format characters
		0x1D173 <= c && c <= 0x1D17A: // musical beams, ties, slurs and phrases
		return ignored
	}
	return c
}

// withCurrentProperties is for [strings.Map]. [outdated-properties] Where
// the tables may have another status, bidi class or joining type for a character
// than Unicode 18.0, it returns one with the right ones to validate in its place.
func withCurrentProperties(c rune) rune {
	switch {
	case c == 0x1806: // Mongolian todo soft hyphen: valid punctuation since 16.0
		return 0x1800
	case c == 0x1171E: // Ahom medial ra: a spacing mark, left-to-right and non-joining, since 16.0
		return 0x11720
	case c == 0x1B3A, c == 0x1B3C, c == 0x1B42: // Balinese vowel signs: left-to-right nonspacing marks in 18.0
		return 0x11A07
	case 0x2EBF0 <= c && c <= 0x2EE5D, 0x323B0 <= c && c <= 0x33479: // CJK extensions I and J: new in 15.1 and 17.0
		return 0x4E00
	}
	return c
}
