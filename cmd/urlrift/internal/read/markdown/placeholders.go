package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

// withPlainTags overwrites each of a template's tags in a URL with letters, so that
// [a]({{ site.url }}/b) is one link, as it is once the template has been filled in. A tag
// that stands in text may have links inside it, and loses only an end that follows a bare URL.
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

// endOfTag is what follows a tag's last argument, and is no part of the bare URL in
// {{< link "https://example.test/">}} or {{< embed https://example.test/clip>}}.
var endOfTag = regexp.MustCompile(`(["']/?)?-?([>%]?\}\}|%\})$`)
