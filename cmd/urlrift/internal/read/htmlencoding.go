package read

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/urlrift/urlrift/whatwg"
)

var (
	// contentCharset is the HTML Standard's "algorithm for extracting a character
	// encoding from a meta element".
	contentCharset = regexp.MustCompile(`charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;]*))`)
	// xmlDeclaration is its "get an XML encoding".
	xmlDeclaration = regexp.MustCompile(`^<\?xml[^>]*?encoding\s*=\s*["']([^"'>]*)["']`)
)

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

// declaredLabels lists a page's labels by precedence. In XML a <meta> has no say.
func declaredLabels(text string, p *page, isXML bool) []span {
	var inXML []span
	if match := xmlDeclaration.FindStringSubmatch(text); match != nil {
		inXML = []span{{text: match[1]}}
	}
	if isXML {
		return inXML
	}
	return append(p.declarations, inXML...)
}

// mayDeclareEncoding reports whether neither --encoding nor a byte order mark has
// settled the encoding. It must be asked before the text is read.
func (s *source) mayDeclareEncoding() bool {
	start, _ := s.raw.Peek(len("\ufeff")) // an error comes again with the next read
	return s.Encoding == "" && s.encoding == whatwg.UTF8 && !bytes.Equal(start, []byte("\ufeff"))
}

// obeyDeclaration decodes a document, so far taken for UTF-8, by the first label that
// is known. It reports whether that changed the text.
func (d *document) obeyDeclaration(labels []span) (hasChanged bool) {
	for _, label := range labels {
		encoding, err := whatwg.LookUpEncoding(label.text)
		switch {
		case err != nil:
			d.yield(&Entry{Place: d.placeAt(label.offset), Note: fmt.Sprintf("the unknown encoding %.40q is ignored, as browsers do", label.text)})
			continue
		case encoding == whatwg.UTF8, strings.HasPrefix(string(encoding), "utf-16"):
			return false // a declaration that could be read as ASCII is not in UTF-16
		case encoding == "x-user-defined":
			encoding = "windows-1252"
		}
		return d.decodeAs(encoding)
	}
	return false
}

func (d *document) decodeAs(encoding whatwg.Encoding) (hasChanged bool) {
	known, _ := htmlindex.Get(string(encoding))  // it has been looked up before
	text, _ := known.NewDecoder().String(d.text) // what it cannot decode becomes U+FFFD
	hasChanged = text != d.text
	d.placeAt(0)
	d.text, d.encoding = text, encoding
	yield := d.yield
	d.yield = func(e *Entry) {
		refuseUndecoded(Batch{Each: func(check func(*Entry)) { check(e) }}, encoding).Each(yield)
	}
	return hasChanged
}

// refuseUnreadable fails a document that would otherwise pass as one without links.
func (d *document) refuseUnreadable() (isRefused bool) {
	if d.encoding != "replacement" {
		return false
	}
	place := d.place
	place.Line, place.Column = 0, 0
	d.yield(&Entry{Place: place, Failure: "browsers refuse to decode its encoding; convert it to UTF-8, and read it with --encoding utf-8"})
	return true
}
