package read

import (
	"encoding/xml"
	"slices"
	"strings"
)

// A feed is RSS, or Atom (RFC 4287). Each may have elements of the other.
type feed struct {
	*source
	namespace string // the root's
}

const (
	atomNamespace = "http://www.w3.org/2005/Atom"
	rss1Namespace = "http://purl.org/rss/1.0/"
)

func isFeed(root *xmlElement) bool {
	switch root.Name.Local {
	case "rss":
		return true
	case "feed":
		return root.Name.Space == "" || strings.Contains(strings.ToLower(root.Name.Space), "/atom")
	case "RDF":
		return slices.ContainsFunc(root.Attr, func(a xml.Attr) bool { return a.Value == rss1Namespace })
	}
	return false
}

// feedURLElements are the elements whose text is a URL. The elements for ids are handled apart.
var feedURLElements = []string{"link", "comments", "docs", "url", "icon", "logo", "uri"}

// isOwn tells the feed's elements from those of an extension, such as slash:comments,
// and from markup in a title or a description.
func (f feed) isOwn(e *xmlElement) bool {
	isMarkup := e.parent != nil &&
		slices.Contains([]string{"title", "description", "summary", "content"}, e.parent.Name.Local)
	return !isMarkup && slices.Contains([]string{f.namespace, "", atomNamespace, rss1Namespace}, e.Name.Space)
}

func (f feed) open(e *xmlElement) *xmlText {
	switch name := e.Name.Local; {
	case holdsHTML(e):
		return &xmlText{kind: htmlText}
	case !f.isOwn(e):
		return nil
	case name == "id", name == "guid" && isPermalink(e):
		return &xmlText{kind: ownID}
	case slices.Contains(feedURLElements, name):
		return &xmlText{}
	}
	return nil
}

// holdsHTML reports whether an element's text is escaped HTML. Atom and Media RSS say so
// with a type, and RSS takes it for granted.
func holdsHTML(e *xmlElement) bool {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name == xml.Name{Local: "type"} }); i >= 0 {
		isText := slices.Contains([]string{"content", "summary", "title", "subtitle", "rights", "description", "text"},
			e.Name.Local)
		return isText && (e.Attr[i].Value == "html" || e.Attr[i].Value == "text/html")
	}
	return e.Name.Space != atomNamespace && slices.Contains([]string{"description", "encoded", "summary"}, e.Name.Local)
}

// isPermalink reports whether a guid is a URL, as it is unless it says otherwise.
func isPermalink(guid *xmlElement) bool {
	return !slices.ContainsFunc(guid.Attr, func(a xml.Attr) bool {
		return strings.EqualFold(a.Name.Local, "isPermaLink") && strings.EqualFold(strings.TrimSpace(a.Value), "false")
	})
}

// close adds the element's URL, unless the element has no text, as Atom's <link href="…"/> has none.
func (f feed) close(_ *xmlElement, url *Entry, _ Place) {
	if url != nil && url.Input != "" {
		f.add(*url)
	}
}
