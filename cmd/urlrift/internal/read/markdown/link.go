package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A linkParser wraps goldmark's parser of links. It adds wiki links and links with a space, and keeps the
// time linear.
type linkParser struct{ parser.InlineParser }

// CommonMark has neither of these two kinds of link.
type (
	wikiLink struct {
		ast.String
		offset int
	}
	// A spacedLink has a space in its destination, as [a](b c) does, so CommonMark does not take it for a
	// link.
	spacedLink struct {
		ast.String
		destination text.Segment
	}
)

// The patterns with long repeats are compiled when first used, and not at every start.
var (
	wikiBrackets = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(!?\[\[[^][<\n]{1,300}\]\])([^([]|$)`)
	})
	// spacedDestination matches such a destination only if it has a backslash or an escaped dot, since only
	// then can it lead elsewhere.
	spacedDestination = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\]\(([^()"'\n]{0,300}(?:\\|%2[Ee])[^()"'\n]{0,300}?)(?:\s+["'][^()\n]{0,300})?\)`)
	})
	openBracketsKey = parser.NewContextKey()
)

// maxOpenBrackets caps the nesting of "[", since goldmark takes quadratic time on deep nesting. A deeper "["
// is read as text, and its link is still found through an outer bracket.
const maxOpenBrackets = 32

func (p linkParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	rest, position := block.PeekLine()
	open, _ := context.Get(openBracketsKey).(int)
	if rest[0] == ']' {
		context.Set(openBracketsKey, max(open-1, 0))
		return p.parseClosing(parent, block, context, open > 0)
	}
	if length := wikiLinkLength(rest); length > 0 && open == 0 {
		block.Advance(length)
		return &wikiLink{offset: position.Start}
	}
	if open == maxOpenBrackets {
		return nil
	}
	node := p.InlineParser.Parse(parent, block, context)
	if node != nil {
		context.Set(openBracketsKey, open+1)
	}
	return node
}

// wikiLinkLength returns the length of the wiki link, such as [[Page]], with which a line starts, or 0.
func wikiLinkLength(line []byte) int {
	if !bytes.HasPrefix(bytes.TrimPrefix(line, []byte("!")), []byte("[[")) {
		return 0
	}
	if wiki := wikiBrackets().FindSubmatch(line); wiki != nil {
		return len(wiki[1])
	}
	return 0
}

func (p linkParser) parseClosing(parent ast.Node, block text.Reader, context parser.Context, isOpen bool) ast.Node {
	rest, _ := block.PeekLine()
	line, position := block.Position()
	destination := position.Start + len("](")
	if node := p.InlineParser.Parse(parent, linkReader{Reader: block, lines: parent.Lines(), bracket: position.Start},
		context); node != nil {
		node.SetPos(destination) // an empty destination has no other record of its place
		return node
	}
	if !isOpen || !bytes.HasPrefix(rest, []byte("](")) {
		return nil
	}
	spaced := spacedDestination().FindSubmatch(rest)
	if spaced == nil {
		return nil
	}
	block.SetPosition(line, position)
	block.Advance(len("](")) // what follows may have a bare URL
	return &spacedLink{destination: text.NewSegment(destination, destination+len(spaced[1]))}
}

func (p linkParser) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	context.Set(openBracketsKey, 0)
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, context)
	}
}

// A linkReader limits how far goldmark looks ahead at a "]". Otherwise each "]" would cost a pass over its
// whole line or paragraph.
type linkReader struct {
	text.Reader
	lines   *text.Segments
	bracket int // the offset of the "]"
}

// PeekLine returns the line only as far as a destination can reach: up to a second "<", or up to more nested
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

// Value returns a segment's text. It finds the segment's first line by binary search, where goldmark would
// scan all lines.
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
