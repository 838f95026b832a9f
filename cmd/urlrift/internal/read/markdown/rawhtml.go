package markdown

import (
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

// A rawHTMLParser is goldmark's, reading through a tagReader.
type rawHTMLParser struct{ parser.InlineParser }

func (p rawHTMLParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	return p.InlineParser.Parse(parent, &tagReader{Reader: block}, context)
}

// A tagReader keeps a template's tags, and bytes that are not UTF-8, from making text of an HTML tag.
type tagReader struct {
	text.Reader
	previous rune
}

func (r *tagReader) Match(pattern *regexp.Regexp) bool {
	line, position := r.Position()
	match := pattern.FindReaderIndex(r)
	r.SetPosition(line, position)
	if match != nil {
		r.Advance(match[1])
	}
	return match != nil
}

// ReadRune gives a template's tag as a space between attributes, and elsewhere as a letter.
func (r *tagReader) ReadRune() (c rune, size int, _ error) {
	line, _ := r.PeekLine()
	if line == nil {
		return 0, 0, io.EOF
	}
	c, size = utf8.DecodeRune(line)
	if c == '{' {
		if length := template.TagLength(string(line[:min(len(line), template.MaxTag)])); length > 0 {
			c, size = 'x', length
			if strings.ContainsRune(" \t\n\"'", r.previous) {
				c = ' '
			}
		}
	}
	r.Advance(size)
	r.previous = c
	return c, size, nil
}
