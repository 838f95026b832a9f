package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// An admonitionParser reads MkDocs's blocks whose indented body is text, and not code:
// admonitions ("!!!", "???"), tabs ("===") and the definitions of a list (":").
type admonitionParser struct{}

var admonitionMarker = regexp.MustCompile(`^ {0,3}(?:(!!!|\?\?\?\+?)(?:[ \t]+\S|\w)|(===[!+]*|:)[ \t]+\S)`)

func (admonitionParser) Trigger() []byte             { return []byte("!?=:") }
func (admonitionParser) CanInterruptParagraph() bool { return true }
func (admonitionParser) CanAcceptIndentedLine() bool { return false }

// Open consumes only the marker. The rest of the line is a title, which may have links, and is read as the
// body's first line.
func (admonitionParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	marker := admonitionMarker.FindSubmatchIndex(line)
	if marker == nil {
		return nil, parser.NoChildren
	}
	end := max(marker[3], marker[5])
	reader.Advance(end + util.TrimLeftSpaceLength(line[end:]))
	return ast.NewBlockquote(), parser.HasChildren
}

func (admonitionParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	const bodyIndent = 4
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		return parser.Continue | parser.HasChildren
	}
	body, padding := util.IndentPosition(line, reader.LineOffset(), bodyIndent)
	if body < 0 {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(body, padding)
	return parser.Continue | parser.HasChildren
}

func (admonitionParser) Close(ast.Node, text.Reader, parser.Context) {}
