package html

import (
	"strings"
)

// The tokenizer follows section 13.2.5 of the HTML Standard. We have our own, since the tokenizer of
// x/net/html does not say where an attribute is written, and copies all the text that it passes.

// whitespace is ASCII whitespace, as HTML and CSS both have it.
const whitespace = " \t\n\f\r"

type tokenKind uint8

const (
	endOfText tokenKind = iota
	startTag
	endTag
	characters
	cdataSection
	comment // or a doctype
)

// A Span is a piece of a text as it is written.
type Span struct {
	Text   string
	Offset int
}

type attribute struct {
	name  string // in lowercase
	value Span   // without its quotes
}

// A tag is valid until the next token is read.
type tag struct {
	name          string // in lowercase
	attributes    []attribute
	isSelfClosing bool
}

// value finds an attribute. Of a repeated one, the first counts.
func (t *tag) value(name string) (value Span, ok bool) {
	for _, a := range t.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return Span{}, false
}

// has reports whether an attribute's value is the keyword, in any case.
func (t *tag) has(name, keyword string) bool {
	value, _ := t.value(name)
	return lowerASCII(decodeAttribute(value).text) == keyword
}

type tokenizer struct {
	text     string
	position int

	// These fields describe the token that was read last.
	start      int
	tag        tag
	characters Span
	isUnclosed bool // the text ends inside it
}

// next reads a token. Where CDATA is not allowed, it is a bogus comment.
func (z *tokenizer) next(allowsCDATA bool) tokenKind {
	z.start, z.isUnclosed = z.position, false
	rest := z.text[z.position:]
	switch {
	case rest == "":
		return endOfText
	case rest[0] != '<' || len(rest) == 1:
	case isASCIIAlpha(rest[1]):
		z.readTag(z.position + len("<"))
		return startTag
	case rest[1] == '/' && len(rest) > 2 && isASCIIAlpha(rest[2]):
		z.readTag(z.position + len("</"))
		return endTag
	case strings.HasPrefix(rest, "<!--"):
		z.readUpTo(z.position + commentLength(rest))
		return comment
	case allowsCDATA && strings.HasPrefix(rest, "<![CDATA["):
		z.position += len("<![CDATA[")
		z.characters = z.readThrough("]]>")
		return cdataSection
	case rest[1] == '!' || rest[1] == '?' || rest[1] == '/':
		z.readThrough(">")
		return comment
	}
	length := 1 + indexOrLength(rest[1:], '<')
	z.characters = Span{rest[:length], z.position}
	z.position += length
	return characters
}

// nextStartTag reads the next start tag, even one in a comment.
func (z *tokenizer) nextStartTag() (found bool) {
	for at := z.position; at+1 < len(z.text); at++ {
		if z.text[at] == '<' && isASCIIAlpha(z.text[at+1]) {
			z.readTag(at + len("<"))
			return !z.isUnclosed
		}
	}
	return false
}

// readUpTo returns the text from the current position to end. An end past the text means that the token is
// never closed.
func (z *tokenizer) readUpTo(end int) Span {
	start := z.position
	z.isUnclosed = end > len(z.text)
	z.position = min(end, len(z.text))
	return Span{z.text[start:z.position], start}
}

// readThrough returns the text before the delimiter, and passes that too.
func (z *tokenizer) readThrough(delimiter string) Span {
	length := strings.Index(z.text[z.position:], delimiter)
	if length < 0 {
		return z.readUpTo(len(z.text) + 1)
	}
	content := z.readUpTo(z.position + length)
	z.position += len(delimiter)
	return content
}

// commentLength returns the length of the comment that text starts with. For a comment that is never closed,
// it returns more than the text's length.
func commentLength(text string) int {
	for end := len("<!--"); ; end++ {
		end += indexOrLength(text[end:], '>')
		// The dashes of "<!--" count for "-->", and not for "--!>".
		if end == len(text) || strings.HasSuffix(text[:end], "--") || strings.HasSuffix(text[len("<!--"):end], "--!") {
			return end + 1
		}
	}
}

// A byteSet is a set of bytes at which a scan stops.
type byteSet [256]bool

func newByteSet(members string) (set byteSet) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

// find gives the index of the first member in text[from:], or else len(text).
func (s *byteSet) find(text string, from int) int {
	for from < len(text) && !s[text[from]] {
		from++
	}
	return from
}

