package read

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/markdown"
	"github.com/urlrift/urlrift/compare"
)

// readMarkdown reads a Markdown or MDX file. Its inputs have no encoding, since the rendered page is UTF-8
// whatever the file's encoding is.
func readMarkdown(s *source) error {
	isMDX := extension(s.Path) == ".mdx"
	return s.readDocument(markdownGrowth, func(d *document) {
		links, err := markdown.Links(d.text, isMDX)
		if err != nil {
			d.yield(&Entry{Place: s.line(0), Kind: Failed, Why: err.Error()})
		}
		for _, l := range links {
			d.yieldMarkdownLink(l)
		}
	})
}

func (d *document) yieldMarkdownLink(l markdown.Link) {
	e := entryOf(l.Link, d.placeAt(l.Offset), d.address)
	switch unescaped := d.unescapedThatGoesElsewhere(l); {
	case l.IsWikiLink:
		e = Entry{Place: e.Place, Kind: Skipped, Why: "wiki link"}
	case unescaped != "":
		e.Input, e.Why = unescaped, string(compare.NoteRenderersDiffer)
	case l.IsNotCommonMark:
		return
	}
	e.IsInMarkdown = true
	d.yield(&e)
}

// unescapedThatGoesElsewhere returns the link as Python-Markdown or kramdown writes it into the page, which
// is without escaping. It does so only if that text has the severity path or destination, and is graver than
// what CommonMark's renderers write. Otherwise it returns "".
func (d *document) unescapedThatGoesElsewhere(l markdown.Link) string {
	if l.ByPython == "" || l.ByPython == l.Text || compare.IsInlineContent(l.ByPython) ||
		compare.HasPlaceholder(l.ByPython) {
		return ""
	}
	severityOf := func(text string) compare.Severity { return compare.Compare(text, d.address).Severity }
	switch byPython := severityOf(l.ByPython); {
	case byPython < compare.SeverityPath || byPython <= severityOf(l.Text):
		return ""
	case severityOf(l.ByKramdown) > byPython:
		return l.ByKramdown
	}
	return l.ByPython
}
