package html

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

const badURL = "browsers drop this url(): write its URL in quotes, on one line"

// mayHaveLinks is a quick test for whether a style sheet needs parsing. It looks for an escape, for the end
// of "url(" or "image-set(", and for "@import".
func mayHaveLinks(sheet string) bool {
	for at := range len(sheet) {
		switch sheet[at] {
		case '\\':
			return true
		case '(':
			if at > 0 && (sheet[at-1]|0x20 == 'l' || sheet[at-1]|0x20 == 't') {
				return true
			}
		case '@':
			if startsWithKeyword(sheet[at:], "@import") {
				return true
			}
		}
	}
	return false
}

// StyleSheetLinks yields the URLs of url(), @import and image-set(), in order.
func StyleSheetLinks(text string, yield func(Link)) {
	if !mayHaveLinks(text) {
		return
	}
	input := parse.NewInputString(hideCRLFOfEscapes(text))
	lexer := css.NewLexer(input)
	var (
		atRule string // the at-rule, such as "@import", that the previous token started
		// These are the number of open parentheses, and that number inside the last image-set().
		depth, imageSetDepth int
	)
	for {
		offset := input.Offset()
		kind, _ := lexer.Next()
		token := Span{text[offset:input.Offset()], offset}
		ruleBefore := atRule
		atRule = ""
		switch kind {
		case css.ErrorToken: // the end
			return
		case css.WhitespaceToken, css.CommentToken, css.IdentToken:
			atRule = ruleBefore
		case css.AtKeywordToken:
			atRule = lowerASCII(unescapeCSS(token.Text))
		case css.FunctionToken, css.LeftParenthesisToken:
			function := lowerASCII(unescapeCSS(token.Text))
			depth++
			if function == "image-set(" || function == "-webkit-image-set(" {
				imageSetDepth = depth
			}
			if function == "url(" { // the lexer does not know it by a hexadecimal escape
				yield(Link{Offset: offset, Problem: "url() is not read if its name has an escape"})
			}
		case css.RightParenthesisToken:
			if depth == imageSetDepth {
				imageSetDepth = 0
			}
			depth = max(depth-1, 0)
		case css.StringToken, css.BadStringToken:
			isInImageSet := depth > 0 && depth == imageSetDepth
			if ruleBefore == "@import" || isInImageSet {
				yieldCSSURL(token, yield)
			}
		case css.URLToken, css.BadURLToken:
			start := spaces.skip(token.Text, strings.IndexByte(token.Text, '(')+1)
			argument := Span{token.Text[start:], offset + start}
			switch {
			case ruleBefore == "@namespace": // a name, which is never parsed as a URL
			case kind == css.BadURLToken && !startsWithQuote(argument.Text):
				yield(Link{Offset: argument.Offset, Problem: badURL})
			default:
				yieldCSSURL(argument, yield)
			}
		default:
		}
	}
}

var escapeEndingInCRLF = regexp.MustCompile(`\\(?:\\|[0-9A-Fa-f]{1,6}\r\n)`)

// hideCRLFOfEscapes replaces a CRLF that ends an escape such as "\61" by two other bytes, so that no offset
// changes. The escape takes the whole CRLF, but the lexer would end the string at the LF.
func hideCRLFOfEscapes(text string) string {
	if !strings.Contains(text, "\r\n") {
		return text
	}
	return escapeEndingInCRLF.ReplaceAllStringFunc(text, func(escape string) string {
		return strings.Replace(escape, "\r\n", " _", 1)
	})
}

// yieldCSSURL yields the URL with which a text starts. The URL may be in quotes.
func yieldCSSURL(written Span, yield func(Link)) {
	delimiters, isQuoted := whitespace+")", startsWithQuote(written.Text)
	if isQuoted {
		delimiters = written.Text[:1] + "\n\r\f"
		written = Span{written.Text[1:], written.Offset + 1}
	}
	url, rest := unescapeCSSUpTo(written.Text, delimiters)
	switch {
	case isQuoted && rest != "" && !startsWithQuote(rest):
		yield(Link{Offset: written.Offset, Problem: "browsers drop this URL: its quote is not closed on its line"})
	case url != "": // an empty one stands for no resource
		yield(Link{Text: url, Offset: written.Offset})
	}
}

func unescapeCSS(text string) string {
	unescaped, _ := unescapeCSSUpTo(text, "")
	return unescaped
}

// cssEscape is a code point in hexadecimal, an escaped line end, or any other character.
var cssEscape = regexp.MustCompile(`^\\(?:([0-9A-Fa-f]{1,6})(?:\r\n|[ \t\n\f\r])?|\r\n|[\n\f\r]|([^\x00])|)`)

// unescapeCSSUpTo stops at the first delimiter that is not escaped (CSS Syntax, 4.3.7).
func unescapeCSSUpTo(text, delimiters string) (unescaped, rest string) {
	var result strings.Builder
	for text != "" && strings.IndexByte(delimiters, text[0]) < 0 {
		if text[0] != '\\' {
			result.WriteByte(text[0])
			text = text[1:]
			continue
		}
		escape := cssEscape.FindStringSubmatch(text)
		digits, literal := escape[1], escape[2]
		if codePoint, err := strconv.ParseInt(digits, 16, 32); err == nil {
			literal = string(rune(codePoint))
		}
		result.WriteString(literal)
		text = text[len(escape[0]):]
	}
	return strings.ReplaceAll(result.String(), "\x00", "\ufffd"), text
}
