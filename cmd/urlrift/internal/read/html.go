package read

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/net/html"

	"github.com/urlrift/urlrift/compare"
)

// A <base> also counts for the links before it, so this many are held back in
// case one comes.
const undecidedLinks = 10_000

type page struct {
	*source
	base      *compare.Base
	hasBase   bool // a <base href> was seen; later ones do not count
	held      []Entry
	heldBytes int
	released  bool
}

func readHTML(s *source) error {
	p := &page{source: s, base: s.address()}
	defer p.release()
	z := html.NewTokenizer(s.text)
	z.SetMaxBuf(maxValue)
	for line := 1; ; {
		kind := z.Next()
		switch err := z.Err(); {
		case errors.Is(err, html.ErrBufferExceeded):
			return placedError{s.line(line), tooLong(maxValue)}
		case kind != html.ErrorToken:
		case errors.Is(err, io.EOF) && len(z.Raw()) == 0:
			return nil
		default: // EOF here is inside a tag
			return placedError{s.line(line), err}
		}
		lines := bytes.Count(z.Raw(), []byte("\n")) // reading the tag overwrites it
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			p.readTag(z, s.line(line))
		}
		if kind == html.SelfClosingTagToken {
			z.NextIsNotRawText() // <script/> and <style/> end there in SVG and XHTML
		}
		line += lines
	}
}

func (p *page) readTag(z *html.Tokenizer, place Place) {
	name, more := z.TagName()
	if string(name) == "noscript" {
		z.NextIsNotRawText()
	}
	isBase := string(name) == "base"
	var seen []string // of a repeated attribute, the first counts
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		attribute := string(key)
		if attribute != "href" && attribute != "src" && attribute != "action" || slices.Contains(seen, attribute) {
			continue
		}
		seen = append(seen, attribute)
		if !isBase {
			p.held, p.heldBytes = append(p.held, Entry{Input: string(value), Place: place}), p.heldBytes+len(value)
		} else if attribute == "href" && !p.hasBase {
			p.setBase(string(value), place)
		}
		if p.hasBase || p.released || len(p.held) == undecidedLinks || p.heldBytes > maxValue {
			p.release()
		}
	}
}

func (p *page) release() {
	for _, e := range p.held {
		e.Base = p.base
		p.add(e)
	}
	p.held, p.released = p.held[:0], true
}

// setBase resolves href as a browser does, and then takes its portable spelling.
func (p *page) setBase(href string, place Place) {
	p.hasBase = true
	if p.released {
		p.add(Entry{Place: place, Note: "<base> comes late, and counts only for the links after it"})
	}
	written := compare.Compare(href, p.base)
	if scheme, ok := written.WHATWG.Scheme(); !ok || scheme == "data" || scheme == "javascript" {
		p.add(Entry{Place: place, Note: "<base> is ignored, here and wherever it gives no usable URL; a relative one needs --base"})
		return
	}
	address := written.WHATWG.String()
	if portable, ok := compare.Compare(address, nil).Portable(); ok {
		address = portable.Text
	}
	if written.Outcome != compare.Agree {
		p.add(Entry{Place: place, Note: "the frames read <base> differently; its portable spelling is used, here and on any other such page"})
	}
	p.base = compare.NewBase(address)
}
