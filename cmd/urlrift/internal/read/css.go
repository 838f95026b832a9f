package read

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

func readCSS(s *source) error {
	return s.readDocument(pageGrowth, func(d *document) {
		html.StyleSheetLinks(template.Hide(d.text), func(l html.Link) {
			e := entryOf(l, d.placeAt(l.Offset), d.address)
			e.Encoding = d.encoding
			d.yield(&e)
		})
	})
}
