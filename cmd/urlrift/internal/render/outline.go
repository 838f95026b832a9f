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

// heading and line are for our own words.
func (o Outline) heading(level int, text string) {
	if o.markdown {
		o.page.Gap()
		o.page.Linef("%s %s\n", strings.Repeat("#", level+1), MarkdownProse(text))
	} else {
		o.page.Heading(headingStyles[level], text)
	}
}

func (o Outline) line(text string) {
	if o.markdown {
		o.page.Line("- " + MarkdownProse(text))
	} else {
		o.page.Prose("  ", text)
	}
}

const detailIndent = 20

// item starts a case, and detail adds to it. Both take escaped text.
func (o Outline) item(text string) {
	if o.markdown {
		o.page.Line("- " + Code(screen.Clip(text, MarkdownColumns)))
	} else {
		o.page.Line("  " + screen.Clip(text, screen.Columns-2))
	}
}

func (o Outline) detail(label, text string) {
	if o.markdown {
		o.page.Linef("  - %s: %s", MarkdownProse(label), Code(screen.Clip(text, MarkdownColumns)))
	} else {
		label = screen.Pad("    "+label+" ", detailIndent)
		o.page.Line(o.page.Paint(screen.Dim, label) + screen.Clip(text, screen.Columns-screen.Width(label)))
	}
}

func (o Outline) input(in regress.Input) {
	o.item(Shown(regress.Some(in.Text)))
	if in.Base.Present {
		o.detail("base", Shown(in.Base))
	}
}

func (o Outline) source(in regress.Input) {
	if in.Source != "" {
		o.detail("at", screen.Around(in.Source, len(in.Source), len(in.Source), screen.Columns-detailIndent).String())
	}
}

// changes lists each change, old beside new. Unless all is set, it leaves out an href
// or request target that follows another change, since they only repeat it.
func (o Outline) changes(list []regress.Change, all bool) {
	for i, c := range list {
		repeatsEarlier := i > 0 && (c.Field == regress.Href || c.Field == regress.RequestTarget)
		if repeatsEarlier && !all {
			continue
		}
		const arrow = "  ->  "
		room := screen.Columns - max(detailIndent, len(c.Field)+5)
		before := Around(c.Old, c.New, room-len(arrow))
		after := Around(c.New, c.Old, room-len(arrow))
		if o.markdown || screen.Width(before+arrow+after) <= room {
			o.detail(string(c.Field), before+arrow+after)
		} else {
			o.detail(string(c.Field), before)
			o.detail(strings.Repeat(" ", len(c.Field)), "->  "+after)
		}
	}
}

// message shows a parser's own words: their first line and their last.
func (o Outline) message(text string) {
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
			o.detail("message", line)
		} else {
			o.page.Prose(screen.Pad("    message", detailIndent), line)
		}
	}
}
