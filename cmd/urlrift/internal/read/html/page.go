// Package html finds the links of a page, and of a style sheet, as a browser does.
package html

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

// A Link is a URL that was found in a text.
type Link struct {
	Text   string // as a browser hands it to the URL parser
	Offset int    // at which it is written
	// Problem, if set, says why links may have been lost at this offset. Text is then empty.
	Problem string
}

// FragmentLinks yields the links of a piece of a page, in order.
func FragmentLinks(text string, yield func(Link)) {
	p := Parse(text, false)
	if p.UnclosedTag >= 0 {
		p = Parse(text+">", false) // the next tag of the page closes it
	}
	for _, l := range p.Links {
		if l.Role != UnusedBase {
			yield(l.Link)
		}
	}
	if p.UnclosedTag >= 0 {
		yield(Link{Offset: p.UnclosedTag, Problem: UnclosedQuote})
	}
}

// UnclosedQuote is the problem of a fragment that ends inside an attribute's value.
const UnclosedQuote = "a quote in an HTML tag is not closed"

// AttributeLinks yields the links of one attribute. Offsets are into its value, with the quotes.
func AttributeLinks(element, name, quoted string, yield func(Link)) {
	before := "<" + element + " " + name + "="
	FragmentLinks(before+quoted+">", func(l Link) {
		l.Offset = max(l.Offset-len(before), 0)
		yield(l)
	})
}

// maxParts bounds the memory for a page's links, a tag's attributes, the open elements, and the
// references in a value.
const maxParts = 2_000_000

// maxFrameDepth caps the nesting of srcdoc attributes. Each level is decoded again, so deep nesting would
// take quadratic time.
const maxFrameDepth = 8

// A Page is what one pass over an HTML text finds.
type Page struct {
	Links       []PageLink // in order
	UnclosedTag int        // the offset of a tag in which the text ends, or -1
	// Unclosed marks a comment, or an element such as <script>, that is never closed and so takes the rest
	// of the page. It is empty if there is none.
	Unclosed Span

	declarations []string // the labels of encodings in <meta>, in order
}

// A PageLink is a link, and where it stands in a page.
type PageLink struct {
	Link
	Role  Role
	Frame *Frame
}

// A Role is what a link is for.
type Role uint8

// The roles.
const (
	OrdinaryLink     Role = iota
	Identifier            // an itemid or itemtype, which programs compare as text
	InStyleAttribute      // or in a presentation attribute of SVG
	Base
	UnusedBase // a <base> that browsers ignore: a second one, or one in <template> or <noscript>
)

// A Frame is the page itself, or a page in a srcdoc attribute.
type Frame struct {
	Parent  *Frame
	Depth   int // 0 for the page
	hasBase bool
}

// A pageParser reads a page, or the content of a srcdoc or <noscript> in it.
type pageParser struct {
	tokenizer
	open  openElements
	page  *Page
	frame *Frame
	// inPage turns an offset in the parser's text into one in the page.
	inPage     func(int) int
	isXML      bool
	inNoscript bool
	styleSheet textDecoder // the text so far of a <style> that may hold tags
}

// Parse reads a whole page.
func Parse(text string, isXML bool) *Page {
	p := &pageParser{
		page: &Page{UnclosedTag: -1}, frame: &Frame{}, isXML: isXML, inPage: func(offset int) int { return offset },
	}
	p.parse(text)
	return p.page
}

// inner returns a parser for a text that is nested in this parser's text, such as a srcdoc.
func (p *pageParser) inner(content decodedText) *pageParser {
	return &pageParser{
		page: p.page, frame: p.frame, inPage: func(index int) int { return p.inPage(content.offsetOf(index)) },
	}
}

func (p *pageParser) isOutermost() bool { return p.frame.Parent == nil && !p.inNoscript }

func (p *pageParser) parse(text string) {
	p.text, p.open = text, newOpenElements()
	for {
		current := p.open.current()
		isInStyle := current.name.text == "style" && current.namespace != mathNamespace
		kind := p.next(p.isXML || current.namespace != htmlNamespace)
		switch {
		case kind == characters && isInStyle:
			p.styleSheet.add(p.characters, textReferences)
		case kind == cdataSection && isInStyle:
			p.styleSheet.add(p.characters, noReferences)
		case kind == comment:
			p.noteIfUnclosed("a comment")
		case kind == endOfText:
			p.readStyleSheet()
			return
		case kind == startTag, kind == endTag:
			p.readStyleSheet()
			p.readTagToken(kind)
		}
	}
}

func (p *pageParser) readTagToken(kind tokenKind) {
	switch {
	case p.isUnclosed && p.isOutermost():
		p.page.UnclosedTag = p.start
	case p.isUnclosed: // a browser drops it
	case kind == endTag:
		p.open.end(&p.tag)
	default:
		p.readElement(p.open.start(&p.tag))
	}
}

func (p *pageParser) readElement(space namespace) {
	p.readAttributes(space)
	if p.open.isInDoubt && !p.isXML && textElements[p.tag.name] {
		p.readContentAsTags()
		return
	}
	if space != htmlNamespace {
		return
	}
	if p.tag.name == "meta" && p.frame.Parent == nil {
		if label, ok := declaredLabel(&p.tag); ok {
			p.page.declarations = append(p.page.declarations, label)
		}
	}
	switch {
	case p.isXML && p.tag.isSelfClosing:
		p.open.end(&p.tag)
	case !p.isXML || p.tag.name == "script":
		p.readContent()
	}
}

