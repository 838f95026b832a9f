package read

import (
	"strings"

	"golang.org/x/net/html"
)

// A link is a URL that was found in a text.
type link struct {
	text   string // as a browser hands it to the URL parser
	offset int    // at which it is written
	// problem, if set, says why links may have been lost here. There is then no text.
	problem string
}

// htmlLinks yields the links of a piece of HTML, in order.
func htmlLinks(text string, yield func(link)) {
	z := html.NewTokenizer(strings.NewReader(text))
	for offset := 0; z.Next() != html.ErrorToken; {
		raw := string(z.Raw())
		for _, attribute := range z.Token().Attr {
			if attribute.Key == "href" || attribute.Key == "src" || attribute.Key == "action" {
				yield(link{text: attribute.Val, offset: offset + max(strings.Index(raw, attribute.Val), 0)})
			}
		}
		offset += len(raw)
	}
}
