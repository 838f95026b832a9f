// Package encoder has the encoders of the Encoding Standard, on those of x/text.
package encoder

import (
	"sync"
	"unicode/utf8"

	textencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// An Encoder is one of the Encoding Standard. Bytes are held in strings.
type Encoder interface {
	// Encode returns the bytes to write for c. On an error, unmappable is the code
	// point to report after them. It is 0 otherwise.
	Encode(c rune) (bytes string, unmappable rune)
	// Finish returns the bytes that end the text.
	Finish() string
}

// New takes the name of an output encoding.
func New(name string) Encoder {
	switch name {
	case "big5":
		return stateless(encodeBig5)
	case "euc-jp":
		return stateless(encodeEUCJP)
	case "gb18030":
		return stateless(encodeGB18030)
	case "gbk":
		return stateless(encodeGBK)
	case "iso-2022-jp":
		return &iso2022JPEncoder{state: iso2022ASCII}
	case "shift_jis":
		return stateless(encodeShiftJIS)
	case "iso-8859-8-i":
		name = "iso-8859-8" // it has the same index, and only this one is a Charmap
	}
	library, _ := htmlindex.Get(name) // it has been looked up before
	if singleByte, ok := library.(*charmap.Charmap); ok {
		return stateless(func(c rune) string { return encodeSingleByte(singleByte, c) })
	}
	return stateless(func(c rune) string { return encodeWith(library, c) })
}

// A stateless encoder returns the bytes of a non-ASCII code point, or "" if it has none.
type stateless func(c rune) string

func (bytesOf stateless) Encode(c rune) (bytes string, unmappable rune) {
	if c < utf8.RuneSelf {
		return string(c), 0
	}
	bytes = bytesOf(c)
	if bytes == "" {
		return "", c
	}
	return bytes, 0
}

func (stateless) Finish() string { return "" }

// encodeWith returns x/text's bytes for c, or "" if it has none.
func encodeWith(library textencoding.Encoding, c rune) string {
	bytes, err := library.NewEncoder().String(string(c))
	if err != nil {
		return ""
	}
	return bytes
}

// [c1-controls] A byte from 0x80 to 0x9F that has no other character stands for the
// control of that number.
func encodeSingleByte(library *charmap.Charmap, c rune) string {
	if c <= 0x9F && library.DecodeByte(byte(c)) == utf8.RuneError {
		return string([]byte{byte(c)})
	}
	if b, ok := library.EncodeRune(c); ok {
		return string([]byte{b})
	}
	return ""
}

// firstPairs maps each code point to the first two bytes, from firstLead on, that
// decode to it. That is the standard's "index pointer".
func firstPairs(library textencoding.Encoding, firstLead int) map[rune]string {
	pairs := map[rune]string{}
	decoder := library.NewDecoder()
	for lead := firstLead; lead <= 0xFE; lead++ {
		for trail := 0x40; trail <= 0xFE; trail++ {
			pair := string([]byte{byte(lead), byte(trail)})
			text, _ := decoder.String(pair) // it replaces, and never fails
			c, _ := utf8.DecodeRuneInString(text)
			if c != utf8.RuneError && pairs[c] == "" {
				pairs[c] = pair
			}
		}
	}
	return pairs
}

// [big5-pointer] The Hong Kong extensions, with lead bytes under 0xA1, are never
// written. Of two pairs for one character the first is, with six exceptions.
var big5Pairs = sync.OnceValue(func() map[rune]string { return firstPairs(traditionalchinese.Big5, 0xA1) })

func encodeBig5(c rune) string {
	switch c {
	case '═', '╞', '╡', '╪', '十', '卅':
		return encodeWith(traditionalchinese.Big5, c)
	}
	return big5Pairs()[c]
}

// [jis-substitutes] Three characters that JIS X 0208 lacks are written as others.
func jisSubstitute(c rune) rune {
	switch c {
	case '¥':
		return '\\'
	case '‾':
		return '~'
	case '\u2212': // the minus sign
		return '\uFF0D' // the fullwidth hyphen-minus
	}
	return c
}

// [euc-jp-jis0212] The three-byte sequences of JIS X 0212 are read, and never written.
func encodeEUCJP(c rune) string {
	bytes := encodeWith(japanese.EUCJP, jisSubstitute(c))
	if len(bytes) == 3 {
		return ""
	}
	return bytes
}

// [shift-jis-pointer] IBM's extensions are written with lead bytes from 0xFA on, and
// not as NEC's copies of them, with 0xED and 0xEE.
var ibmPairs = sync.OnceValue(func() map[rune]string { return firstPairs(japanese.ShiftJIS, 0xFA) })

func encodeShiftJIS(c rune) string {
	if c == 0x80 {
		return "\x80" // [c1-controls]
	}
	bytes := encodeWith(japanese.ShiftJIS, jisSubstitute(c))
	if len(bytes) == 2 && (bytes[0] == 0xED || bytes[0] == 0xEE) {
		return ibmPairs()[c]
	}
	return bytes
}