// readContentAsTags reads the content of an element such as <style> or <title> when it is unclear whether it
// is in HTML or SVG. In HTML the content is text, and in SVG it is tags. Reading it as tags loses no link.
func (p *pageParser) readContentAsTags() {
	isStyle := p.tag.name == "style"
	content := p.readRawText(p.tag.name)
	if isStyle {
		p.styleSheet.add(content, noReferences)
		p.readStyleSheet()
	}
	if strings.Contains(content.Text, "<!--") {
		p.open.staysInDoubt = true // in SVG, that comment may run past the end tag
	}
	inner := p.inner(decodedText{start: content.Offset})
	inner.text, inner.open = content.Text, newOpenElements()
	for inner.nextStartTag() {
		inner.readAttributes(htmlNamespace)
	}
}

// readContent reads what an element holds, if that is text and not tags.
func (p *pageParser) readContent() {
	switch p.tag.name {
	case "script":
		p.readScript()
	case "style":
		p.styleSheet.add(p.readRawText("style"), noReferences)
	case "iframe", "noembed", "noframes", "textarea", "title", "xmp":
		p.readRawText(p.tag.name)
	case "plaintext":
		p.readUpTo(len(p.text))
	case "noscript":
		// A <noscript> ends at its end tag, as it does with scripts on. Its content is read as tags, as it
		// is with scripts off.
		if !p.inNoscript {
			content := p.readRawText("noscript")
			inner := p.inner(decodedText{start: content.Offset})
			inner.inNoscript = true
			inner.parse(content.Text)
		}
		return
	}
	if p.isUnclosed {
		p.noteIfUnclosed("<" + p.tag.name + ">")
	}
}

func (p *pageParser) noteIfUnclosed(what string) {
	if p.isUnclosed && p.isOutermost() {
		p.page.Unclosed = Span{what, p.start}
	}
}

func (p *pageParser) readStyleSheet() {
	if p.styleSheet.text.Len() > 0 {
		sheet := p.styleSheet.result()
		p.styleSheet = textDecoder{}
		StyleSheetLinks(sheet.text, func(l Link) { p.add(l, sheet, OrdinaryLink) })
	}
}

func (p *pageParser) readAttributes(space namespace) {
	if len(p.tag.attributes) == maxParts {
		p.add(Link{Offset: p.start, Problem: "a tag has over 2,000,000 attributes"}, decodedText{}, OrdinaryLink)
	}
	seen := make([]string, 0, 8) // of a repeated attribute, the first counts
	for _, a := range p.tag.attributes {
		name := template.AfterTags(a.name)
		if slices.Contains(seen, a.name) || name == "content" && slices.Contains(seen, name) {
			continue
		}
		kind := syntaxOf(name, &p.tag, space)
		// After a template's tag, a repeated attribute may be an alternative.
		if kind != noURL && name == a.name || name == "content" {
			seen = append(seen, name)
		}
		if kind == noURL {
			continue
		}
		value := decodeAttribute(a.value)
		if p.isXML {
			value.text = normalizeXMLSpace(value, a.value)
		}
		p.readValue(value, kind, p.roleOf(name, kind, space))
	}
}

func (p *pageParser) roleOf(attribute string, kind syntax, space namespace) Role {
	switch {
	case attribute == "itemid", attribute == "itemtype":
		return Identifier
	case kind == styles:
		return InStyleAttribute
	case attribute != "href" || p.tag.name != "base" || space != htmlNamespace:
		return OrdinaryLink
	case p.frame.hasBase || p.inNoscript || p.open.isInTemplate():
		return UnusedBase
	}
	return Base
}

func (p *pageParser) readValue(value decodedText, kind syntax, r Role) {
	add := func(l Link) { p.add(l, value, r) }
	switch kind {
	case oneURL:
		add(Link{Text: value.text})
	case urlList:
		listLinks(value.text, add)
	case imageCandidates:
		srcsetLinks(value.text, add)
	case styles:
		StyleSheetLinks(value.text, add)
	case refresh:
		refreshLinks(value.text, add)
	case wholePage:
		if p.frame.Depth == maxFrameDepth {
			add(Link{Problem: fmt.Sprintf("srcdoc is nested more than %d deep", maxFrameDepth)})
			return
		}
		inner := p.inner(value)
		inner.frame = &Frame{Parent: p.frame, Depth: p.frame.Depth + 1}
		inner.parse(value.text)
	case noURL:
	}
}

// add records a link. The link's offset is an index into the decoded text within.
func (p *pageParser) add(l Link, within decodedText, r Role) {
	l.Offset = p.inPage(within.offsetOf(l.Offset))
	if r == Base {
		p.frame.hasBase = true
	}
	if len(p.page.Links) == maxParts {
		l, r = Link{
			Offset: l.Offset, Problem: "the page has over 2,000,000 links, and the rest are not read",
		}, OrdinaryLink
	}
	if len(p.page.Links) <= maxParts {
		p.page.Links = append(p.page.Links, PageLink{l, r, p.frame})
	}
}
