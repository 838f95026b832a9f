package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A mathParser passes over a block between "$$" and "$$", in which f[x](\beta) is no link.
type mathParser struct{}

var (
	dollars = []byte("$$")
	// notMath matches code, and a paragraph that only happens to start with "$$".
	notMath    = regexp.MustCompile("`|~~~|^[^\n]*\\S(?s:.*)\n\\s*\n")
	endsLine   = regexp.MustCompile(`^[ \t\r]*(\n|$)`)
	mathEndKey = parser.NewContextKey()
)

func (mathParser) Trigger() []byte             { return []byte("$") }
func (mathParser) CanInterruptParagraph() bool { return true }
func (mathParser) CanAcceptIndentedLine() bool { return false }

func (mathParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, line := reader.PeekLine()
	source := reader.Source()
	rest, isOpener := bytes.CutPrefix(bytes.TrimLeft(source[line.Start:], " \t"), dollars)
	if !isOpener {
		return nil, parser.NoChildren
	}
	math, after, isClosed := bytes.Cut(rest, dollars)
	if !isClosed || !endsLine.Match(after) || notMath.Match(math) {
		return nil, parser.NoChildren
	}
	// These dollars may close math that has opened inside the paragraph above.
	if above, ok := context.LastOpenedBlock().Node.(*ast.Paragraph); ok && above.Lines().Len() > 0 &&
		bytes.LastIndex(source[above.Lines().At(0).Start:line.Start], dollars) >= 0 {
		return nil, parser.NoChildren
	}
	context.Set(mathEndKey, len(source)-len(after))
	reader.AdvanceToEOL()
	return ast.NewThematicBreak(), parser.NoChildren
}

func (mathParser) Continue(_ ast.Node, reader text.Reader, context parser.Context) parser.State {
	_, line := reader.PeekLine()
	if end, _ := context.Get(mathEndKey).(int); line.Start >= end {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (mathParser) Close(ast.Node, text.Reader, parser.Context) {}

// An inlineMathParser passes over $$x$$ in a line. The prices in "$$ or $$" have a space inside.
type inlineMathParser struct{}

var inlineMath = regexp.MustCompile("^\\$\\$[^$`\\s,.]([^$`]*[^$`\\s])?\\$\\$")

func (inlineMathParser) Trigger() []byte { return []byte("$") }

func (inlineMathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	math := inlineMath.Find(line)
	if math == nil {
		return nil
	}
	block.Advance(len(math))
	return ast.NewText()
}
