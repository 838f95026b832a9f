package html

import (
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// A decodedText is a text with its character references decoded. It can map each index back to the offset at
// which it is written.
type decodedText struct {
	text   string
	start  int     // the offset at which the text starts
	shifts []shift // in order
}

// A shift says that the decoded text from index on is written at offset.
type shift struct{ index, offset int }

// offsetOf tells where text[index] is written.
func (d decodedText) offsetOf(index int) int {
	passed := sort.Search(len(d.shifts), func(i int) bool { return d.shifts[i].index > index })
	if passed == 0 {
		return d.start + index
	}
	last := d.shifts[passed-1]
	return last.offset + index - last.index
}

// references says which character references are decoded.
type references uint8

const (
	noReferences references = iota
	textReferences
	attributeReferences
)

var needsDecoding = newByteSet("&\r\x00")

func decodeAttribute(value Span) decodedText {
	if needsDecoding.find(value.Text, 0) == len(value.Text) {
		return decodedText{text: value.Text, start: value.Offset}
	}
	var d textDecoder
	d.add(value, attributeReferences)
	return d.result()
}

// normalizeXMLSpace makes a space of each tab and line end that is not written as a
// reference, as XML does in an attribute (section 3.3.3).
func normalizeXMLSpace(value decodedText, written Span) string {
	text := []byte(value.text)
	for i, c := range text {
		if (c == '\t' || c == '\n') && written.Text[value.offsetOf(i)-written.Offset] != '&' {
			text[i] = ' '
		}
	}
	return string(text)
}

// A textDecoder joins spans into one decodedText.
type textDecoder struct {
	text   strings.Builder
	shifts []shift
}

func (d *textDecoder) result() decodedText {
	return decodedText{text: d.text.String(), shifts: d.shifts}
}

func (d *textDecoder) add(written Span, kind references) {
	for at := 0; at < len(written.Text); {
		if len(d.shifts) < maxParts { // later places are then a little early
			d.shifts = append(d.shifts, shift{d.text.Len(), written.Offset + at})
		}
		next := needsDecoding.find(written.Text, at)
		decoded, length := decodeFirst(written.Text[next:], kind)
		d.text.WriteString(written.Text[at:next])
		d.text.WriteString(decoded)
		at = next + length
	}
}

// decodeFirst decodes the line end, NUL or character reference with which text starts. It returns the
// result, and the number of bytes used.
func decodeFirst(text string, kind references) (decoded string, length int) {
	switch {
	case text == "":
		return "", 0
	case strings.HasPrefix(text, "\r\n"):
		return "\n", 2
	case text[0] == '\r':
		return "\n", 1
	case text[0] == 0:
		return "\ufffd", 1
	case kind == noReferences:
		return "&", 1
	}
	return decodeReference(text, kind)
}

var alphanumerics = newByteSet("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")

func decodeReference(text string, kind references) (decoded string, length int) {
	isNumeric := strings.HasPrefix(text, "&#")
	length = len("&")
	if isNumeric {
		length = len("&#")
	}
	length = alphanumerics.skip(text, length)
	hasSemicolon := strings.HasPrefix(text[length:], ";")
	if hasSemicolon {
		length++
	}
	decoded = html.UnescapeString(text[:length])
	if isNumeric || kind == textReferences {
		return decoded, length
	}
	// In an attribute, a reference is decoded only if its whole name is known, so "?a&copy=1&notes" stays as
	// it is. A whole name decodes to one code point, or to at most two if it ends in a semicolon.
	codePoints := utf8.RuneCountInString(decoded)
	if hasSemicolon && codePoints <= 2 || codePoints == 1 && !strings.HasPrefix(text[length:], "=") {
		return decoded, length
	}
	return text[:length], length
}
