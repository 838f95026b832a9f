// Package template finds the placeholders of the usual template languages, and says what
// a link may be once they are filled in. It renders no template.
package template

import (
	"regexp"
	"strings"
	"sync"
)

// A Span is where a placeholder stands in a text.
type Span struct{ Start, End int }

// A tag is a placeholder between delimiters of its own. It may hold quotes and spaces.
var tags = []struct {
	opener, closer string
	next           string // if set, one of these bytes follows the opener
}{
	{"{{", "}}", ""},             // Liquid, Jinja, Go, Mustache, Vue
	{"{%", "%}", ""},             // their statements
	{"{#", "#}", " -<\r\n"},      // and comments
	{"<%", "%>", "=-# @"},        // ERB, EJS, JSP
	{"<?", "?>", "p= "},          // PHP
	{"[%", "%]", " -"},           // Template Toolkit
	{"${", "}", ""},              // JavaScript, Freemarker, shells
	{"@{", "}", "/"},             // Thymeleaf
	{"#{", "}", " @_" + letters}, // Ruby, Pug
}

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	// MaxTag is the length of the longest tag. It keeps the time linear, and keeps a stray opener from
	// swallowing much text.
	MaxTag = 1000
)

// MayHaveTags is a quick test for whether a text can have tags. It searches for the rarer byte of each
// opener.
func MayHaveTags(text string) bool {
	for _, rare := range []byte("{%?") {
		for at := 0; ; at++ {
			distance := strings.IndexByte(text[at:], rare)
			if distance < 0 {
				break
			}
			at += distance
			if rare == '{' && closerOf(text[at:]) != "" || at > 0 && closerOf(text[at-1:]) != "" {
				return true
			}
		}
	}
	return false
}

// closerOf returns the closer of the tag with which text starts, or "".
func closerOf(text string) string {
	if len(text) < len("{{.") || text[0] != '{' && text[1] != '{' && text[1] != '%' && text[1] != '?' {
		return ""
	}
	for _, t := range tags {
		if text[0] == t.opener[0] && text[1] == t.opener[1] &&
			(t.next == "" || strings.IndexByte(t.next, text[2]) >= 0) {
			return t.closer
		}
	}
	return ""
}

// crossesMarkup matches what no tag holds, but the text between a stray opener and closer may.
var crossesMarkup = regexp.MustCompile(`.</?[A-Za-z]\w*(>|\s+[\w-]+=)|\n\s*\n`)

// TagLength is the length of the tag with which text starts, or 0.
func TagLength(text string) int {
	closer := closerOf(text)
	if closer == "" {
		return 0
	}
	if strings.HasPrefix(text, "${{") && TagLength(text[len("$"):]) > 0 { // GitHub Actions
		return len("$") + TagLength(text[len("$"):])
	}
	text = text[:min(len(text), MaxTag)]
	inside, _, isClosed := strings.Cut(text[len("{{"):], closer)
	if !isClosed || strings.Contains(inside, text[:len("{{")]) ||
		strings.ContainsAny(inside, "<\n") && crossesMarkup.MatchString(inside) {
		return 0
	}
	length := len("{{") + len(inside) + len(closer)
	// Braces inside it, as in "{{{ a }}}" or "${f({a})}", put its end further on.
	for open := strings.Count(inside, "{") - strings.Count(inside, "}"); open > 0 && closer[0] == '}'; open-- {
		length += strings.IndexByte(text[length:], '}') + 1
	}
	return length
}

// Tags lists the spans of a text's tags.
func Tags(text string) (spans []Span) {
	if !MayHaveTags(text) {
		return nil
	}
	for end := 0; ; {
		// An opener has one of these as its first or second byte.
		distance := strings.IndexAny(text[end:], "{%?")
		if distance < 0 {
			return spans
		}
		sign := end + distance
		start := max(sign-1, end)
		length := TagLength(text[start:])
		if length == 0 && start < sign {
			start, length = sign, TagLength(text[sign:])
		}
		end = max(start+length, sign+1)
		if length > 0 {
			spans = append(spans, Span{start, end})
		}
	}
}

