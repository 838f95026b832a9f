package read

import (
	"io"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

func readHTML(s *source) error {
	return s.readDocument(pageGrowth, func(d *document) { d.yieldPage(html.Parse(template.Hide(d.text), s.isXML())) })
}

func (d *document) yieldPage(p *html.Page) {
	bases := frameBases{nil: d.address}
	baseNotes, failure := bases.resolve(p, d)
	if failure != nil {
		d.yield(failure)
		return
	}
	var e Entry
	for _, l := range p.Links {
		e = entryOf(l.Link, d.placeAt(l.Offset), nil)
		e.Encoding = d.encodingOf(l.Frame)
		if l.Role == html.Identifier {
			e.Why = string(compare.NoteIdentifier)
		}
		switch l.Role {
		case html.UnusedBase:
			e = Entry{Place: e.Place, Kind: Skipped, Why: "unused <base> tag"}
		case html.Base:
			e.Base = bases.of(l.Frame.Parent)
			if note := baseNotes[l.Frame]; note != "" {
				d.yield(&Entry{Place: e.Place, Kind: Note, Why: note})
			}
		case html.InStyleAttribute:
			// CSS Values asks for UTF-8 in every URL, but only here does Chromium obey.
			e.Base, e.Encoding = bases.of(l.Frame), whatwg.UTF8
		case html.OrdinaryLink, html.Identifier:
			e.Base = bases.of(l.Frame)
		}
		d.yield(&e)
	}
	if p.Unclosed.Text != "" {
		d.yield(&Entry{
			Place: d.placeAt(p.Unclosed.Offset), Kind: Note,
			Why: p.Unclosed.Text + " is never closed, so the rest of the page holds no links",
		})
	}
	if p.UnclosedTag >= 0 {
		d.yield(&Entry{Place: d.placeAt(p.UnclosedTag), Kind: Failed, Why: explainEOF(io.ErrUnexpectedEOF).Error()})
	}
}

func (d *document) encodingOf(f *html.Frame) whatwg.Encoding {
	if f.Parent != nil {
		return whatwg.UTF8 // a srcdoc is text, and has no encoding of its own
	}
	return d.encoding
}

// frameBases holds the base of each frame that has its own. The key nil has the page's address.
type frameBases map[*html.Frame]*compare.Base

// resolve finds the base of each frame that has one, and what is to be said of it.
func (b frameBases) resolve(p *html.Page, d *document) (notes map[*html.Frame]string, failure *Entry) {
	var bases []html.PageLink
	for _, l := range p.Links {
		if l.Role == html.Base {
			bases = append(bases, l)
		}
	}
	// A page's <base> governs its srcdoc frames, even from below them.
	slices.SortStableFunc(bases, func(a, b html.PageLink) int { return a.Frame.Depth - b.Frame.Depth })
	notes = map[*html.Frame]string{}
	for _, l := range bases {
		var err error
		b[l.Frame], notes[l.Frame], err = resolveBase(template.Reveal(l.Text),
			b.of(l.Frame.Parent), d.encodingOf(l.Frame))
		if err != nil {
			return nil, &Entry{Place: d.placeAt(l.Offset), Kind: Failed, Why: err.Error()}
		}
	}
	return notes, nil
}

func (b frameBases) of(f *html.Frame) *compare.Base {
	for b[f] == nil {
		f = f.Parent
	}
	return b[f]
}
