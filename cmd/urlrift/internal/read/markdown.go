package read

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/markdown"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
)

// readMarkdown gives its inputs no encoding: the rendered page is UTF-8, whatever the
// file's encoding is.
func readMarkdown(s *source) error {
	isMDX := extension(s.Path) == ".mdx"
	return s.readDocument(markdownGrowth, func(d *document) {
		links, err := markdown.Links(d.text, isMDX)
		if err != nil {
			d.yield(&Entry{Place: s.line(0), Failure: err.Error()})
		}
		for _, l := range links {
			d.yieldMarkdownLink(l)
		}
	})
}

func (d *document) yieldMarkdownLink(l markdown.Link) {
	e := Entry{Place: d.placeAt(l.Offset), Input: l.Text, Base: d.address, Problem: l.Problem}
	switch {
	case l.IsWikiLink:
		e = Entry{Place: e.Place, Skipped: "wiki link"}
	case l.Unescaped != l.Text && d.goesElsewhereUnescaped(l):
		e.Input, e.Noted = l.Unescaped, compare.NoteRenderersDiffer
	case l.IsNotCommonMark:
		return
	}
	d.yield(&e)
}

// goesElsewhereUnescaped reports whether a link is a finding of the severity path or
// destination only, or more gravely, where a renderer leaves it as it is written.
func (d *document) goesElsewhereUnescaped(l markdown.Link) bool {
	severityOf := func(text string) (gravest compare.Severity) {
		for _, filled := range template.Fill(text) {
			gravest = max(gravest, compare.Compare(filled.Text, d.address).Severity)
		}
		return gravest
	}
	unescaped := severityOf(l.Unescaped)
	return unescaped >= compare.SeverityPath && unescaped > severityOf(l.Text) && !compare.IsInlineContent(l.Unescaped)
}
