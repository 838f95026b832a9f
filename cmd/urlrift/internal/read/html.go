package read

import (
	"io"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

func readHTML(s *source) error {
	mayDeclare, isXML := s.mayDeclareEncoding(), extension(s.Path) == ".xhtml"
	return s.readDocument(pageGrowth, func(d *document) {
		// As a browser does, start over if the page turns out to be in another encoding.
		p := parsePage(d.text, isXML)
		if mayDeclare && d.obeyDeclaration(declaredLabels(d.text, p, isXML)) {
			p = parsePage(d.text, isXML)
		}
		if !d.refuseUnreadable() {
			d.yieldPage(p)
		}
	})
}

func (d *document) yieldPage(p *page) {
	bases := frameBases{nil: d.address}
	var e Entry
	for _, l := range p.links {
		e = Entry{Place: d.placeAt(l.offset), Input: l.text, Problem: l.problem, Encoding: d.encodingOf(l.frame), IsID: l.role == identifier}
		switch l.role {
		case unusedBase:
			e = Entry{Place: e.Place, Skipped: "unused <base> tag"}
		case base:
			e.Base = bases.of(l.frame.parent, d)
			if _, note := resolveBase(e.Input, e.Base, e.Encoding); note != "" {
				d.yield(&Entry{Place: e.Place, Note: note})
			}
		case inStyleAttribute:
			// CSS Values asks for UTF-8 in every URL, but only here does Chromium obey.
			e.Base, e.Encoding = bases.of(l.frame, d), whatwg.UTF8
		case ordinaryLink, identifier:
			e.Base = bases.of(l.frame, d)
		}
		d.yield(&e)
	}
	if p.unclosed.text != "" {
		d.yield(&Entry{Place: d.placeAt(p.unclosed.offset), Note: p.unclosed.text + " is never closed, so the rest of the page holds no links"})
	}
	if p.unclosedTag >= 0 {
		d.yield(&Entry{Place: d.placeAt(p.unclosedTag), Failure: explainEOF(io.ErrUnexpectedEOF).Error()})
	}
}

func (d *document) encodingOf(f *frame) whatwg.Encoding {
	if f.parent != nil {
		return whatwg.UTF8 // a srcdoc is text, and has no encoding of its own
	}
	return d.encoding
}

// frameBases holds each frame's base once it is known. That of nil is the page's address.
type frameBases map[*frame]*compare.Base

func (b frameBases) of(f *frame, d *document) *compare.Base {
	known, ok := b[f]
	if !ok {
		known = b.of(f.parent, d)
		if f.base != nil {
			known, _ = resolveBase(f.base.text, known, d.encodingOf(f))
		}
		b[f] = known
	}
	return known
}

// resolveBase resolves href as a browser does, and then takes its portable spelling,
// so that a fault of the <base> is one finding, and not one for each link.
func resolveBase(href string, fallback *compare.Base, encoding whatwg.Encoding) (resolved *compare.Base, note string) {
	written := compare.CompareEncoded(href, fallback, encoding)
	if scheme, ok := written.WHATWG.Scheme(); !ok || scheme == "data" || scheme == "javascript" {
		return fallback, "<base> is ignored, here and wherever it gives no usable URL; a relative one needs --base"
	}
	address := written.WHATWG.String()
	if portable, ok := compare.Compare(address, nil).Portable(); ok {
		address = portable.Text
	}
	if written.Outcome != compare.Agree {
		note = "the frames read <base> differently; its portable spelling is used, here and on any other such page"
	}
	return compare.NewBase(address), note
}
