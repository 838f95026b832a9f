package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
)

var (
	placeholder = regexp.MustCompile(`\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}`)
	// It starts where a destination, an attribute's value or a bare URL does.
	urlWithPlaceholders = regexp.MustCompile(`(?:\]\([ \t]*|\]:[ \t]*|=["']?|://)(?:\S*?(?:` + placeholder.String() + `))+`)
	endsURL             = regexp.MustCompile(`[ \t"'<>|]`)
)

// joinPlaceholders overwrites what would end a URL inside a placeholder, so that
// [a]({{ site.url }}/b) is one link, as it is once the template has been filled in.
func joinPlaceholders(markdown []byte) []byte {
	if !bytes.Contains(markdown, []byte("{{")) && !bytes.Contains(markdown, []byte("{%")) {
		return markdown
	}
	return urlWithPlaceholders.ReplaceAllFunc(markdown, func(url []byte) []byte {
		return placeholder.ReplaceAllFunc(url, func(inner []byte) []byte {
			return endsURL.ReplaceAllLiteral(inner, []byte("_"))
		})
	})
}

var (
	// A formatter may spread one over lines. One with "<" in it may hold a tag.
	placeholderInHTML = regexp.MustCompile(`\{\{[^{}<]*\}\}|\{%[^{}<]*%\}`)
	endsURLInHTML     = regexp.MustCompile(`[\s"'(),]`)
)

// joinPlaceholdersInHTML is joinPlaceholders for raw HTML, where a URL may also be
// in a srcset or in url().
func joinPlaceholdersInHTML(raw string) string {
	return placeholderInHTML.ReplaceAllStringFunc(raw, func(inner string) string {
		return endsURLInHTML.ReplaceAllLiteralString(inner, "_")
	})
}

// IsPlaceholder reports whether a link is left for a template to fill in. So is a
// value of JSX, as in src={logo}.
func IsPlaceholder(found html.Link, markdown string) bool {
	isJSX := strings.HasPrefix(found.Text, "{") && strings.HasSuffix(markdown[:found.Offset], "=")
	return isJSX || placeholder.MatchString(found.Text)
}

// endOfArguments is what follows a template's last argument, and is no part of the
// bare URL in {{< link "https://example.test/">}}.
var endOfArguments = regexp.MustCompile(`["'][/>%-]*\}\}?$`)
