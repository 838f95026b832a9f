package read

import (
	"strings"
)

// A sitemap is a list of pages, or an index of such lists (sitemaps.org).
type sitemap struct {
	*source
	namespace string // the root's
}

func isSitemap(root *xmlElement) bool {
	return root.Name.Local == "urlset" || root.Name.Local == "sitemapindex"
}

// isOwn tells the sitemap's elements from those of an extension, such as image:loc.
func (m sitemap) isOwn(e *xmlElement) bool {
	space := e.Name.Space
	return space == m.namespace || space == "" || strings.Contains(space, "sitemaps.org/")
}

func (m sitemap) open(e *xmlElement) *xmlText {
	// A <loc> in its usual place is read even if its namespace is wrong.
	if e.Name.Local == "loc" && (m.isOwn(e) || e.depth <= 2 || isSitemapEntry(e.parent)) {
		return &xmlText{}
	}
	return nil
}

func isSitemapEntry(e *xmlElement) bool { return e.Name.Local == "url" || e.Name.Local == "sitemap" }

func (m sitemap) close(e *xmlElement, loc *Entry, endTag Place) {
	switch {
	case loc != nil:
		m.add(*loc)
	case isSitemapEntry(e) && !e.hasURLInChild && (m.isOwn(e) || e.depth == 1):
		m.add(Entry{Place: endTag, Kind: Unreadable, Why: "a <" + e.Name.Local + "> has no <loc>"})
	}
}
