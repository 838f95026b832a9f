package read

import (
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"
)

const xmlSpace = " \t\r\n"

// xmlTokens adds to encoding/xml the place of everything in a token. It holds
// only one token at a time.
type xmlTokens struct {
	decoder *xml.Decoder
	text    recorder
	current document // the current token as it is written
}

func newXMLTokens(s *source) *xmlTokens {
	t := &xmlTokens{text: recorder{text: s.text, limit: maxValue}}
	t.current.place = s.lineStart(1)
	t.decoder = xml.NewDecoder(&t.text)
	// The text is UTF-8 by now, whatever the declaration says it was.
	t.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return t
}

// next returns io.EOF at the end of the file, and a placedError for any fault.
func (t *xmlTokens) next() (xml.Token, error) {
	place := t.placeAt(len(t.current.text))
	token, err := t.decoder.Token()
	written, _ := t.text.takeTo(t.decoder.InputOffset())
	t.current = document{text: string(written), place: place}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, placedError{t.placeAt(len(written)), explainXML(err)}
	}
	return token, err
}

// placeAt returns the place of an offset in the current token. The offset must not be less than in the
// previous call.
func (t *xmlTokens) placeAt(offset int) Place { return t.current.placeAt(offset) }

// textOffsets gives where the current character data starts, and where it does
// after any white space.
func (t *xmlTokens) textOffsets() (start, afterSpace int) {
	text := strings.TrimPrefix(t.current.text, "<![CDATA[")
	return len(t.current.text) - len(text), len(t.current.text) - len(strings.TrimLeft(text, xmlSpace))
}

var (
	quotedValue = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	// attributeSpaces turns white space in an attribute into spaces (XML 1.0, section 3.3.3). encoding/xml
	// does not.
	attributeSpaces = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")
)

// attribute returns the value of an attribute of the current tag, without any indentation, and its place.
// bounds has the offsets of the value's quotes.
func (t *xmlTokens) attribute(decoded string, bounds []int) (string, Place) {
	start := bounds[0] + 1
	written := t.current.text[start : bounds[1]-1]
	if !strings.ContainsAny(written, "\t\r\n") {
		return decoded, t.placeAt(start)
	}
	trimmed := withoutIndentation(written)
	return html.UnescapeString(attributeSpaces.Replace(trimmed)), t.placeAt(start + strings.Index(written, trimmed))
}

// attributeBounds finds each value of the current tag, with its quotes.
func (t *xmlTokens) attributeBounds() [][]int {
	return quotedValue.FindAllStringIndex(t.current.text, -1)
}

// withoutIndentation trims a URL that stands on a line of its own. Other white space around a URL is kept,
// since it may be a finding.
func withoutIndentation(url string) string {
	trimmed := strings.Trim(url, xmlSpace)
	before, after, _ := strings.Cut(url, trimmed)
	if strings.ContainsAny(before+after, "\r\n") {
		return trimmed
	}
	return url
}

func explainXML(err error) error {
	switch syntax, ok := errors.AsType[*xml.SyntaxError](err); {
	case !ok:
		return err
	case syntax.Msg == "invalid UTF-8":
		return errNotUTF8
	case strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return io.ErrUnexpectedEOF
	// The next three would quote a piece of a URL that has an & or a < in it.
	case strings.HasPrefix(syntax.Msg, "invalid character entity"):
		return errors.New("not well-formed XML: an & that is not written &amp;")
	case strings.HasPrefix(syntax.Msg, "invalid XML name"):
		return errors.New("not well-formed XML: an invalid name")
	case strings.HasPrefix(syntax.Msg, "element <"):
		return errors.New("not well-formed XML: an end tag that is not that of the open element")
	default:
		return fmt.Errorf("not well-formed XML: %.100s", syntax.Msg)
	}
}