// skip gives the index of the first other byte in text[from:], or else len(text).
func (s *byteSet) skip(text string, from int) int {
	for from < len(text) && s[text[from]] {
		from++
	}
	return from
}

var (
	spaces            = newByteSet(whitespace)
	beforeAttribute   = newByteSet(whitespace + "/")
	endsTagName       = newByteSet(whitespace + "/>")
	endsAttributeName = newByteSet(whitespace + "/>=")
	endsUnquotedValue = newByteSet(whitespace + ">")
)

func (z *tokenizer) readTag(nameStart int) {
	z.tag.name = z.readName(&endsTagName, nameStart)
	z.tag.attributes = z.tag.attributes[:0]
	for {
		next := beforeAttribute.skip(z.text, z.position)
		if next == len(z.text) || z.text[next] == '>' {
			z.tag.isSelfClosing = next > z.position && z.text[next-1] == '/'
			z.readUpTo(next + 1)
			return
		}
		name := z.readName(&endsAttributeName, next)
		if value := z.readAttributeValue(); len(z.tag.attributes) < maxParts {
			z.tag.attributes = append(z.tag.attributes, attribute{name, value})
		}
	}
}

// readName reads the name of a tag or an attribute, and returns it in lowercase. Its first byte may be any,
// even "=".
func (z *tokenizer) readName(ends *byteSet, start int) string {
	z.position = ends.find(z.text, start+1)
	return lowerASCII(z.text[start:z.position])
}

func (z *tokenizer) readAttributeValue() Span {
	equals := spaces.skip(z.text, z.position)
	if equals == len(z.text) || z.text[equals] != '=' {
		return Span{Offset: z.position}
	}
	z.position = spaces.skip(z.text, equals+1)
	if rest := z.text[z.position:]; startsWithQuote(rest) {
		z.position++
		return z.readThrough(rest[:1])
	}
	return z.readUpTo(endsUnquotedValue.find(z.text, z.position))
}

// readRawText reads the content of an element that holds no tags, after its start tag.
func (z *tokenizer) readRawText(name string) Span {
	for at := z.position; ; at++ {
		at += indexOrLength(z.text[at:], '<')
		if at == len(z.text) {
			return z.readUpTo(at + 1)
		}
		if startsWithTag(z.text[at:], "</", name) {
			return z.readUpTo(at)
		}
	}
}

var scriptDelimiters = newByteSet("<>")

// readScript reads the content of a <script>. The "</script>" inside "<!-- <script></script> -->" does not
// end it.
func (z *tokenizer) readScript() Span {
	isEscaped, isDoubleEscaped := false, false
	for at := z.position; ; at++ {
		at = scriptDelimiters.find(z.text, at)
		switch rest := z.text[at:]; {
		case rest == "":
			return z.readUpTo(at + 1)
		case rest[0] == '>' && strings.HasSuffix(z.text[:at], "--"):
			isEscaped, isDoubleEscaped = false, false
		case strings.HasPrefix(rest, "<!--"):
			isEscaped = true
		case isEscaped && startsWithTag(rest, "<", "script"):
			isDoubleEscaped = true
		case startsWithTag(rest, "</", "script"):
			if !isDoubleEscaped {
				return z.readUpTo(at)
			}
			isDoubleEscaped = false
		}
	}
}

func startsWithTag(text, opener, name string) bool {
	rest, ok := strings.CutPrefix(text, opener)
	return ok && len(rest) > len(name) && endsTagName[rest[len(name)]] && startsWithKeyword(rest, name)
}

// startsWithKeyword reports whether text starts with the keyword, in any ASCII case.
func startsWithKeyword(text, keyword string) bool {
	return len(text) >= len(keyword) && strings.EqualFold(text[:len(keyword)], keyword)
}

func startsWithQuote(text string) bool { return text != "" && (text[0] == '"' || text[0] == '\'') }

func indexOrLength(text string, c byte) int {
	if index := strings.IndexByte(text, c); index >= 0 {
		return index
	}
	return len(text)
}

func isASCIIAlpha(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

var upperAlphas = newByteSet("ABCDEFGHIJKLMNOPQRSTUVWXYZ")

// lowerASCII lowercases only ASCII letters. strings.ToLower would also turn the Kelvin sign into "k".
func lowerASCII(text string) string {
	if upperAlphas.find(text, 0) == len(text) {
		return text
	}
	lower := []byte(text)
	for i, c := range lower {
		if upperAlphas[c] {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
