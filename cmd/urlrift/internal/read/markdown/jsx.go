package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/util"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
)

// after returns the offset just past the next closer. If there is none, it marks the text as broken and
// returns start+1.
func (s *mdxScanner) after(start int, closer string) int {
	if !s.isBroken {
		length := strings.Index(s.text[start+1:], closer)
		if length >= 0 {
			return start + 1 + length + len(closer)
		}
	}
	s.isBroken = true
	return start + 1
}

// endOfExpression returns the end of the brace that closes the one at start, or else start+1.
func (s *mdxScanner) endOfExpression(start int) int {
	depth := 0
	for at := start; at < len(s.text) && !s.isBroken; at++ {
		switch rest := s.text[at:]; {
		case strings.HasPrefix(rest, "/*") && strings.IndexByte("{ \t\n", s.text[at-1]) >= 0:
			at = s.after(at, "*/") - 1
		case rest[0] == '`':
			at = s.after(at, "`") - 1
		case rest[0] == '\\':
			at++
		case rest[0] == '"' || rest[0] == '\'' && !util.IsAlphaNumeric(s.text[at-1]):
			at += closingQuote(rest)
		case rest[0] == '{':
			depth++
		case rest[0] == '}' && depth == 1:
			return at + 1
		case rest[0] == '}':
			depth--
		}
	}
	s.isBroken = true
	return start + 1
}

// closingQuote returns the offset of the quote that closes the one with which text starts. It returns 0 if
// the line has none, as in {a && <p>'tis</p>}.
func closingQuote(text string) int {
	const longest = 500
	for at := 1; at < min(len(text), longest) && text[at] != '\n'; at++ {
		switch text[at] {
		case text[0]:
			return at
		case '\\':
			at++
		}
	}
	return 0
}

var (
	jsxTagStart  = regexp.MustCompile(`^</?([A-Za-z_$][\w.$-]*)?`)
	jsxTagEnd    = regexp.MustCompile(`^\s*/?\s*>`)
	jsxAttribute = regexp.MustCompile(`^\s*(?:([A-Za-z_$][\w:$-]*)(?:\s*=\s*["'{])?|\{)`)
)

// readTag collects the links in the attributes of the JSX tag at start, and returns the tag's end. It leaves
// out a value that is an expression. If no tag starts there, it returns start+1.
func (s *mdxScanner) readTag(start int) (end int) {
	opening := jsxTagStart.FindStringSubmatch(s.text[start:])
	links := s.links
	for at := start + len(opening[0]); !s.isBroken; {
		if closing := jsxTagEnd.FindString(s.text[at:]); closing != "" {
			s.links = links
			return s.erase(start, at+len(closing))
		}
		attribute := jsxAttribute.FindStringSubmatch(s.text[at:])
		if attribute == nil || opening[1] == "" {
			break
		}
		at += len(attribute[0])
		switch opener := at - 1; s.text[opener] {
		case '{':
			at = s.endOfExpression(opener)
		case '"', '\'':
			at = s.after(opener, s.text[opener:at])
			links = appendAttributeLinks(links, opening[1], attribute[1], html.Span{
				Text: s.text[opener:at], Offset: opener,
			})
		}
	}
	return start + 1
}

// appendAttributeLinks finds the links in a JSX attribute as if it were HTML. On a component, "action" is no
// URL, and the "to" of a router's <Link> is one.
func appendAttributeLinks(links []html.Link, element, name string, quoted html.Span) []html.Link {
	switch isComponent := element != strings.ToLower(element); {
	case isComponent && name == "action", len(links) > maxMarkup:
		return links
	case isComponent && name == "to" && (strings.HasSuffix(element, "Link") || element == "Redirect"):
		name = "href"
	}
	html.AttributeLinks(element, name, quoted.Text, func(l html.Link) {
		l.Offset += quoted.Offset
		links = append(links, l)
	})
	return links
}
