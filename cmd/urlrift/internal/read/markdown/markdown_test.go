package markdown_test

import (
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/markdown"
)

func TestMDX(t *testing.T) {
	for text, want := range map[string]string{
		"import A from 'http://a.test/'\n\n<A>\n    <B>\n\n        [a](b)\n\n    </B>\n</A>": "b",
		"export const a = {\n\n b: 'http://a.test/' }\n\n[c](d)":                             "d",
		"<Card\n  a={{b: '>'}}\n  href=\"c d\" />":                                           "c d",
		"<a href={`/${a}`}>[b](c)</a> {/* http://d.test/ */} {'[e](f)'}":                     "c",
		"`{` [a](b) `}`": "b",
		"<A>\n    ```\n    { [a](b)\n    ```\n</A>\n\n[c](d) }": "d",
		"{ never closed\n\n[a](b)":                              "b",
	} {
		links, err := markdown.Links(text, true)
		if err != nil || len(links) != 1 || links[0].Text != want || !strings.HasPrefix(text[links[0].Offset:], want) {
			t.Errorf("%q: got %+v and %v, want %q", text, links, err, want)
		}
	}
}
