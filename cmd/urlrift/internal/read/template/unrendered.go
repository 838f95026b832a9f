package template

import (
	"regexp"
	"slices"
	"strings"
)

// unrenderedBlocks are a template's comments, and the blocks that it shows as code.
var unrenderedBlocks = []struct {
	sign           string // which is rare in a page, and quicker to look for
	opener, closer *regexp.Regexp
}{
	{"{#", regexp.MustCompile(`\{#[\s<-]`), regexp.MustCompile(`#\}`)},
	{"{{", regexp.MustCompile(`\{\{-? ?/\*`), regexp.MustCompile(`\*/ ?-?\}\}`)},
	{"{{!--", regexp.MustCompile(`\{\{!--`), regexp.MustCompile(`--\}\}`)},
	{"%>", regexp.MustCompile(`<%(#|--)`), regexp.MustCompile(`%>`)},
	{"{%", regexp.MustCompile(`\{%-? *comment\b`), regexp.MustCompile(`\{%-? *endcomment\b`)},
	{"{%", regexp.MustCompile(`\{%-? *highlight\b`), regexp.MustCompile(`\{%-? *endhighlight\b`)},
	{"{{<", regexp.MustCompile(`\{\{< *highlight\b`), regexp.MustCompile(`\{\{< */highlight\b`)},
}

// endsCode matches where a text is about a template, and has only quoted an opener.
var endsCode = regexp.MustCompile("`|~~~|</(code|pre|script|style|textarea|tt)>")

// Unrendered lists the parts of a text whose links are no links of the rendered page.
func Unrendered(text string) (spans []Span) {
	if !MayHaveTags(text) {
		return nil
	}
	for _, block := range unrenderedBlocks {
		if !strings.Contains(text, block.sign) {
			continue
		}
		for at := 0; ; {
			opener := block.opener.FindStringIndex(text[at:])
			if opener == nil {
				break
			}
			start := at + opener[1]
			closer := block.closer.FindStringIndex(text[start:])
			if closer == nil {
				break
			}
			at = start + closer[1]
			if !endsCode.MatchString(text[start:at]) {
				spans = append(spans, Span{start, at})
			}
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	return spans
}
