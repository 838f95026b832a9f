package output

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

const (
	factIndent   = 14
	detailIndent = 20
	widestBeside = 26 // a wider place takes a line of its own
)

// writeText lays an outline out in 80 columns.
func writeText(p *screen.Page, o outline) {
	placeWidth := 0 // of the examples of one group
	for i, b := range o {
		switch b.kind {
		case titleBlock, sectionBlock:
			p.Heading(screen.Bold, screen.Escape(b.line[0].words))
		case groupBlock:
			p.Heading(b.style, screen.Escape(b.line[0].words))
			placeWidth = widestPlace(o[i+1:])
		case paragraphBlock:
			p.Heading(screen.Plain, screen.Escape(b.line[0].words))
		case flagBlock:
			p.Line("  " + b.line[0].words)
		case tableBlock:
			writeTextTable(p, b.rows)
		case entryBlock:
			if !slices.ContainsFunc(o[:i], func(earlier block) bool { return earlier.kind == entryBlock }) {
				p.Gap()
			}
			writeLine(p, "", 2, b.line)
		case factBlock, itemBlock:
			writeLabelled(p, "  ", b, factIndent)
		case detailBlock:
			writeLabelled(p, "    ", b, detailIndent)
		case answerBlock:
			writeLine(p, "    "+screen.Escape(b.label)+": ", 8, b.line)
		case exampleBlock, insteadBlock:
			writeExample(p, b, placeWidth)
		}
	}
}

// height is the number of lines that an outline takes as text.
func (o outline) height() int {
	var p screen.Page
	writeText(&p, o)
	return bytes.Count(p.Bytes(), []byte("\n"))
}

func writeLabelled(p *screen.Page, indent string, b block, width int) {
	if b.label != "" {
		indent = screen.Pad(indent+screen.Escape(b.label)+" ", width)
	}
	writeLine(p, indent, screen.Width(indent), b.line)
}

func widestPlace(rest outline) (width int) {
	for _, b := range rest {
		if b.kind == groupBlock {
			break
		}
		if b.kind == exampleBlock {
			width = max(width, screen.Width(screen.Escape(b.label)))
		}
	}
	return width
}

func writeExample(p *screen.Page, b block, placeWidth int) {
	start := "  " + screen.Pad(screen.Escape(b.label), placeWidth+2)
	if placeWidth > widestBeside {
		start = "       "
	}
	switch {
	case b.kind == insteadBlock:
		start = fmt.Sprintf("%*s", screen.Width(start), "-> ")
	case placeWidth > widestBeside:
		writeLine(p, "  ", 2, []phrase{place(b.label)})
	}
	writeLine(p, start, screen.Width(start), b.line)
}

// writeLine writes phrases after a start. One that does not fit begins a line at the indent.
func writeLine(p *screen.Page, start string, indent int, phrases []phrase) {
	if screen.Width(start) >= screen.Columns {
		p.Prose("    ", strings.TrimSpace(start))
		start = screen.Pad("", indent)
	}
	line, width, gap := p.Paint(screen.Dim, start), screen.Width(start), ""
	for _, ph := range phrases {
		for i, piece := range piecesOf(ph, screen.Columns-indent) {
			pieceWidth := screen.Width(piece.String())
			if i > 0 || width > indent && width+len(gap)+pieceWidth > screen.Columns {
				p.Line(line)
				line, width, gap = screen.Pad("", indent), indent, ""
			}
			line += gap + piece.Before + p.Paint(screen.Red, piece.Span) + piece.After
			width += len(gap) + pieceWidth
			gap = "  "
		}
	}
	p.Line(line)
}

// piecesOf wraps our words and a message, and shortens any other quote. A piece's span is
// what is at fault.
func piecesOf(ph phrase, room int) (pieces []screen.Excerpt) {
	before := screen.Escape(ph.words)
	switch {
	case ph.url != "" && ph.after == "":
		return []screen.Excerpt{{Before: ph.url}} // whole, so that a terminal can open it
	case ph.quote == "" || ph.isProse:
		for _, line := range screen.Wrap(strings.TrimSpace(before+" "+screen.Escape(ph.quote))+ph.after, room) {
			pieces = append(pieces, screen.Excerpt{Before: line})
		}
		return pieces
	case before != "":
		before += " "
	}
	const narrowest = 20
	e := screen.Around(ph.quote, ph.start, ph.end, max(room-screen.Width(before+ph.after), narrowest))
	if !ph.isMarked {
		e = screen.Excerpt{Before: e.String()}
	}
	return []screen.Excerpt{{Before: before + e.Before, Span: e.Span, After: e.After + ph.after}}
}

// writeTextTable may be wider than a page.
func writeTextTable(p *screen.Page, rows [][]string) {
	p.Gap()
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], screen.Width(screen.Escape(cell))+2)
		}
	}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += screen.Pad(screen.Escape(cell), widths[i])
		}
		p.Line(line)
	}
}
