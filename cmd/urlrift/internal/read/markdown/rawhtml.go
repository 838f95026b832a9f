package markdown

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
)

// A rawHTMLParser is goldmark's parser of inline HTML, made to read through a tagReader.
type rawHTMLParser struct{ parser.InlineParser }

func (p rawHTMLParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	return p.InlineParser.Parse(parent, &tagReader{Reader: block}, context)
}

// A tagReader hides a template's tags and invalid UTF-8 from goldmark, which would otherwise take the HTML
// tag around them for text.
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

// ReadRune returns a whole template tag as one rune: a space if it stands between attributes, and otherwise
// a letter.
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

// htmlBlocks reads as Markdown an element that asks for it, as <div markdown="1"> does in
// kramdown and Python-Markdown. Its tags are then inline HTML.
type htmlBlocks struct{ parser.BlockParser }

var (
	markdownAttribute = regexp.MustCompile(`<[A-Za-z][^<>]*\smarkdown(\s*=\s*["']?(1|block|span)|\s*>|\s+\w)`)
	// holdsNoTags matches the start of the blocks that a blank line does not end.
	holdsNoTags = regexp.MustCompile(`^\s*<([!?]|(?i:script|pre|style|textarea)\b)`)
)

func asksForMarkdown(line []byte) bool {
	return bytes.Contains(line, []byte("markdown")) && markdownAttribute.Match(line)
}

func (b htmlBlocks) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); asksForMarkdown(line) && !holdsNoTags.Match(line) {
		return nil, parser.NoChildren
	}
	return b.BlockParser.Open(parent, reader, context)
}

func (b htmlBlocks) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	line, _ := reader.PeekLine()
	isIndentedAsCode := bytes.HasPrefix(line, []byte("    ")) || bytes.HasPrefix(line, []byte("\t"))
	if block, ok := node.(*ast.HTMLBlock); ok && block.HTMLBlockType >= ast.HTMLBlockType6 && asksForMarkdown(line) &&
		!isIndentedAsCode {
		return parser.Close
	}
	return b.BlockParser.Continue(node, reader, context)
}