// The patterns with long repeats are compiled when first used, and not at every start.
var (
	// field is a name in braces, as in RFC 6570, OpenAPI, Svelte and format strings.
	field = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\{ ?[+#./;?&*$]?[\pL\w][\pL\w.,*/?-]{0,80} ?\}`)
	})
	// typedField is a route's, which is a whole segment.
	typedField = regexp.MustCompile(`^\{\w{1,40}:\w{1,40}\}`)
	guid       = regexp.MustCompile(`^\{[[:xdigit:]]{8}-[[:xdigit:]]{4}-`)
	// expression is JSX's value without quotes, which a space may have cut short.
	expression = regexp.MustCompile("^\\{([`']|[A-Za-z_$][\\w.]*($|[(\\[]))")
	// variable is one of Create React App, Vite or SvelteKit.
	variable = regexp.MustCompile(`^%([A-Z][A-Z0-9_]{2,60}|sveltekit\.[\w.]{1,60})%`)
	// verb is one of printf's, or of gettext's with a name.
	verb = regexp.MustCompile(`^(%(?:\(\w{1,60}\))?[sqvd])(?:$|[^\pL\pN])`)
	// escapedTag is one that was not rendered, and that a Markdown renderer then escaped.
	escapedTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i)%7B%(7B|25)([\w.()-]|%[[:xdigit:]]{2}){1,200}?%(7D|25)%7D`)
	})
	escape = regexp.MustCompile(`^%[[:xdigit:]]{2}`)
)

// placeholderLength is the length of the placeholder at an offset of a link, or 0.
func placeholderLength(link string, at int) int {
	text := link[at:]
	if length := TagLength(text); length > 0 {
		return length
	}
	switch {
	case endsInsidePlaceholder(text, at == 0):
		return len(text)
	case text[0] == '%':
		return percentLength(text, at > 0 && link[at-1] >= '0' && link[at-1] <= '9')
	case text[0] != '{' || guid.MatchString(text):
		return 0
	case at > 0 && link[at-1] == '/' && typedField.MatchString(text):
		return len(typedField.FindString(text))
	}
	return len(field().FindString(text))
}

// endsInsidePlaceholder reports whether a quote or a space has cut short the one that text starts with.
func endsInsidePlaceholder(text string, startsLink bool) bool {
	closer := closerOf(text)
	isTag := len(closer) == 2 && text[2] == ' ' && len(text) < MaxTag && !strings.Contains(text, closer)
	return (isTag || startsLink && expression.MatchString(text)) && !strings.Contains(text, `\`)
}

// percentLength is the length of a placeholder that starts with "%", or 0.
func percentLength(text string, followsDigit bool) int {
	if strings.HasPrefix(text, "%7") {
		return len(escapedTag().FindString(text))
	}
	if len(text) > 3 && text[3] == '%' && escape.MatchString(text) {
		return 0 // the commonest case, and none
	}
	if match := verb.FindStringSubmatch(text); match != nil && !followsDigit {
		return len(match[1])
	}
	name := variable.FindString(text)
	if name == "" {
		return 0
	}
	// Its last "%" may start an escape: so in "%OFF%20", but not in "%BASE_URL%favicon.ico".
	if last := text[len(name)-1:]; escape.MatchString(last) && (!strings.ContainsAny(name, "_.") || last[1] <= '9') {
		return 0
	}
	return len(name)
}

// Placeholders lists the spans of a link's placeholders: its tags, and names such as {id} or %s.
func Placeholders(link string) (spans []Span) {
	if !strings.ContainsAny(link, "{%<") {
		return nil
	}
	for at := 0; at < len(link); at++ {
		if strings.IndexByte("{%<[$@#", link[at]) < 0 {
			continue
		}
		if length := placeholderLength(link, at); length > 0 {
			spans = append(spans, Span{at, at + length})
			at += length - 1
		}
	}
	return spans
}

// Hide replaces each of the delimiters by the byte of hidden at the same index. UTF-8 never has those bytes,
// and no offset changes.
const (
	delimiters = " \t\n\r\"'<>|(),`"
	hidden     = "\xc0\xc1\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd\xfe\xff"
)

// Hide keeps the quotes, spaces and brackets inside some tags from ending a URL, so that
// url({{ asset "a.png" }}) is one link, as it is once the template has been filled in.
func Hide(text string, tags []Span) string { return translate(text, tags, delimiters, hidden) }

// Overwrite puts a letter for each byte of a tag. One at the start is taken for a scheme.
func Overwrite(link string) string {
	plain := []byte(link)
	for _, tag := range Tags(link) {
		value := strings.Repeat("x", tag.End-tag.Start)
		switch after := link[tag.End:]; {
		case tag.Start > 0:
		case strings.HasPrefix(after, "//"):
			value = value[len(":"):] + ":"
		case !strings.HasPrefix(after, "/") && !strings.HasPrefix(after, ":"):
			value = value[len("://"):] + "://"
		}
		copy(plain[tag.Start:], value)
	}
	return string(plain)
}

// Reveal undoes [Hide] in a link.
func Reveal(link string) string { return translate(link, Tags(link), hidden, delimiters) }

func translate(text string, tags []Span, from, to string) string {
	if len(tags) == 0 {
		return text
	}
	translated := []byte(text)
	for _, tag := range tags {
		for at := tag.Start + 1; at < tag.End-1; at++ {
			if i := strings.IndexByte(from, text[at]); i >= 0 {
				translated[at] = to[i]
			}
		}
	}
	return string(translated)
}
