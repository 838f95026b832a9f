package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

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
