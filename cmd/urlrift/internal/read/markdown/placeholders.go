package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

// withPlainTags overwrites a template's tag inside a URL with letters, so that [a]({{ site.url }}/b) is
// parsed as one link. A tag in running text is kept, since it may hold links. Only its closer is blanked, if
// that directly follows a bare URL.
func withPlainTags(markdown string) []byte {
	const lookBack = 300
	plain := []byte(markdown)
	for _, tag := range template.Tags(markdown) {
		text := plain[tag.Start:tag.End]
		before := plain[max(tag.Start-lookBack, 0):tag.Start]
		mayBeStray := bytes.ContainsAny(text, "`\n") || bytes.Contains(text, []byte("]("))
		switch lastWord := text[bytes.LastIndexByte(text, ' ')+1:]; {
		case !mayBeStray && endsInsideURL(before):
			copy(text, strings.Repeat("x", len(text)))
		case bytes.Contains(lastWord, []byte("://")) || bytes.Contains(lastWord, []byte("www.")):
			end := endOfTag.Find(lastWord)
			copy(end, strings.Repeat(" ", len(end)))
		}
	}
	return plain
}

// endsInsideURL reports whether a text ends in a destination, a bare URL or an attribute's value.
func endsInsideURL(text []byte) bool {
	line := text[bytes.LastIndexByte(text, '\n')+1:]
	return bytes.ContainsAny(line, "]:<") && insideURL.Match(line)
}

var insideURL = regexp.MustCompile(`(\]\([ \t]*[^\s)]*|\]:[ \t]*\S*|://[^\s)"'>]*|<[A-Za-z][^<>]*=["']?[^\s"'>]*)$`)

// endOfTag matches the closer of a tag, which is no part of the bare URL in {{< link
// "https://example.test/">}} or {{< embed https://example.test/clip>}}.
var endOfTag = regexp.MustCompile(`(["']/?)?-?([>%]?\}\}|%\})$`)
