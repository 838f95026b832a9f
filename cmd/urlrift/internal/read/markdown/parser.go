package markdown

import (
	"bytes"
	"slices"
	"sort"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownParser is CommonMark with GitHub's tables, footnotes and bare URLs, at
// goldmark's own priorities. Emphasis is left out, as it neither makes nor breaks a
// link. The types below wrap the parts of goldmark whose time is not linear.
var markdownParser = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(shallowBlocks{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(shallowBlocks{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(parser.NewHTMLBlockParser(), 900),
		util.Prioritized(shallowBlocks{gfm.NewFootnoteBlockParser()}, 999),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithParagraphTransformers(
		util.Prioritized(definitionsInGroups{}, 100),
		util.Prioritized(denseTables{}, 200),
	),
	parser.WithInlineParsers(
		util.Prioritized(closedCodeSpans{parser.NewCodeSpanParser()}, 100),
		util.Prioritized(linkParser{parser.NewLinkParser()}, 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(parser.NewRawHTMLParser(), 400),
		util.Prioritized(bareURLParser{}, 999),
	),
)

// shallowBlocks opens no container past a depth that no writer needs. What lies
// deeper is read as a paragraph, and keeps its links.
type shallowBlocks struct{ parser.BlockParser }

func (b shallowBlocks) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const maxDepth = 64
	if len(context.OpenedBlocks()) > maxDepth {
		return nil, parser.NoChildren
	}
	return b.BlockParser.Open(parent, reader, context)
}

// definitionsInGroups hands a long run of definitions to goldmark a group at a time,
// since it copies the rest of the paragraph for each.
type definitionsInGroups struct{}

func (definitionsInGroups) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	const groupLines = 100
	parent, lines := paragraph.Parent(), paragraph.Lines()
	for end := groupLines; end < lines.Len(); end++ {
		next := lines.At(end)
		if !bytes.HasPrefix(util.TrimLeftSpace(next.Value(reader.Source())), []byte("[")) {
			continue
		}
		group := ast.NewParagraph()
		group.Lines().AppendAll(lines.Sliced(0, end))
		parent.InsertBefore(parent, paragraph, group)
		parser.LinkReferenceParagraphTransformer.Transform(group, reader, context)
		lines.SetSliced(end-group.Lines().Len(), lines.Len())
		if hasOtherText := group.Parent() != nil; hasOtherText {
			parent.RemoveChild(parent, group)
			if group.Lines().Len() == end {
				break
			}
		}
		end = groupLines
	}
	parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, context)
}

// denseTables leaves as a paragraph a table that would have far more cells than
// bytes, since goldmark fills every short row up with empty cells.
type denseTables struct{}

func (denseTables) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	const maxCellsPerByte = 4
	lines := paragraph.Lines()
	columns, size := 0, 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		columns = max(columns, bytes.Count(line.Value(reader.Source()), []byte("|")))
		size += line.Len()
	}
	if columns*lines.Len() <= maxCellsPerByte*size {
		gfm.NewTableParagraphTransformer().Transform(paragraph, reader, context)
	}
}

// closedCodeSpans lets goldmark look for the end of a code span only if there is one.
type closedCodeSpans struct{ parser.InlineParser }

// backtickStrings has, for each length, the offset of a block's last backtick string.
type backtickStrings struct {
	block ast.Node
	last  map[int]int
}

var backtickStringsKey = parser.NewContextKey()

func (p closedCodeSpans) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	known, _ := context.Get(backtickStringsKey).(backtickStrings)
	if known.block != parent {
		known = findBacktickStrings(parent, block.Source())
		context.Set(backtickStringsKey, known)
	}
	rest, position := block.PeekLine()
	length := leadingBackticks(rest)
	if known.last[length] > position.Start {
		return p.InlineParser.Parse(parent, block, context)
	}
	block.Advance(length)
	return ast.NewTextSegment(position.WithStop(position.Start + length))
}

func findBacktickStrings(block ast.Node, source []byte) backtickStrings {
	found := backtickStrings{block: block, last: map[int]int{}}
	for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
		for at := line.Start; at < line.Stop; at++ {
			if source[at] == '`' {
				length := leadingBackticks(source[at:line.Stop])
				found.last[length] = at
				at += length
			}
		}
	}
	return found
}

func leadingBackticks(text []byte) int { return len(text) - len(bytes.TrimLeft(text, "`")) }

// A linkParser is goldmark's, reading through a linkReader.
type linkParser struct{ parser.InlineParser }

func (p linkParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	rest, position := block.PeekLine()
	if rest[0] != ']' {
		return p.InlineParser.Parse(parent, block, context)
	}
	node := p.InlineParser.Parse(parent, linkReader{Reader: block, lines: parent.Lines(), bracket: position.Start}, context)
	if node != nil {
		node.SetPos(position.Start + len("](")) // the place of an empty destination
	}
	return node
}

func (p linkParser) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, context)
	}
}

// A linkReader keeps each "]" from costing a pass over its line or its paragraph.
type linkReader struct {
	text.Reader
	lines   *text.Segments
	bracket int // the offset of the "]"
}

// PeekLine ends where a destination must: at a second "<", or inside more
// parentheses than GitHub allows (CommonMark, section 6.3).
func (r linkReader) PeekLine() ([]byte, text.Segment) {
	const maxParentheses = 32
	line, position := r.Reader.PeekLine()
	if position.Start == r.bracket {
		return line, position
	}
	isBracketed := bytes.HasPrefix(line, []byte("<"))
	depth := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && i+1 < len(line) && util.IsPunct(line[i+1]):
			i++
		case isBracketed && i > 0 && (c == '<' || c == '>'):
			return line[:i+1], position
		case isBracketed:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case util.IsSpace(c):
			return line, position
		}
		if depth < 0 || depth > maxParentheses {
			return line[:i+1], position
		}
	}
	return line, position
}

// Value finds the segment's first line by binary search.
func (r linkReader) Value(segment text.Segment) []byte {
	lines := r.lines.Sliced(0, r.lines.Len())
	first := sort.Search(len(lines), func(i int) bool { return lines[i].Stop > segment.Start })
	var parts [][]byte
	for _, line := range lines[first:] {
		if line.Start >= segment.Stop {
			break
		}
		parts = append(parts, r.Source()[max(line.Start, segment.Start):min(line.Stop, segment.Stop)])
	}
	return slices.Concat(parts...)
}
