package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/parser"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
)

// An mdxScanner blanks out what MDX does not read as Markdown: imports and exports,
// expressions, comments and JSX tags. It blanks fenced code too, which may be indented at will.
type mdxScanner struct {
	text  string
	blank []byte
	links []html.Link // of the tags
	// isBroken says that an expression or a tag is never closed, so no later one is looked for.
	isBroken bool
}

var (
	fence           = regexp.MustCompile("^([ \t>]*(?:(?:[-*+]|\\d+[.)])[ \t]+)?)(~{3,}|`{3,}[^`]*$)")
	moduleStatement = regexp.MustCompile(`^(import|export)\s`)
	blankLine       = regexp.MustCompile(`\n[ \t\r]*\n`)
	destination     = regexp.MustCompile(`^\](\([^\s)]*|:[ \t]*\S*)`)
)

// withoutJSX returns the Markdown of an MDX file at its own offsets, and the links of its tags.
func withoutJSX(mdx string) (markdown string, links []html.Link) {
	s := mdxScanner{text: mdx, blank: []byte(mdx)}
	startsBlock := true
	for at := 0; at < len(mdx); {
		line, _, _ := strings.Cut(mdx[at:], "\n")
		opening := fence.FindStringSubmatch(line)
		switch {
		case opening != nil:
			at = s.erase(at, s.endOfFence(min(at+len(line)+1, len(mdx)), opening[1], opening[2]))
		case startsBlock && moduleStatement.MatchString(line):
			at = s.erase(at, s.endOfStatement(at))
		default:
			at = s.scanLine(at)
		}
		startsBlock = strings.TrimSpace(line) == ""
	}
	return string(s.blank), s.links
}

func (s *mdxScanner) erase(start, end int) int {
	overwrite(s.blank[start:end], ' ')
	return end
}

// endOfFence returns the offset after the fence that closes a block of code. If the code is in a quote or a
// list item, it ends at the latest where that does.
func (s *mdxScanner) endOfFence(at int, prefix, opening string) int {
	isInQuote, isInItem := strings.Contains(prefix, ">"), strings.Trim(prefix, " \t>") != ""
	marker := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	for line := range strings.Lines(s.text[at:]) {
		if isInQuote && !strings.HasPrefix(strings.TrimLeft(line, " \t"), ">") ||
			isInItem && strings.IndexByte(" \t\r\n>", line[0]) < 0 {
			break
		}
		at += len(line)
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t>"), marker); ok &&
			strings.Trim(rest, marker+" \t\r\n") == "" {
			break
		}
	}
	return at
}

// endOfStatement returns the end of an import or export, which is at the first blank line outside any
// braces.
func (s *mdxScanner) endOfStatement(at int) int {
	for ; at < len(s.text); at++ {
		switch s.text[at] {
		case '{':
			at = s.endOfExpression(at) - 1
		case '\n':
			if line, _, _ := strings.Cut(s.text[at+1:], "\n"); strings.TrimSpace(line) == "" {
				return at
			}
		}
	}
	return at
}

// scanLine blanks out the expressions and tags of a line, and returns the start of the next line. An
// expression, a tag or a code span may carry the line on over several.
func (s *mdxScanner) scanLine(at int) int {
	for at < len(s.text) && s.text[at] != '\n' {
		switch rest := s.text[at:]; {
		case rest[0] == '\\' && len(rest) > 1 && rest[1] != '\n':
			at += len(`\{`)
		case rest[0] == '`':
			at += codeSpanLength(rest)
		case rest[0] == ']':
			at += max(len(destination.FindString(rest)), 1)
		case rest[0] == '{':
			at = s.erase(at, s.endOfExpression(at))
		case strings.HasPrefix(rest, "<!--"):
			at = s.erase(at, s.after(at, "-->"))
		case rest[0] == '<':
			at = s.readTag(at)
		default:
			at++
		}
	}
	return at + 1
}

// codeSpanLength returns the length of the code span with which text starts. If the backticks open no span,
// it returns their number.
func codeSpanLength(text string) int {
	const longest = 1000
	text = text[:min(len(text), longest)]
	if end := blankLine.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	opening := leadingBackticks([]byte(text))
	for at := opening; at < len(text); at++ {
		if text[at] != '`' {
			continue
		}
		closing := len(text[at:]) - len(strings.TrimLeft(text[at:], "`"))
		if closing == opening {
			return at + closing
		}
		at += closing
	}
	return opening
}

// indentedParagraphs reads an indented line as text, since MDX has no indented code.
type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }
