// Package template finds the tags of the usual template languages in a document, so that what is
// inside a tag neither ends a link nor is taken for one. It renders no template.
package template

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// A syntax is one kind of tag.
type syntax struct {
	sign           string // a text that every such tag has, and that is quick to look for
	opener, closer *regexp.Regexp
	// isTag tells the inside of a tag from the text between a stray opener and closer.
	isTag func(inside string) bool
}

func newSyntax(sign, opener, closer string, isTag func(string) bool) syntax {
	return syntax{sign, regexp.MustCompile(opener), regexp.MustCompile(closer), isTag}
}

// syntaxes has the comments first, since they may hold other tags.
var syntaxes = []syntax{
	newSyntax("{%", `\{%-? *comment\b`, `\{%-? *endcomment\b`, isBlock),
	newSyntax("{%", `\{%-? *highlight\b`, `\{%-? *endhighlight\b`, isBlock),
	newSyntax("{{", `\{\{< *highlight\b`, `\{\{< */highlight\b`, isBlock),
	newSyntax("{{", `\{\{-? ?/\*`, `\*/ ?-?\}\}`, isBlock),
	newSyntax("{{", `\{\{!?--`, `--\}\}`, isBlock),
	newSyntax("{{", `\{\{~?!`, `\}\}`, isBlock),
	newSyntax("{#", `\{#[\s<-]`, `#\}`, isBlock),
	newSyntax("*@", `(^|[^\w*])@\*`, `\*@`, isBlock), // "react@*" and "*@*" open no comment
	newSyntax("%>", `<%[=#@_\s-]`, `%>`, isBlock),
	newSyntax("?>", `<\?(php|=|\s)`, `\?>`, isBlock),
	newSyntax("{{", `\{\{`, `\}\}`, isExpression),
	newSyntax("{%", `\{%`, `%\}`, isExpression),
	newSyntax("{!!", `\{!!`, `!!\}`, isExpression),
	newSyntax("${", `\$\{`, `\}`, isExpression),
	newSyntax("%]", `\[%[\s-]`, `%\]`, isExpression),
}

var (
	// endsCode matches where a text is about a template, and has only quoted an opener.
	endsCode = regexp.MustCompile("`|~~~|</(code|pre|script|style|textarea|tt)>")
	literal  = regexp.MustCompile(`"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)
	// endsAttribute matches the first quote of title="{{ a" href="b" alt="}}", which starts no literal.
	endsAttribute = regexp.MustCompile(`^[^"']*["']((\s+[\w:@.-]+)+=["']|\s*/?>)`)
	markup        = regexp.MustCompile("[`\"']|.</?[A-Za-z]\\w*(>|\\s+[\\w-]+=)|<\\w+://|\\]\\(|\\n\\s*\\n")
)

// isBlock is for comments and code, which may hold any markup.
func isBlock(inside string) bool { return !endsCode.MatchString(inside) }

// isExpression is for the tags that hold markup only in their string literals.
func isExpression(inside string) bool {
	return !endsAttribute.MatchString(inside) && !markup.MatchString(literal.ReplaceAllString(inside, "x"))
}

// Rewrite returns the text with each tag changed in place by rewrite, which also gets the text before the tag.
func Rewrite(text string, rewrite func(before, tag []byte)) string {
	var rewritten []byte
	for _, s := range syntaxes {
		if !strings.Contains(text, s.sign) {
			continue
		}
		if rewritten == nil {
			rewritten = []byte(text)
		}
		s.rewrite(rewritten, rewrite)
	}
	if rewritten == nil {
		return text
	}
	return string(rewritten)
}

// rewrite looks for a closer only as far as the next opener, which keeps the time linear.
func (s syntax) rewrite(text []byte, rewrite func(before, tag []byte)) {
	for at, opener := 0, s.opener.FindIndex(text); opener != nil; {
		start := at + opener[0]
		start += bytes.IndexAny(text[start:], "{<[$@") // an opener may also match the character before the tag
		at += opener[1]
		rest := text[at:]
		if opener = s.opener.FindIndex(rest); opener != nil {
			rest = rest[:opener[0]]
		}
		if closer := s.closer.FindIndex(rest); closer != nil && s.isTag(string(rest[:closer[0]])) {
			rewrite(text[:start], text[start:at+closer[1]])
		}
	}
}

// Hide replaces each of the delimiters by the byte of hidden at the same index. UTF-8 never has
// those bytes, and no offset changes.
const (
	delimiters = " \t\n\r\"'<>=(),`"
	hidden     = "\xc0\xc1\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd\xfe\xff"
)

// Hide keeps the quotes, spaces and brackets inside each tag from being read as HTML or CSS. So
// href="{% static "a.css" %}" has one link, and {# <a href="b"> #} has none.
func Hide(text string) string {
	return Rewrite(text, func(_, tag []byte) { translate(tag, delimiters, hidden) })
}

// Reveal undoes [Hide] in a link. A link without a tag stays as it is, whatever bytes it has.
func Reveal(link string) string {
	if utf8.ValidString(link) {
		return link
	}
	revealed := []byte(link)
	if translate(revealed, hidden, delimiters); compare.HasPlaceholder(string(revealed)) {
		return string(revealed)
	}
	return link
}

// AfterTags returns the "href" of a name such as {% if a %}href, in which [Hide] has hidden a tag.
func AfterTags(name string) string {
	end := max(strings.LastIndexByte(name, '}'),
		strings.LastIndexByte(name, hidden[strings.IndexByte(delimiters, '>')]))
	return name[end+1:]
}

func translate(text []byte, from, to string) {
	for at, c := range text {
		if i := strings.IndexByte(from, c); i >= 0 {
			text[at] = to[i]
		}
	}
}
