package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/urlrift/urlrift/whatwg"
)

// tokens cuts a text into escapes and single characters.
func tokens(text string) (list []string) {
	const hexDigits = "0123456789ABCDEFabcdef"
	for text != "" {
		_, size := utf8.DecodeRuneInString(text)
		if text[0] == '%' && len(text) >= 3 && strings.Trim(text[1:3], hexDigits) == "" {
			size = 3
		}
		list = append(list, text[:size])
		text = text[size:]
	}
	return list
}

const (
	punctuation    = "punctuation"
	nonASCIILetter = "a non-ASCII letter"
	capital        = "a capital letter"
	spaceOrControl = "a space or control"
	outsideGrammar = "a character that no URI has"
)

// namesOf returns the features of a token, the most specific first. An ordinary token, such as "a" or "/",
// has none.
func namesOf(t string) []Feature {
	c, size := utf8.DecodeRuneInString(t)
	itself := []Feature{{Kind: Character, What: `"` + t + `"`}}
	switch {
	case size < len(t):
		return namesOfEscape(t)
	case c >= utf8.RuneSelf:
		return namesOfNonASCII(c, size)
	case unicode.IsLower(c) || unicode.IsDigit(c) || c == '.' || c == '/':
		return nil
	case unicode.IsUpper(c):
		return classes(capital)
	case c == ' ':
		return classes("a space", "white space", spaceOrControl, outsideGrammar)
	case c == '\t' || c == '\n' || c == '\r':
		return classes("a tab or line break", "white space", "a control character", spaceOrControl, outsideGrammar)
	case c == 0:
		return classes("a NUL", "a control character", spaceOrControl, outsideGrammar)
	case unicode.IsControl(c):
		return classes("a control character", spaceOrControl, outsideGrammar)
	case c == '%':
		return classes(`a "%" that starts no escape`, "a percent sign", punctuation)
	case c == '-':
		return itself
	case c == '[' || c == ']':
		return append(itself, classes("a bracket", punctuation)...)
	case strings.ContainsRune("\"<>\\^`{|}", c):
		return append(itself, classes(outsideGrammar, punctuation)...)
	case strings.ContainsRune("!$&'()*+,;=", c):
		return append(itself, classes("a sub-delimiter", punctuation)...)
	}
	return append(itself, classes(punctuation)...)
}

func classes(names ...string) []Feature {
	list := make([]Feature, len(names))
	for i, name := range names {
		list[i] = Feature{Kind: Class, What: name}
	}
	return list
}

func namesOfEscape(t string) (list []Feature) {
	switch c := rune(whatwg.PercentDecode(t)[0]); {
	case c >= utf8.RuneSelf:
		list = classes("an escape above %7F")
	case unicode.IsLetter(c) || unicode.IsDigit(c):
		list = classes("an escaped letter or digit")
	case unicode.IsControl(c):
		list = classes("an escaped control character")
	default:
		list = []Feature{{Kind: Character, What: `"` + strings.ToUpper(t) + `"`}}
	}
	if t != strings.ToUpper(t) {
		list = append(list, classes("an escape in lower case")...)
	}
	if t != strings.ToLower(t) {
		list = append(list, classes("an escape in upper case")...)
	}
	return append(list, classes("an escape", "a percent sign", punctuation)...)
}

func namesOfNonASCII(c rune, size int) []Feature {
	var narrow []string
	switch {
	case size == 1:
		narrow = []string{"a byte that is not UTF-8"}
	case unicode.IsSpace(c) || c == '\ufeff':
		narrow = []string{"a non-ASCII space", "white space", "an invisible character"}
	case unicode.In(c, unicode.Cc, unicode.Cf):
		narrow = []string{"an invisible character"}
	case unicode.In(c, unicode.Arabic, unicode.Hebrew):
		narrow = []string{"a right-to-left character"}
	case unicode.IsUpper(c):
		narrow = []string{"a non-ASCII capital", capital}
	case unicode.IsMark(c):
		narrow = []string{"a combining mark"}
	case size == utf8.UTFMax:
		narrow = []string{"a character above U+FFFF"}
	case unicode.IsNumber(c):
		narrow = []string{"a non-ASCII digit"}
	case unicode.IsLetter(c):
		narrow = []string{nonASCIILetter}
	default:
		narrow = []string{"a non-ASCII symbol"}
	}
	if size > 1 && !norm.NFKC.IsNormalString("a"+string(c)) {
		narrow = append(narrow, "a character that NFKC changes")
	}
	return classes(append(narrow, "a non-ASCII character")...)
}

// RewriteTokens applies rewrite to each odd token of a text, such as a space or an escape. It leaves
// ordinary parts, such as the query "q=1", alone.
func RewriteTokens(text string, rewrite func(token string) string) string {
	p := cut(text)
	for i := range end + 1 {
		if !p.isOrdinary(i) {
			p[i].Text = mapTokens(p[i].Text, rewrite)
		}
	}
	return p.String()
}

func mapTokens(text string, rewrite func(token string) string) string {
	list := tokens(text)
	for at, t := range list {
		if len(namesOf(t)) > 0 {
			list[at] = rewrite(t)
		}
	}
	return strings.Join(list, "")
}
