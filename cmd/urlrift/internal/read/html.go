package read

import (
	"io"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

func readHTML(s *source) error {
	mayDeclare, isXML := s.mayDeclareEncoding(), extension(s.Path) == ".xhtml"
	return s.readDocument(pageGrowth, func(d *document) {
		// As a browser does, start over if the page turns out to be in another encoding.
		p := html.Parse(d.text, isXML)
		if mayDeclare && d.obeyDeclaration(declaredLabels(d.text, p, isXML)) {
			p = html.Parse(d.text, isXML)
		}
		if !d.refuseUnreadable() {
			d.yieldPage(p)
		}
	})
}

func (d *document) yieldPage(p *html.Page) {
	bases := frameBases{nil: d.address}
	var e Entry
	for _, l := range p.Links {
		e = Entry{Place: d.placeAt(l.Offset), Input: l.Text, Problem: l.Problem, Encoding: d.encodingOf(l.Frame), IsID: l.Role == html.Identifier}
		switch l.Role {
		case html.UnusedBase:
			e = Entry{Place: e.Place, Skipped: "unused <base> tag"}
		case html.Base:
			e.Base = bases.of(l.Frame.Parent, d)
			if _, note := resolveBase(e.Input, e.Base, e.Encoding); note != "" {
				d.yield(&Entry{Place: e.Place, Note: note})
			}
		case html.InStyleAttribute:
			// CSS Values asks for UTF-8 in every URL, but only here does Chromium obey.
			e.Base, e.Encoding = bases.of(l.Frame, d), whatwg.UTF8
		case html.OrdinaryLink, html.Identifier:
			e.Base = bases.of(l.Frame, d)
		}
		d.yield(&e)
	}
	if p.Unclosed.Text != "" {
		d.yield(&Entry{Place: d.placeAt(p.Unclosed.Offset), Note: p.Unclosed.Text + " is never closed, so the rest of the page holds no links"})
	}
	if p.UnclosedTag >= 0 {
		d.yield(&Entry{Place: d.placeAt(p.UnclosedTag), Failure: explainEOF(io.ErrUnexpectedEOF).Error()})
	}
}

func (d *document) encodingOf(f *html.Frame) whatwg.Encoding {
	if f.Parent != nil {
		return whatwg.UTF8 // a srcdoc is text, and has no encoding of its own
	}
	return d.encoding
}

// frameBases holds each frame's base once it is known. That of nil is the page's address.
type frameBases map[*html.Frame]*compare.Base

func (b frameBases) of(f *html.Frame, d *document) *compare.Base {
	known, ok := b[f]
	if !ok {
		known = b.of(f.Parent, d)
		if f.Base != nil {
			known, _ = resolveBase(f.Base.Text, known, d.encodingOf(f))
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

// declaredLabels lists a page's labels by precedence. In XML a <meta> has no say.
func declaredLabels(text string, p *html.Page, isXML bool) []html.Span {
	var inXML []html.Span
	if match := xmlDeclaration.FindStringSubmatch(text); match != nil {
		inXML = []html.Span{{Text: match[1]}}
	}
	if isXML {
		return inXML
	}
	return append(p.Declarations, inXML...)
}
