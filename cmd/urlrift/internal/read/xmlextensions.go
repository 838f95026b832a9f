package read

import (
	"encoding/xml"
	stdhtml "html"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
)

// One rule finds the URLs of every extension of a sitemap or a feed, and of XHTML in one:
// an element or attribute holds a URL if its name says so, or if its value is nothing else.
var (
	urlName = regexp.MustCompile(`(^|[_-])(loc|url|uri|href|src|link|poster)$|[a-z](Loc|Url|URL|Uri|URI|Link)$`)
	// absoluteURL matches a text that is one absolute URL. The URL may have spaces if its last word looks
	// like the end of a URL, and not like prose.
	absoluteURL = regexp.MustCompile(
		`^\s*[A-Za-z][A-Za-z0-9+.-]*://\S+(( [^\s:]+)* [^\s:]*([/?=][^\s:]*|\.\w{2,4}))?\s*$`,
	)
	flagName = regexp.MustCompile(`^is[A-Z]`) // as isPermaLink is
)

const (
	xhtmlNamespace  = "http://www.w3.org/1999/xhtml"
	schemaNamespace = "http://www.w3.org/2001/XMLSchema-instance"
)

// rdfAbout has the URL of a channel or an item in RSS 1.0.
var rdfAbout = xml.Name{Space: "http://www.w3.org/1999/02/22-rdf-syntax-ns#", Local: "about"}

// isHTML reports whether an attribute is to be read as a page's is.
func isHTML(e *xmlElement, attribute xml.Attr) bool {
	return attribute.Name.Space == "" && (e.Name.Space == xhtmlNamespace || attribute.Name.Local == "srcset")
}

// appendHTMLLinks adds the links of an attribute, each at the place of its value.
func appendHTMLLinks(urls []Entry, e *xmlElement, attribute xml.Attr, value Entry) []Entry {
	html.AttributeLinks(e.Name.Local, attribute.Name.Local, `"`+stdhtml.EscapeString(value.Input)+`"`,
		func(l html.Link) {
			urls = append(urls, entryOf(l, value.Place, nil))
		})
	return urls
}

func (r *xmlReader) isURL(e *xmlElement, attribute xml.Attr) bool {
	name := attribute.Name
	if name.Space == "xmlns" || name.Local == "xmlns" || name.Space == schemaNamespace {
		return false // a namespace is a name, which is never parsed as a URL
	}
	return name == xmlBase || name == rdfAbout ||
		urlName.MatchString(name.Local) && !flagName.MatchString(name.Local) ||
		!r.format.isOwn(e) && absoluteURL.MatchString(attribute.Value)
}

// extensionText returns what gathers the text of an extension's element, and otherwise nil.
func (r *xmlReader) extensionText(e *xmlElement) *xmlText {
	switch {
	case r.format.isOwn(e) || e.Name.Space == xhtmlNamespace:
		return nil
	case urlName.MatchString(e.Name.Local):
		return &xmlText{kind: extensionURL}
	}
	return &xmlText{kind: perhapsURL}
}

func (r *xmlReader) addExtension(e *xmlElement, endTag Place) {
	url := e.text.entry(endTag)
	url.Base = e.base
	if e.text.kind == extensionURL && !isBlank(url.Input) || absoluteURL.MatchString(url.Input) {
		r.add(*url)
	}
}

// An xmlPart is one run of character data, or one CDATA section, of an element's text.
type xmlPart struct {
	written document
	isCDATA bool
	// offset is a position in written.text, and index is the same position in the element's decoded text.
	// placeOf moves both forward.
	offset, index int
}

// part returns the current token as a part. Its data starts at offset in the token, and at index in the
// element's text.
func (t *xmlTokens) part(index, offset int) xmlPart {
	return xmlPart{written: t.current, isCDATA: offset > 0, offset: offset, index: index}
}

// placeOf returns the place in the file of an index into the element's text. The index must not be less than
// in the previous call.
func (p *xmlPart) placeOf(index int) Place {
	for p.index < index && p.offset < len(p.written.text) {
		written, decoded := 1, 1
		switch rest := p.written.text[p.offset:]; {
		case strings.HasPrefix(rest, "\r\n"):
			written = len("\r\n")
		case rest[0] == '&' && !p.isCDATA:
			written = strings.IndexByte(rest, ';') + 1 // the decoder has checked it
			decoded = len(stdhtml.UnescapeString(rest[:written]))
		}
		p.offset, p.index = p.offset+written, p.index+decoded
	}
	return p.written.placeAt(p.offset)
}

// addHTML adds the links of the HTML that is an element's text.
func (r *xmlReader) addHTML(e *xmlElement) {
	parts := e.text.parts
	html.FragmentLinks(e.text.String(), func(l html.Link) {
		for len(parts) > 1 && parts[1].index <= l.Offset {
			parts = parts[1:]
		}
		url := entryOf(l, parts[0].placeOf(l.Offset), e.base)
		// The feed cut its summary off inside a tag, and a browser drops such a tag.
		if l.Problem == html.UnclosedQuote {
			url = Entry{Place: url.Place, Kind: Skipped, Why: "cut HTML tag"}
		}
		r.add(url)
	})
}
