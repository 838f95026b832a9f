package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	commonMark = newParser(
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(htmlBlocks{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(shallowBlocks{admonitionParser{}}, 950),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	)
	mdx = newParser(util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1000))
)

// newParser returns a parser with the given blocks, the rest of CommonMark, and GitHub's tables, footnotes
// and bare URLs. It leaves out emphasis, which never changes a link. The types below wrap the parts of
// goldmark that can take quadratic time.
func newParser(blocks ...util.PrioritizedValue) parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallowBlocks{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(mathParser{}, 750),
			util.Prioritized(shallowBlocks{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(shallowBlocks{gfm.NewFootnoteBlockParser()}, 999),
		),
		parser.WithParagraphTransformers(
			util.Prioritized(definitionsInGroups{}, 100),
			util.Prioritized(denseTables{}, 200),
		),
		parser.WithInlineParsers(
			util.Prioritized(closedCodeSpans{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(inlineMathParser{}, 150),
			util.Prioritized(linkParser{parser.NewLinkParser()}, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(bareURLParser{}, 999),
		),
	)
}

// shallowBlocks stops opening lists and quotes at a depth of 64. Anything deeper is read as a paragraph, so
// its links are still found.
type shallowBlocks struct{ parser.BlockParser }

func (b shallowBlocks) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const maxDepth = 64
	if len(context.OpenedBlocks()) > maxDepth {
		return nil, parser.NoChildren
	}
	return b.BlockParser.Open(parent, reader, context)
}

func (b shallowBlocks) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	*nestedLines(context)++
	if isPastNestingLimit(context) {
		return parser.Close
	}
	return b.BlockParser.Continue(node, reader, context)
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
// are written, since goldmark fills every short row up with empty cells.
type denseTables struct{}

func (denseTables) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	const mostFilledPerWritten = 4
	lines := paragraph.Lines()
	columns, written := 0, 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		cells := 1 + bytes.Count(line.Value(reader.Source()), []byte("|"))
		columns = max(columns, cells)
		written += cells
	}
	if columns*lines.Len() <= mostFilledPerWritten*written {
		gfm.NewTableParagraphTransformer().Transform(paragraph, reader, context)
	}
}

// closedCodeSpans lets goldmark look for the end of a code span only if there is one.
type closedCodeSpans struct{ parser.InlineParser }

// backtickStrings records where a block has its last run of backticks of each length.
type backtickStrings struct {
	block ast.Node
	last  map[int]int
}

var backtickStringsKey = parser.NewContextKey()

func (p closedCodeSpans) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	rest, position := block.PeekLine()
	length := leadingBackticks(rest)
	// Most code spans close at the next backticks.
	if next := bytes.IndexByte(rest[length:], '`'); next >= 0 && leadingBackticks(rest[length+next:]) == length {
		return p.InlineParser.Parse(parent, block, context)
	}
	known, _ := context.Get(backtickStringsKey).(backtickStrings)
	if known.block != parent {
		known = findBacktickStrings(parent, block.Source())
		context.Set(backtickStringsKey, known)
	}
	if known.last[length] > position.Start {
		return p.InlineParser.Parse(parent, block, context)
	}
	block.Advance(length)
	return ast.NewTextSegment(position.WithStop(position.Start + length))
}

func findBacktickStrings(block ast.Node, source []byte) backtickStrings {
	found := backtickStrings{block: block, last: map[int]int{}}
	for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
		for at := line.Start; ; {
			distance := bytes.IndexByte(source[at:line.Stop], '`')
			if distance < 0 {
				break
			}
			at += distance
			length := leadingBackticks(source[at:line.Stop])
			found.last[length] = at
			at += length
		}
	}
	return found
}

func leadingBackticks(text []byte) int { return len(text) - len(bytes.TrimLeft(text, "`")) }
