package markdown

import (
	"bytes"
	"regexp"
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

var (
	displayMath = regexp.MustCompile("(?m)^[ \t>]*\\$\\$(?s:.*?)\\$\\$|\\$\\$[^$`\n]+\\$\\$")
	// notMath matches code, and a paragraph that only happens to start with "$$".
	notMath = regexp.MustCompile("`|~~~|^[ \t>]*\\$\\$[^\n]*\\S(?s:.*)\n\\s*\n")
)

// withoutMath overwrites each block between "$$" and "$$", in which f[x](\beta) is no link.
func withoutMath(markdown string) string {
	if !strings.Contains(markdown, "$$") {
		return markdown
	}
	return string(displayMath.ReplaceAllFunc([]byte(markdown), func(math []byte) []byte {
		if !notMath.Match(math) {
			overwrite(bytes.TrimLeft(math, " \t>"), '$')
		}
		return math
	}))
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
