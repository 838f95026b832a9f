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

// Text writes the groups on one screen: the gravest in full, and others a line each.
func (c *Check) Text(p *screen.Page) {
	inFull := 0
	for inFull < len(c.Groups) && c.Groups[inFull].Severity > compare.SeveritySpelling {
		inFull++
	}
	inAll := len(c.Groups)
	// Groups give up their details first, but for a few, and then their place.
	const fewInFull = 3
	for inAll > 1 && c.height(inFull, inAll) > screenLines {
		if inFull > fewInFull || inFull == inAll {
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
		driftGroup(o, g)
	}
	if inAll > inFull {
		p.Gap()
	}
	for _, g := range c.Groups[inFull:inAll] {
		p.Line(screen.Clip(driftHeading(g)+": "+InputOnOneLine(g.Example.Input), screen.Columns))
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

func driftGroup(o Outline, g *drift.Group) {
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
