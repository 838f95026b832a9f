package markdown

import (
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

// hideTagsInURLs makes [a]({{ site.url }}/b) one link, as it is once the template has been
// filled in. It leaves alone a tag that stands in text, which may have links inside it.
func hideTagsInURLs(markdown string) string {
	const lookBack = 300
	var inURLs []template.Span
	previous := template.Span{Start: -1}
	for _, tag := range template.Tags(markdown) {
		before := markdown[max(previous.End, tag.Start-lookBack):tag.Start]
		followsOne := len(inURLs) > 0 && inURLs[len(inURLs)-1] == previous && !strings.ContainsAny(before, " \t\n)\"")
		if followsOne || insideURL.MatchString(before) {
			inURLs = append(inURLs, tag)
		}
		previous = tag
	}
	return template.Hide(markdown, inURLs)
}

// insideURL matches from the start of a destination, an attribute's value or a bare URL.
var insideURL = regexp.MustCompile(`(\]\([ \t]*[^\s)]*|\]:[ \t]*\S*|=["']?[^\s"'>]*|://[^\s)"'>]*)$`)

// endOfTag is what follows a tag's last argument, and is no part of the bare URL in
// {{< link "https://example.test/">}} or {{< embed https://example.test/clip>}}.
var endOfTag = regexp.MustCompile(`(["']/?)?-?([>%]?\}\}|%\})`)

// beforeEndOfTag cuts a bare URL that stands inside a tag.
func beforeEndOfTag(url []byte) []byte {
	end := endOfTag.FindIndex(url)
	if end == nil || template.MayHaveTags(string(url[:end[0]])) {
		return url
	}
	return url[:end[0]]
}
