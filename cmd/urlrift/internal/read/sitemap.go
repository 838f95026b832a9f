package read

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

func readSitemap(s *source) error {
	capped := &cappedReader{Reader: s.text, limit: maxValue}
	d := xml.NewDecoder(capped)
	// The text is UTF-8 by now, whatever the declaration says it was.
	d.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	depth, hasLoc := 0, false
	for {
		capped.next()
		token, err := d.Token()
		line, _ := d.InputPos()
		switch element := token.(type) {
		case xml.CharData:
			if depth == 0 && len(bytes.TrimSpace(element)) > 0 {
				err = errors.New("not a sitemap: it has text outside any element (see --from)")
			}
		case xml.EndElement:
			if name := element.Name.Local; !hasLoc && (name == "url" || name == "sitemap") {
				s.add(Entry{Place: s.line(line), Problem: "a <" + name + "> has no <loc>"})
			}
			depth, hasLoc = depth-1, false
		case xml.StartElement:
			// An extension's own loc, such as image:loc, lies deeper.
			switch name := element.Name.Local; {
			case depth == 0 && name != "urlset" && name != "sitemapindex":
				err = fmt.Errorf("not a sitemap: the root is <%.40s>, not <urlset> or <sitemapindex>", name)
			case depth < 2 && name != "loc":
				depth++
			case name != "loc":
				err = d.Skip()
			default:
				var loc string
				err = d.DecodeElement(&loc, &element)
				if err == nil {
					hasLoc = true
					s.add(Entry{Input: withoutIndentation(loc), Base: s.Base, Place: s.line(line)})
				}
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			line, _ = d.InputPos()
			return placedError{s.line(line), explainXML(err)}
		}
	}
}

// withoutIndentation trims a loc that stands on a line of its own. Other
// whitespace is evidence.
func withoutIndentation(loc string) string {
	trimmed := strings.Trim(loc, " \t\r\n")
	if strings.Count(trimmed, "\n") < strings.Count(loc, "\n") {
		return trimmed
	}
	return loc
}

func explainXML(err error) error {
	switch syntax, ok := errors.AsType[*xml.SyntaxError](err); {
	case !ok:
		return err
	case syntax.Msg == "invalid UTF-8":
		return errors.New(notUTF8)
	case strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return io.ErrUnexpectedEOF
	case strings.HasPrefix(syntax.Msg, "invalid character entity"): // it would quote a query
		return errors.New("not well-formed XML: an & that is not written &amp;")
	default:
		return fmt.Errorf("not well-formed XML: %.100s", syntax.Msg)
	}
}
