package read

import "github.com/urlrift/urlrift/cmd/urlrift/internal/read/markdown"

func readMarkdown(s *source) error { return s.readDocument(markdownGrowth, findMarkdownLinks) }

// findMarkdownLinks gives its inputs no encoding: the rendered page is UTF-8,
// whatever the file's encoding is.
func findMarkdownLinks(d *document) {
	for _, found := range markdown.Links(d.text) {
		entry := Entry{Place: d.placeAt(found.Offset)}
		switch {
		case found.Problem != "":
			entry.Problem = found.Problem
		case markdown.IsPlaceholder(found, d.text):
			entry.Skipped = "template placeholder"
		default:
			entry.Input, entry.Base = found.Text, d.address
		}
		d.yield(&entry)
	}
}
