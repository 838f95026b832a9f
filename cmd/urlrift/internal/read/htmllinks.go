package read

import (
	"fmt"
	"slices"
)

// A link is a URL that was found in a text.
type link struct {
	text   string // as a browser hands it to the URL parser
	offset int    // at which it is written
	// problem, if set, says why links may have been lost here. There is then no text.
	problem string
}

// htmlLinks yields the links of a piece of a page, in order.
func htmlLinks(text string, yield func(link)) {
	p := parsePage(text, false)
	if p.unclosedTag >= 0 {
		p = parsePage(text+">", false) // the next tag of the page closes it
	}
	for _, l := range p.links {
		if l.role != unusedBase {
			yield(l.link)
		}
	}
	if p.unclosedTag >= 0 {
		yield(link{offset: p.unclosedTag, problem: "a quote in an HTML tag is not closed"})
	}
}

// maxFrameDepth keeps the time linear, since each srcdoc in another is decoded again.
const maxFrameDepth = 8

// A page is what one pass over an HTML text finds.
type page struct {
	links        []pageLink // in order
	declarations []span     // the labels of encodings in <meta>, in order
	unclosedTag  int        // the offset of a tag in which the text ends, or -1
	// unclosed is the start of a comment or of an element without tags, such as
	// "<script>", that takes all the rest of the text. It is empty if there is none.
	unclosed span
}

type pageLink struct {
	link
	role  role
	frame *frame
}

type role uint8

const (
	ordinaryLink     role = iota
	identifier            // it is compared as text
	inStyleAttribute      // or in a presentation attribute of SVG
	base
	unusedBase // not the first of its frame, or in a template or <noscript>
)

// A frame is the page itself, or a page in a srcdoc attribute.
type frame struct {
	parent *frame
	depth  int
	base   *link // the first <base href>
}

// A pageParser reads a page, or the content of a srcdoc or <noscript> in it.
type pageParser struct {
	tokenizer
	open  openElements
	page  *page
	frame *frame
	// inPage turns an offset in the parser's text into one in the page.
	inPage     func(int) int
	isXML      bool
	inNoscript bool
	// Which elements are open matters only around SVG, MathML and templates. So a page
	// is first read without keeping track, and read again if it has one of those.
	ignoresNesting, needsNesting bool
	styleSheet                   textDecoder // the text so far of a <style> that may hold tags
}

func parsePage(text string, isXML bool) *page {
	parse := func(ignoresNesting bool) *pageParser {
		p := &pageParser{page: &page{unclosedTag: -1}, frame: &frame{}, isXML: isXML, inPage: func(offset int) int { return offset }}
		p.ignoresNesting = ignoresNesting
		p.parse(text)
		return p
	}
	p := parse(!isXML)
	if p.needsNesting {
		p = parse(false)
	}
	return p.page
}

// inner gives a parser for a text in this one's.
func (p *pageParser) inner(content decodedText) *pageParser {
	return &pageParser{page: p.page, frame: p.frame, inPage: func(index int) int { return p.inPage(content.offsetOf(index)) }}
}

func (p *pageParser) isOutermost() bool { return p.frame.parent == nil && !p.inNoscript }

func (p *pageParser) parse(text string) {
	p.text, p.open = text, newOpenElements()
	for !p.needsNesting {
		current := p.open.current()
		kind := p.next(p.isXML || current.namespace != htmlNamespace)
		isInStyle := current.name.text == "style" && current.namespace != mathNamespace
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
		p.page.unclosedTag = p.start
	case p.isUnclosed: // a browser drops it
	case kind == endTag && p.ignoresNesting:
	case kind == endTag:
		p.open.end(&p.tag)
	case !p.ignoresNesting:
		p.readElement(p.open.start(&p.tag))
	case p.tag.name == "svg", p.tag.name == "math", p.tag.name == "template":
		p.needsNesting = true
	default:
		p.readElement(htmlNamespace)
	}
}

func (p *pageParser) readElement(space namespace) {
	p.readAttributes(space)
	if space != htmlNamespace {
		return
	}
	if p.tag.name == "meta" && p.frame.parent == nil {
		if label, ok := declaredLabel(&p.tag); ok {
			p.page.declarations = append(p.page.declarations, span{label, p.inPage(p.start)})
		}
	}
	switch {
	case p.isXML && p.tag.isSelfClosing:
		p.open.end(&p.tag)
	case !p.isXML || p.tag.name == "script":
		p.readContent()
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
		// It ends where it does with scripts on, and holds what it does with scripts off.
		if !p.inNoscript {
			content := p.readRawText("noscript")
			inner := p.inner(decodedText{start: content.offset})
			inner.inNoscript = true
			inner.parse(content.text)
		}
		return
	}
	if p.isUnclosed {
		p.noteIfUnclosed("<" + p.tag.name + ">")
	}
}

func (p *pageParser) noteIfUnclosed(what string) {
	if p.isUnclosed && p.isOutermost() {
		p.page.unclosed = span{what, p.start}
	}
}

func (p *pageParser) readStyleSheet() {
	if p.styleSheet.text.Len() > 0 {
		sheet := p.styleSheet.result()
		p.styleSheet = textDecoder{}
		cssLinks(sheet.text, func(l link) { p.add(l, sheet, ordinaryLink) })
	}
}

func (p *pageParser) readAttributes(space namespace) {
	seen := make([]string, 0, 8) // of a repeated attribute, the first counts
	for _, a := range p.tag.attributes {
		kind := syntaxOf(a.name, &p.tag, space)
		if kind == noURL || slices.Contains(seen, a.name) {
			continue
		}
		seen = append(seen, a.name)
		value := decodeAttribute(a.value)
		if p.isXML {
			value.text = normalizeXMLSpace(value, a.value)
		}
		p.readValue(value, kind, p.roleOf(a.name, kind, space))
	}
}

func (p *pageParser) roleOf(attribute string, kind syntax, space namespace) role {
	switch {
	case attribute == "itemid", attribute == "itemtype":
		return identifier
	case kind == styles:
		return inStyleAttribute
	case attribute != "href" || p.tag.name != "base" || space != htmlNamespace:
		return ordinaryLink
	case p.frame.base != nil || p.inNoscript || p.open.depth("template") > 0:
		return unusedBase
	}
	return base
}

func (p *pageParser) readValue(value decodedText, kind syntax, r role) {
	add := func(l link) { p.add(l, value, r) }
	switch kind {
	case oneURL:
		add(link{text: value.text})
	case urlList:
		listLinks(value.text, add)
	case imageCandidates:
		srcsetLinks(value.text, add)
	case styles:
		cssLinks(value.text, add)
	case refresh:
		if p.tag.has("http-equiv", "refresh") {
			refreshLinks(value.text, add)
		}
	case wholePage:
		if p.frame.depth == maxFrameDepth {
			add(link{problem: fmt.Sprintf("srcdoc is nested more than %d deep", maxFrameDepth)})
			return
		}
		inner := p.inner(value)
		inner.frame = &frame{parent: p.frame, depth: p.frame.depth + 1}
		inner.parse(value.text)
	case noURL:
	}
}

// add takes a link whose offset is an index into a decoded text.
func (p *pageParser) add(l link, within decodedText, r role) {
	l.offset = p.inPage(within.offsetOf(l.offset))
	if r == base {
		p.frame.base = new(l)
	}
	p.page.links = append(p.page.links, pageLink{l, r, p.frame})
}
