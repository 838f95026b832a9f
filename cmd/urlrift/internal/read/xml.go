package read

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// maxXMLDepth caps the nesting of elements, and so the memory for the open ones.
const maxXMLDepth = 1000

// An xmlElement is an element whose end tag is still to come.
type xmlElement struct {
	xml.StartElement
	parent *xmlElement
	depth  int // 0 for the root
	base   *compare.Base
	// text gathers the element's text if that has URLs. An element inside such an element shares its
	// parent's.
	text          *xmlText
	hasURLInChild bool // an element inside this one had a URL as its text
}

// An xmlText is the text of an element that holds a URL, or HTML with links.
type xmlText struct {
	strings.Builder
	kind              textKind
	parts             []xmlPart // of HTML
	start, afterSpace Place
}

type textKind uint8

const (
	ownURL       textKind = iota // a URL that the format defines, as in <loc>
	ownID                        // a URL that serves as an id, as in <guid>
	extensionURL                 // the text of an extension's element that is named as a URL
	perhapsURL                   // any other text of an extension, which counts if it is an absolute URL
	htmlText
)

// An xmlFormat says where one kind of XML has its URLs.
type xmlFormat interface {
	// open is called at an element's start tag. It returns an empty xmlText if the element's text has URLs,
	// and otherwise nil.
	open(e *xmlElement) *xmlText
	// isOwn tells the format's own elements from those of an extension, and from markup.
	isOwn(e *xmlElement) bool
	// close is called at each element's end tag. url is the element's text if that is a URL, and otherwise
	// nil.
	close(e *xmlElement, url *Entry, endTag Place)
}

type xmlReader struct {
	*source
	tokens  *xmlTokens
	format  xmlFormat
	element *xmlElement // the innermost that is open
}

// readXML reads a sitemap or a feed. The root element tells which.
func readXML(s *source) error {
	const prologSize = 4096
	start, _ := s.raw.Peek(prologSize) // an error comes again with the next read
	mayBeSitemapOrFeed := knownRoot.Match(start) && !templateStart.Match(start)
	r := &xmlReader{source: s}
	err := r.readTokens()
	// If the XML is broken before its root and nothing suggests a sitemap or a feed, the file counts as
	// another kind of file. An error in reading its bytes is still an error.
	if err != nil && r.format == nil && !mayBeSitemapOrFeed && !r.isUnreadable() {
		return otherKindError{err}
	}
	return err
}

var (
	knownRoot = regexp.MustCompile(`<(\w+:)?(urlset|sitemapindex|rss|feed)[\s>]`)
	// A site's sources have templates of feeds, with front matter or a placeholder first.
	templateStart = regexp.MustCompile(`^\x{feff}?\s*(---|\{[{%])`)
)

// isUnreadable reports whether the file's bytes give an error, as those of a damaged gzip do.
func (s *source) isUnreadable() bool {
	_, err := s.raw.Peek(1)
	return err != nil && !errors.Is(err, io.EOF)
}

func (r *xmlReader) readTokens() error {
	r.tokens = newXMLTokens(r.source)
	hasProlog := false
	for {
		token, err := r.tokens.next()
		isAtEnd := errors.Is(err, io.EOF)
		switch {
		case isAtEnd && hasProlog && r.format == nil:
			return io.ErrUnexpectedEOF
		case isAtEnd:
			return nil
		case err != nil:
			return err
		}
		switch token := token.(type) {
		case xml.ProcInst, xml.Directive, xml.Comment:
			hasProlog = true
		case xml.StartElement:
			err = r.startElement(token)
		case xml.CharData:
			err = r.characters(token)
		case xml.EndElement:
			r.endElement()
		}
		if err != nil {
			return err
		}
	}
}

// wrongKind is the error for a file that is not what it was read as.
func (r *xmlReader) wrongKind(place Place, reason string) error {
	kind := "sitemap or feed"
	if r.FormatIsGiven {
		kind = string(r.Format)
	}
	return placedError{place, fmt.Errorf("not a %s: %s (see --from)", kind, reason)}
}

func (r *xmlReader) startRoot(root *xmlElement) error {
	mayBe := func(format Format) bool { return !r.FormatIsGiven || r.Format == format }
	switch {
	case isSitemap(root) && mayBe(Sitemap):
		r.format, root.base = sitemap{r.source, root.Name.Space}, r.address()
	case isFeed(root) && mayBe(Feed):
		r.format, root.base = feed{r.source, root.Name.Space}, r.address()
		r.tokens.decoder.Entity = xml.HTMLEntity // RSS 0.91 has them, and feed readers allow them anywhere
	default:
		err := r.wrongKind(r.tokens.placeAt(0), fmt.Sprintf("the root is <%.40s>", root.Name.Local))
		if r.format == nil {
			return otherKindError{err}
		}
		return err
	}
	r.isDocument = true
	return nil
}

