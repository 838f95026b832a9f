package render

import (
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

// An Outline is a report of headings and cases, for the terminal or as Markdown.
type Outline struct {
	page     *screen.Page
	markdown bool
}

// NewOutline writes to p.
func NewOutline(p *screen.Page, markdown bool) Outline { return Outline{page: p, markdown: markdown} }

var headingStyles = map[int]screen.Style{1: screen.Bold, 2: screen.Bold, 3: screen.Yellow}

// Heading starts a section. It takes our own words, as Line and Paragraph do.
func (o Outline) Heading(level int, text string) {
	if o.markdown {
		o.page.Gap()
		o.page.Linef("%s %s\n", strings.Repeat("#", level+1), MarkdownProse(text))
	} else {
		o.page.Heading(headingStyles[level], text)
	}
}

// Line is one fact under a heading.
func (o Outline) Line(text string) {
	if o.markdown {
		o.page.Line("- " + MarkdownProse(text))
	} else {
		o.page.Prose("  ", text)
	}
}

const detailIndent = 20

// Paragraph stands by itself.
func (o Outline) Paragraph(text string) {
	o.page.Gap()
	if o.markdown {
		o.page.Line(MarkdownProse(text))
		o.page.Gap()
	} else {
		o.page.Prose("", text)
	}
}

// Table takes escaped cells, and its header first. It may be wider than a page.
func (o Outline) Table(rows [][]string) {
	o.page.Gap()
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], screen.Width(cell)+2)
		}
	}
	for n, row := range rows {
		var line string
		for i, cell := range row {
			if o.markdown {
				line += "| " + MarkdownProse(cell) + " "
			} else {
				line += screen.Pad(cell, widths[i])
			}
		}
		if o.markdown {
			line += "|"
		}
		o.page.Line(line)
		if o.markdown && n == 0 {
			o.page.Line("|" + strings.Repeat("---|", len(row)))
		}
	}
}

// Answer adds to a case who answers what: our own word, escaped text, or both.
func (o Outline) Answer(who, word, text string) {
	if o.markdown {
		if text != "" {
			text = Code(text)
		}
		o.page.Linef("  - %s: %s", MarkdownProse(who), strings.TrimSpace(word+" "+text))
		return
	}
	what := strings.TrimSpace(word + " " + text)
	if line := "    " + who + ": "; screen.Width(line+what) <= screen.Columns {
		o.page.Line(o.page.Paint(screen.Dim, line) + what)
		return
	}
	o.page.Prose("    ", who+":")
	o.page.Prose("        ", what)
}

// Item starts a case. It takes escaped text, as Detail does.
func (o Outline) Item(text string) {
	if o.markdown {
		o.page.Line("- " + Code(screen.Clip(text, MarkdownColumns)))
	} else {
		o.page.Line("  " + screen.Clip(text, screen.Columns-2))
	}
}

// Detail adds to a case.
func (o Outline) Detail(label, text string) {
	if o.markdown {
		o.page.Linef("  - %s: %s", MarkdownProse(label), Code(screen.Clip(text, MarkdownColumns)))
	} else {
		label = screen.Pad("    "+label+" ", detailIndent)
		o.page.Line(o.page.Paint(screen.Dim, label) + screen.Clip(text, screen.Columns-screen.Width(label)))
	}
}

// Input starts a case with an input and its base.
func (o Outline) Input(in regress.Input) {
	o.Item(Shown(regress.Some(in.Text)))
	if in.Base.Present {
		o.Detail("base", Shown(in.Base))
	}
}

// Source adds where an input was found.
func (o Outline) Source(in regress.Input) {
	if in.Source != "" {
		o.Detail("at", screen.Around(in.Source, len(in.Source), len(in.Source), screen.Columns-detailIndent).String())
	}
}

// Changes lists each change, old beside new. Unless all is set, it leaves out an href
// or request target that follows another change, since they only repeat it.
func (o Outline) Changes(list []regress.Change, all bool) {
	for i, c := range list {
		repeatsEarlier := i > 0 && !isOfComponent(c)
		if repeatsEarlier && !all {
			continue
		}
		const arrow = "  ->  "
		room := screen.Columns - max(detailIndent, len(c.Field)+5)
		before := Around(c.Old, c.New, room-len(arrow))
		after := Around(c.New, c.Old, room-len(arrow))
		if c.Lost && !c.New.Present {
			after = "(no longer given)"
		}
		if o.markdown || screen.Width(before+arrow+after) <= room {
			o.Detail(string(c.Field), before+arrow+after)
		} else {
			o.Detail(string(c.Field), before)
			o.Detail(strings.Repeat(" ", len(c.Field)), "->  "+after)
		}
	}
}

// isOfComponent is false for the href and the request target, which repeat the components.
func isOfComponent(c regress.Change) bool {
	return c.Field != regress.Href && c.Field != regress.RequestTarget
}

// Message shows a parser's own words: their first line and their last.
func (o Outline) Message(text string) {
	lines := strings.Split(text, "\n")
	if len(lines) > 2 {
		lines = []string{lines[0], lines[len(lines)-1]}
	}
	for _, line := range lines {
		if line == "" {
			continue
		}
		line = screen.Clip(screen.Escape(line), 3*(screen.Columns-detailIndent))
		if o.markdown {
			o.Detail("message", line)
		} else {
			o.page.Prose(screen.Pad("    message", detailIndent), line)
		}
	}
}
