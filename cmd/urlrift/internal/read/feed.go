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

var (
	// The elements whose text is a URL, besides ids.
	feedURLElements = []string{"link", "comments", "docs", "url", "icon", "logo", "uri"}
	// The attribute that is a URL, by element.
	feedURLAttributes = map[string]string{"link": "href", "enclosure": "url", "source": "url", "content": "src", "generator": "uri"}
)

// isOwn tells the feed's elements from those of an extension, such as slash:comments,
// and from markup in a title or a description.
func (f feed) isOwn(e *xmlElement) bool {
	isMarkup := e.parent != nil && slices.Contains([]string{"title", "description", "summary", "content"}, e.parent.Name.Local)
	return !isMarkup && slices.Contains([]string{f.namespace, "", atomNamespace, rss1Namespace}, e.Name.Space)
}

func (f feed) open(e *xmlElement) *xmlText {
	switch name := e.Name.Local; {
	case !f.isOwn(e):
		return nil
	case name == "id", name == "guid" && isPermalink(e):
		return &xmlText{isID: true}
	case slices.Contains(feedURLElements, name):
		return &xmlText{}
	}
	return nil
}

// isPermalink reports whether a guid is a URL, as it is unless it says otherwise.
func isPermalink(guid *xmlElement) bool {
	return !slices.ContainsFunc(guid.Attr, func(a xml.Attr) bool {
		return strings.EqualFold(a.Name.Local, "isPermaLink") && strings.EqualFold(strings.TrimSpace(a.Value), "false")
	})
}

func (f feed) isURL(e *xmlElement, attribute xml.Name) bool {
	return attribute == xmlBase || f.isOwn(e) && attribute == xml.Name{Local: feedURLAttributes[e.Name.Local]}
}

// close leaves out an element without text, such as Atom's link.
func (f feed) close(_ *xmlElement, url *Entry, _ Place) {
	if url != nil && url.Input != "" {
		f.add(*url)
	}
}
