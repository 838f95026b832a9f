package render

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/known"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Check is what came of running a baseline's inputs again.
type Check struct {
	Path     string
	Old, New *regress.Baseline // for their labels
	drift.Coverage
	Drifts *drift.Log // without the accepted ones
	Groups []*drift.Group

	Accepted int
	Gone     []known.Gone
}

func label(b *regress.Baseline) string {
	return screen.Clip(screen.Escape(ParserLabel(cmp.Or(b.ParserName, b.Parser), b.ParserVersion)), screen.Columns-len("  from: "))
}

const (
	screenLines  = 40
	shownChanges = 3
)

// Text writes the groups on one screen. To fit, the last ones give up their details,
// and then their place.
func (c *Check) Text(p *screen.Page) {
	inAll := min(len(c.Groups), screenLines)
	inFull := 0
	for inFull < inAll && c.Groups[inFull].Severity > compare.SeveritySpelling {
		inFull++
	}
	for inAll > 1 && c.height(inFull, inAll) > screenLines {
		if inFull > 0 {
			inFull--
		} else {
			inAll--
		}
	}
	c.layOut(p, inFull, inAll)
}

func (c *Check) height(inFull, inAll int) int {
	var p screen.Page
	c.layOut(&p, inFull, inAll)
	return bytes.Count(p.Bytes(), []byte("\n"))
}

func (c *Check) layOut(p *screen.Page, inFull, inAll int) {
	o := NewOutline(p, false)
	c.head(o)
	for _, g := range c.Groups[:inFull] {
		driftInFull(o, g)
	}
	if inAll > inFull {
		p.Gap()
	}
	for _, g := range c.Groups[inFull:inAll] {
		driftInBrief(p, g)
	}
	if rest := c.Groups[inAll:]; len(rest) > 0 {
		inputs := 0
		for _, g := range rest {
			inputs += g.Count
		}
		p.Linef("and %s, of %s (--format json has them all)", screen.Count(len(rest), "more group"), screen.Count(inputs, "input"))
	}
	o.Gone(c.Gone)
}

func (c *Check) head(o Outline) {
	total := screen.Count(c.Total, "input")
	switch {
	case c.Drifts.Len() > 0:
		o.Heading(1, fmt.Sprintf("Drift on %s of %s, in %s (old -> new).", screen.Number(c.Drifts.Len()), total, screen.Count(len(c.Groups), "group")))
	case c.Accepted > 0:
		o.Heading(1, "No new drift on "+total+".")
	default:
		o.Heading(1, "No drift on "+total+".")
	}
	if c.Drifts.Len() > 0 || label(c.Old) != label(c.New) {
		o.Line("from: " + label(c.Old))
		o.Line("to:   " + label(c.New))
	}
	for _, line := range c.remarks() {
		o.Line(line)
	}
}

// remarks say what the verdict rests on.
func (c *Check) remarks() []string {
	lines := []string{Compared(c.Compared())}
	if c.Skipped > 0 {
		lines = append(lines, "skipped, and not compared: "+screen.Count(c.Skipped, "input"))
	}
	if c.Accepted > 0 {
		lines = append(lines, "accepted: "+screen.Count(c.Accepted, "known departure"))
	}
	return lines
}

func driftHeading(g *drift.Group) string {
	return fmt.Sprintf("%s: %s (%s)", g.Severity, screen.Escape(g.Label), screen.Count(g.Count, "input"))
}

// driftInBrief gives a group of spelling one line, and another its gravest change too.
func driftInBrief(p *screen.Page, g *drift.Group) {
	heading, input := driftHeading(g), InputOnOneLine(g.Example.Input)
	c := g.MainChanges()[0]
	change := fmt.Sprintf("%s: %s -> %s", c.Field, Shown(c.Old), Shown(c.New))
	fits := func(line string) bool { return screen.Width(line) <= screen.Columns && !c.Lost }
	if g.Severity == compare.SeveritySpelling {
		line := heading + ": " + input
		if fits(line + "  " + change) {
			line += "  " + change
		}
		p.Line(screen.Clip(line, screen.Columns))
		return
	}
	p.Line(p.Paint(screen.Yellow, heading))
	if line := "  " + input + "   " + change; fits(line) {
		p.Line(line)
		return
	}
	o := NewOutline(p, false)
	o.Item(input)
	o.Changes([]regress.Change{c}, true)
}

func driftInFull(o Outline, g *drift.Group) {
	o.Heading(3, driftHeading(g))
	o.Input(g.Example.Input)
	changes := g.MainChanges()
	o.Changes(changes[:min(len(changes), shownChanges)], true)
	if len(changes) > shownChanges {
		o.Detail("and", screen.Count(len(changes)-shownChanges, "more field"))
	}
	o.Message(g.Example.Error)
	if cause, ok := g.Cause.Cause(); ok {
		text := cause.Title
		if string(g.Cause) != g.Label {
			text = string(g.Cause)
		}
		o.Detail("cause", text)
	}
	o.Source(g.Example.Input)
}
