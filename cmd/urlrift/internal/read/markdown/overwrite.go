package markdown

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

// This file overwrites what holds no link of the rendered page. No offset changes.

// withPlainTags overwrites each of a template's tags with letters, so that [a]({{ site.url }}/b) is
// parsed as one link. After a quote it writes spaces, so that <a href="b"{% endif %}> stays an HTML tag.
func withPlainTags(markdown string) string {
	return template.Rewrite(markdown, func(before, tag []byte) {
		if bytes.HasSuffix(before, []byte(`"`)) || bytes.HasSuffix(before, []byte("'")) {
			overwrite(tag, ' ')
		} else {
			overwrite(tag, 'x')
		}
	})
}

// withoutBrokenBytes overwrites U+FFFD and the bytes that are not UTF-8, at which goldmark gives up on an HTML tag.
func withoutBrokenBytes(markdown string) []byte {
	plain := []byte(strings.ReplaceAll(markdown, "\ufffd", "xxx"))
	for i, c := range markdown {
		if c == utf8.RuneError {
			plain[i] = 'x'
		}
	}
	return plain
}

func overwrite(text []byte, with byte) {
	for i, c := range text {
		if c != '\n' && c != '\r' {
			text[i] = with
		}
	}
}
