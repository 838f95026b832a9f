package screen

import (
	"bytes"
	"fmt"
	"strings"
)

// Columns is the width of a page.
const Columns = 80

// A Style is the parameter of an SGR escape sequence.
type Style string

// The styles.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// A Page is text for a terminal or a pipe. It escapes nothing: users' text must
// go through [Escape], [Show] or [Around] first.
type Page struct {
	bytes.Buffer
	Colour bool
}

// Paint styles s, if the page has colour.
func (p *Page) Paint(style Style, s string) string {
	if !p.Colour || style == Plain || s == "" {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + "\x1b[0m"
}

// Line writes one line.
func (p *Page) Line(s string) { p.WriteString(strings.TrimRight(s, " ") + "\n") }

// Linef writes one formatted line.
func (p *Page) Linef(format string, args ...any) { p.Line(fmt.Sprintf(format, args...)) }

// Gap makes sure of one blank line before what follows.
func (p *Page) Gap() {
	if p.Len() > 0 && !bytes.HasSuffix(p.Bytes(), []byte("\n\n")) {
		p.WriteByte('\n')
	}
}

// Heading starts a section.
func (p *Page) Heading(style Style, s string) {
	p.Gap()
	for _, line := range Wrap(s, Columns) {
		p.Line(p.Paint(style, line))
	}
}

// Prose wraps text beside a label, whose width is the indent.
func (p *Page) Prose(label, text string) { p.writeBeside(label, Wrap(text, Columns-Width(label))) }

// longestValue is how many lines one value may take. JSON has it whole.
const longestValue = 12

// Value shows users' text beside a label, over several lines if need be.
func (p *Page) Value(label, text string) {
	if text == "" {
		p.writeBeside(label, []string{p.Paint(Dim, "(empty)")})
		return
	}
	room := Columns - Width(label)
	p.writeBeside(label, Break(Clip(Show(text), longestValue*(room-1)), room))
}

func (p *Page) writeBeside(label string, lines []string) {
	for _, line := range lines {
		p.Line(label + line)
		label = strings.Repeat(" ", Width(label))
	}
}

// Marked shows text on one line, with carets under a span of it.
func (p *Page) Marked(indent, text string, start, end int) {
	e := Around(text, start, end, Columns-Width(indent)-1)
	p.Line(indent + e.Before + p.Paint(Red, e.Span) + e.After)
	p.Line(strings.Repeat(" ", Width(indent+e.Before)) + p.Paint(Red, strings.Repeat("^", max(Width(e.Span), 1))))
}