func (r *xmlReader) startElement(tag xml.StartElement) error {
	e := &xmlElement{StartElement: tag, parent: r.element}
	if e.parent != nil {
		e.depth, e.base, e.text = e.parent.depth+1, e.parent.base, e.parent.text
	} else if err := r.startRoot(e); err != nil {
		return err
	}
	if e.depth == maxXMLDepth {
		return placedError{r.tokens.placeAt(0), fmt.Errorf("elements are nested more than %d deep", maxXMLDepth)}
	}
	if err := r.readAttributes(e); err != nil {
		return err
	}
	// The text of a URL continues through any element inside it.
	if text := r.format.open(e); text != nil {
		e.text = text
	} else if e.text == nil || e.text.kind >= extensionURL {
		e.text = r.extensionText(e)
	}
	r.element = e
	return nil
}

var xmlBase = xml.Name{Space: "http://www.w3.org/XML/1998/namespace", Local: "base"}

// readAttributes adds the URLs in an element's attributes. An xml:base also applies to the attributes that
// stand before it.
func (r *xmlReader) readAttributes(e *xmlElement) error {
	var urls []Entry
	var bounds [][]int
	for i, attribute := range e.Attr {
		if !isHTML(e, attribute) && !r.isURL(e, attribute) {
			continue
		}
		if bounds == nil {
			bounds = r.tokens.attributeBounds()
		}
		url := Entry{Base: e.base}
		url.Input, url.Place = r.tokens.attribute(attribute.Value, bounds[i])
		switch {
		case attribute.Name == xmlBase:
			r.add(url)
			if err := r.setBase(e, url); err != nil {
				return err
			}
		case isHTML(e, attribute):
			urls = appendHTMLLinks(urls, e, attribute, url)
		default:
			urls = append(urls, url)
		}
	}
	for _, url := range urls {
		url.Base = e.base
		r.add(url)
	}
	return nil
}

func (r *xmlReader) setBase(e *xmlElement, base Entry) error {
	resolved, note, err := resolveBase(base.Input, e.base, "")
	if err != nil {
		return placedError{base.Place, err}
	}
	e.base = resolved
	if note != "" {
		r.add(Entry{
			Place: base.Place, Kind: Note, Why: strings.NewReplacer("<base>", "xml:base", "page", "feed").Replace(note),
		})
	}
	return nil
}

func (r *xmlReader) characters(data xml.CharData) error {
	start, afterSpace := r.tokens.textOffsets()
	isSpace := len(bytes.Trim(data, xmlSpace)) == 0
	if r.element == nil && !isSpace {
		return r.wrongKind(r.tokens.placeAt(afterSpace), "it has text outside any element")
	}
	if r.element == nil || r.element.text == nil {
		return nil
	}
	text := r.element.text
	if text.kind == htmlText {
		text.parts = append(text.parts, r.tokens.part(text.Len(), start))
	}
	if text.Len() == 0 {
		text.start = r.tokens.placeAt(start)
	}
	if text.afterSpace.Line == 0 && !isSpace {
		text.afterSpace = r.tokens.placeAt(afterSpace)
	}
	text.Write(data)
	if text.Len() > maxValue {
		return placedError{text.start, tooLong(maxValue)}
	}
	return nil
}

func (r *xmlReader) endElement() {
	e, endTag := r.element, r.tokens.placeAt(0)
	r.element = e.parent
	var url *Entry
	switch {
	case e.text == nil || e.text == e.parent.text:
	case e.text.kind == htmlText:
		r.addHTML(e)
	case e.text.kind > ownID:
		r.addExtension(e, endTag)
	default:
		url = e.text.entry(endTag)
		url.Base = e.base
	}
	if e.parent != nil && (url != nil || e.hasURLInChild) {
		e.parent.hasURLInChild = true
	}
	r.format.close(e, url, endTag)
}

func (t *xmlText) entry(endTag Place) *Entry {
	url := &Entry{Input: withoutIndentation(t.String())}
	if t.kind == ownID {
		url.Why = string(compare.NoteIdentifier)
	}
	switch {
	case url.Input == "":
		url.Place = endTag
	case url.Input == t.String():
		url.Place = t.start
	default:
		url.Place = t.afterSpace
	}
	return url
}
