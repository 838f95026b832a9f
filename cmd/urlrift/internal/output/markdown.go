package output

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

func writeMarkdown(run Run, s *tally.Summary) error {
	p := new(screen.Page)
	p.Linef("## urlrift: RFC 3986 against WHATWG\n\n**%s**\n", render.MarkdownProse(headline(s)))
	byOutcome, bySeverity := totals(s)
	if byOutcome != "" {
		p.Line("- Outcomes: " + byOutcome)
	}
	if bySeverity != "" {
		p.Line("- Severities: " + bySeverity)
	}
	if len(s.Causes) > 0 {
		p.Line("\n| cause | severity | inputs | share |\n|---|---|--:|--:|")
	}
	for _, g := range s.Causes {
		p.Linef("| %s | %s | %s | %s |", g.ID, g.Severity, screen.Number(g.Count), render.MarkdownProse(screen.Share(g.Count, s.Total)))
	}
	for _, r := range remarks(s) {
		p.Linef("\n%s\n", render.MarkdownProse(r.Text))
		for _, item := range r.Items {
			p.Line("- " + render.Code(item))
		}
	}
	for _, section := range sections(s) {
		p.Gap()
		p.Line("### " + section.Title)
		for _, g := range section.Groups {
			markdownGroup(p, g, s.Total)
		}
	}
	_, err := p.WriteTo(run)
	return err
}

func markdownGroup(p *screen.Page, g *tally.Group, total int) {
	p.Gap()
	p.Linef("#### %s: %s\n", render.MarkdownProse(g.ID), render.MarkdownProse(groupCount(g, total)))
	if cause, ok := compare.CauseID(g.ID).Cause(); ok {
		p.Linef("%s\n", render.MarkdownProse(g.Title+". "+cause.Matters+" "+cause.Advice))
	} else if g.Title != "" {
		p.Linef("%s\n", render.MarkdownProse(g.Title))
	}
	for _, e := range g.Examples {
		where := "at"
		if e.In == compare.InBase {
			where = "the base of"
		}
		excerpt := screen.Around(e.Text(), e.Start, e.End, render.MarkdownColumns)
		p.Linef("- %s, %s %s%s", render.Code(excerpt.String()), where, render.Code(screen.Show(e.Source)), repeats(e))
		switch {
		case e.PortableIsLong:
			p.Line("  - portable: " + tooLongToShow)
		case e.Portable.Present:
			p.Line("  - portable: " + render.Code(screen.Show(e.Portable.Text)))
		}
		for _, note := range e.Notes {
			p.Line("  - " + render.MarkdownProse(note.Message))
		}
	}
	if n := notShown(g, g.Examples); n > 0 {
		p.Linef("- and %s more; `--format concise` lists each", screen.Number(n))
	}
	if mayGoElsewhere(g) {
		p.Linef("\n%s", explain.CheckWhichWasMeant)
	}
}
