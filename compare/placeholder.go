package compare

import (
	"net/url"
	"regexp"
	"strings"
)

// variable is a name in braces, with RFC 6570's modifiers. It also takes the names of manuals and format strings.
const variable = `[\pL\w%][\pL\w%./?-]*(:\d+|\*)?`

var (
	placeholder = regexp.MustCompile(anyOf(
		`\{\{|\{%[\s+~-]|\{%\w+.*%\}|\{#\s|\{!!|%7[Bb]%(7[Bb]|25)`,  // Liquid, Jinja, Go, Mustache, Blade
		`<%[=#@_\s-]|<\?(php|=|\s)|\[%[\s-]|<[a-z]+:[a-z]+\s`,       // ERB, EJS, JSP, PHP, Template Toolkit
		`\$\{|#\{[\s@\w]|@\{/|@\(|^\{[\w$'`+"`]",                    // JavaScript, Ruby, Thymeleaf, Razor, JSX
		`\{ ?[+#./;?&=,!@|*$]?`+variable+`(, ?`+variable+`)* ?\}`,   // RFC 6570, but not JSON
		`^[^?]*\{\}|/\{\w+:[^"{}]+\}`,                               // a field with no name, or with a pattern
		`(^|\D)%(\d\$|\(\w+\))?[sdqv]([^[:alnum:]]|$)`,              // printf
		`^%([A-Z]+_[A-Z_]+|sveltekit\.[\w.]+)%|/%[G-Z][A-Z_]{2,}%/`, // build tools and Windows
	))

	guid = regexp.MustCompile(`\{[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\}`)

	// fillIn matches what a manual leaves for its reader to fill in, such as <host> or /[id]. No template
	// fills that in, so it is no placeholder, but it gets the same advice.
	fillIn = regexp.MustCompile(
		`<[\pL_][\pL\w :.-]*>|<[\w-]+(/[\w.-]+)+>|/<+[A-Za-z]+$|\[:port\]|/\[+\.{0,3}[A-Za-z_][\w-]*\]`,
	)
	// notFillIn matches HTML, and the constructors and type parameters of Java's API manuals.
	notFillIn = regexp.MustCompile(`<br\s*/?>|<[a-z]+>[^<>]*</[a-z]+>|#<init>\(|[a-z]<[A-Z]>`)
)

// HasPlaceholder reports whether a template's tag opens in a text, as "{{" does, or whether
// the text has a field such as {id} or %s.
func HasPlaceholder(text string) bool {
	// Most links are spared the patterns: a placeholder needs one of three characters, or a stray %.
	decoded, strayPercent := url.PathUnescape(text)
	isPossible := strayPercent != nil || strings.HasPrefix(text, "%") || strings.ContainsAny(decoded, "{<@")
	return isPossible && placeholder.MatchString(guid.ReplaceAllString(text, "x"))
}

func (r *Result) hasPlaceholder() bool {
	if r.RFC.Valid() || IsInlineContent(r.Input) {
		return false
	}
	hasFillIn := strings.ContainsAny(r.Input, "<[") && fillIn.MatchString(notFillIn.ReplaceAllString(r.Input, ""))
	return hasFillIn || HasPlaceholder(r.Input)
}
