package read

import (
	"regexp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
)

// charsetRule has no other spelling (CSS Syntax, section 3.2).
var charsetRule = regexp.MustCompile(`^@charset "([^"]*)";`)

func readCSS(s *source) error {
	mayDeclare := s.mayDeclareEncoding()
	return s.readDocument(pageGrowth, func(d *document) {
		if rule := charsetRule.FindStringSubmatch(d.text); rule != nil && mayDeclare {
			d.obeyDeclaration([]html.Span{{Text: rule[1]}})
		}
		if d.refuseUnreadable() {
			return
		}
		html.StyleSheetLinks(d.text, func(l html.Link) {
			e := entryOf(l, d.placeAt(l.Offset), d.address)
			e.Encoding = d.encoding
			d.yield(&e)
		})
	})
}
