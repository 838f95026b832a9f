package html

import (
	"bytes"
	"regexp"
)

// contentCharset is the HTML Standard's "algorithm for extracting a character
// encoding from a meta element".
var contentCharset = regexp.MustCompile(`charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;]*))`)

// DeclaredLabels returns the labels of the encodings that the <meta> elements at the start of a page declare.
func DeclaredLabels(start []byte) []string {
	const usualEnd = 1024 // the HTML Standard asks for the declaration within this many bytes
	labels := Parse(string(start[:min(len(start), usualEnd)]), false).declarations
	if labels == nil && (bytes.Contains(start, []byte("harset")) || bytes.Contains(start, []byte("HARSET"))) {
		return Parse(string(start), false).declarations
	}
	return labels
}

// declaredLabel gives the label of the encoding that a <meta> declares.
func declaredLabel(meta *tag) (label string, ok bool) {
	if charset, ok := meta.value("charset"); ok {
		return decodeAttribute(charset).text, true
	}
	if !meta.has("http-equiv", "content-type") {
		return "", false
	}
	content, _ := meta.value("content")
	match := contentCharset.FindStringSubmatch(lowerASCII(decodeAttribute(content).text))
	if match == nil {
		return "", false
	}
	return match[1] + match[2] + match[3], true
}
