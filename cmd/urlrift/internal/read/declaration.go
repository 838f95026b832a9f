package read

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
	"github.com/urlrift/urlrift/compare/redact"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/urlrift/urlrift/whatwg"
)

// xmlDeclaration is the HTML Standard's "get an XML encoding".
var xmlDeclaration = regexp.MustCompile(`^<\?xml[^>]*?encoding\s*=\s*["']([^"'>]*)["']`)

// mayDeclareEncoding reports whether neither --encoding nor a byte order mark has
// settled the encoding. It must be asked before the text is read.
func (s *source) mayDeclareEncoding() bool {
	start, _ := s.raw.Peek(len("\ufeff")) // an error comes again with the next read
	return s.Encoding == "" && s.encoding == whatwg.UTF8 && !bytes.Equal(start, []byte("\ufeff"))
}

// obeyDeclaration decodes the document again in the first declared encoding that is known. So far the text
// was taken for UTF-8. It reports whether the text has changed.
func (d *document) obeyDeclaration(labels []html.Span) (hasChanged bool) {
	for _, label := range labels {
		encoding, err := whatwg.LookUpEncoding(label.Text)
		switch {
		case err != nil:
			d.yield(&Entry{
				Place: d.placeAt(label.Offset), Kind: Note,
				Why: fmt.Sprintf("the unknown encoding %.40q is ignored, as browsers do",
					redact.Secrets.Text(label.Text)),
			})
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

// refuseUnreadable yields a failure for a document in an encoding that browsers refuse to decode. Otherwise
// it would pass as a document without links.
func (d *document) refuseUnreadable() (isRefused bool) {
	if d.encoding != "replacement" {
		return false
	}
	place := d.place
	place.Line, place.Column = 0, 0
	d.yield(&Entry{
		Place: place, Kind: Failed,
		Why: "browsers refuse to decode its encoding; convert it to UTF-8, and read it with --encoding utf-8",
	})
	return true
}
