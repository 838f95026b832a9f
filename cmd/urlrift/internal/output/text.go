package output

import (
	"fmt"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

func writeText(run Run, s *tally.Summary) error {
	p := &screen.Page{Colour: run.Colour}
	p.Heading(screen.Bold, headline(s))
	byOutcome, bySeverity := totals(s)
	if byOutcome != "" {
		p.Prose("  outcomes    ", byOutcome)
	}
	if bySeverity != "" {
		p.Prose("  severities  ", bySeverity)
	}
	rest := *s
	var spelling []*tally.Group
	rest.Causes, spelling = setSpellingApart(s)
	for _, section := range sections(&rest) {
		p.Heading(screen.Bold, section.Title)
		for _, g := range section.Groups {
			textGroup(p, g, s.Total)
		}
	}
	if len(spelling) > 0 {
		p.Heading(screen.Bold, "Spelling only (--cause ID shows examples)")
	}
	for _, g := range spelling {
		p.Prose("  ", g.ID+": "+groupCount(g, s.Total))
	}
	for _, r := range remarks(s) {
		p.Heading(screen.Plain, r.Text)
		for _, item := range r.Items {
			p.Prose("  ", item)
		}
	}
	_, err := p.WriteTo(run)
	return err
}

// setSpellingApart keeps spelling out of the way of graver causes, unless the user
// has asked for it with a filter or the gate.
func setSpellingApart(s *tally.Summary) (shown, counted []*tally.Group) {
	isGraver := func(g *tally.Group) bool { return g.Severity > compare.SeveritySpelling }
	if s.Filtered || !slices.ContainsFunc(s.Causes, isGraver) {
		return s.Causes, nil
	}
	for _, g := range s.Causes {
		if isGraver(g) || g.Tripped {
			shown = append(shown, g)
		} else {
			counted = append(counted, g)
		}
	}
	return shown, counted
}

func textGroup(p *screen.Page, g *tally.Group, total int) {
	title := g.ID + ": " + groupCount(g, total)
	if g.Severity > compare.SeverityNone {
		title += ", severity " + g.Severity.String()
	}
	p.Heading(render.SeverityStyles[g.Severity], title)
	if g.Title != "" {
		p.Prose("  ", g.Title)
	}
	sourceWidth := 0
	for _, e := range g.Examples {
		sourceWidth = max(sourceWidth, screen.Width(screen.Escape(e.Source)))
	}
	for _, e := range g.Examples {
		textExample(p, e, sourceWidth)
	}
	if n := notShown(g, g.Examples); n > 0 {
		p.Line(p.Paint(screen.Dim, fmt.Sprintf("  and %s more; --format concise lists each", screen.Number(n))))
	}
	if mayGoElsewhere(g) {
		p.Prose("  ", explain.CheckWhichWasMeant)
	}
}

func textExample(p *screen.Page, e *tally.Example, sourceWidth int) {
	const widestBeside = 26 // a wider source takes a line of its own
	label := "  " + screen.Pad(screen.Escape(e.Source), sourceWidth+2)
	if sourceWidth > widestBeside {
		p.Line("  " + screen.Around(e.Source, len(e.Source), len(e.Source), screen.Columns-2).String())
		label = "       "
	}
	arrow := fmt.Sprintf("%*s", screen.Width(label), "-> ")
	if e.In == compare.InBase {
		label += "base "
	}
	excerpt := screen.Around(e.Text(), e.Start, e.End, screen.Columns-screen.Width(label+repeats(e)))
	if e.Text() == "" {
		excerpt.Before = "(empty)"
	}
	p.Line(p.Paint(screen.Dim, label) + excerpt.Before + p.Paint(screen.Red, excerpt.Span) + excerpt.After + p.Paint(screen.Dim, repeats(e)))
	switch {
	case e.PortableIsLong:
		p.Line(p.Paint(screen.Dim, arrow) + tooLongToShow)
	case e.Portable.Present:
		input := compare.Value{Text: e.Input, Present: true}
		p.Line(p.Paint(screen.Dim, arrow) + render.Around(e.Portable, input, screen.Columns-len(arrow)))
	}
	for _, note := range e.Notes {
		p.Prose("    ", note.Message)
	}
}

const tooLongToShow = "(too long to show; --format concise has it)"
