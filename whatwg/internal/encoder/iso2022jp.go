package encoder

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An iso2022State is the escape sequence that switches to it.
type iso2022State string

const (
	iso2022ASCII   iso2022State = "\x1b(B"
	iso2022Roman   iso2022State = "\x1b(J"
	iso2022JIS0208 iso2022State = "\x1b$B"
)

// [iso-2022-jp] x/text's encoder lacks the Roman state, has one for halfwidth
// katakana, and lets the input switch states. So only its index is used.
type iso2022JPEncoder struct{ state iso2022State }

func (e *iso2022JPEncoder) Encode(c rune) (bytes string, unmappable rune) {
	switch {
	case c == 0x0E, c == 0x0F, c == 0x1B:
		return e.leaveJIS0208(), utf8.RuneError
	case c == '\\', c == '~': // the Roman state has "¥" and "‾" in their place
		return e.switchTo(iso2022ASCII) + string(c), 0
	case c < utf8.RuneSelf:
		return e.leaveJIS0208() + string(c), 0
	case c == '¥', c == '‾':
		return e.switchTo(iso2022Roman) + string(jisSubstitute(c)), 0
	}
	// EUC-JP writes the same pointer of index jis0208, with the high bits set.
	pair := encodeEUCJP(fullwidthKatakana(c))
	if pair == "" {
		return e.leaveJIS0208(), c
	}
	return e.switchTo(iso2022JIS0208) + string([]byte{pair[0] &^ 0x80, pair[1] &^ 0x80}), 0
}

func (e *iso2022JPEncoder) Finish() string { return e.switchTo(iso2022ASCII) }

// switchTo returns the escape sequence, unless e is in that state already.
func (e *iso2022JPEncoder) switchTo(state iso2022State) string {
	if e.state == state {
		return ""
	}
	e.state = state
	return string(state)
}

func (e *iso2022JPEncoder) leaveJIS0208() string {
	if e.state != iso2022JIS0208 {
		return ""
	}
	return e.switchTo(iso2022ASCII)
}

// fullwidthKatakana is "index ISO-2022-JP katakana", and leaves other code points alone.
func fullwidthKatakana(c rune) rune {
	switch {
	case c == '\uFF9E': // NFKC would make combining marks of the two sound marks
		return '\u309B'
	case c == '\uFF9F':
		return '\u309C'
	case '\uFF61' <= c && c <= '\uFF9D':
		c, _ = utf8.DecodeRuneInString(norm.NFKC.String(string(c)))
	}
	return c
}
