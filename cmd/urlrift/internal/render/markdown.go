package render

import (
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

// code puts escaped text in a code span, where nothing is markup or a link. It
// must not be used in a table, where a "|" ends the cell even inside a span.
func code(s string) string {
	if s == "" {
		return "(empty)"
	}
	if !strings.Contains(s, "`") {
		return "`" + s + "`"
	}
	fence := "``"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	return fence + " " + s + " " + fence
}

// markdownProse is for our own sentences, which quote URL punctuation.
var markdownProse = strings.NewReplacer(`\`, `\\`, "`", "\\`", "|", `\|`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`).Replace

const markdownColumns = 120

// SummaryMarkdown writes a report for a pull request or a job summary.
func SummaryMarkdown(p *screen.Page, s *tally.Summary) {
	p.Linef("## urlrift: RFC 3986 against WHATWG\n\n**%s**\n", markdownProse(headline(s)))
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
		p.Linef("| %s | %s | %s | %s |", g.ID, g.Severity, screen.Number(g.Count), markdownProse(screen.Share(g.Count, s.Total)))
	}
	for _, r := range remarks(s) {
		p.Linef("\n%s\n", markdownProse(r.Text))
		for _, item := range r.Items {
			p.Line("- " + code(item))
		}
	}
	for _, section := range sections(s) {
		p.Gap()
		p.Line("### " + section.Title)
		for _, g := range section.Groups {
			markdownGroup(p, g, s.Total)
		}
	}
}

func markdownGroup(p *screen.Page, g *tally.Group, total int) {
	p.Gap()
	p.Linef("#### %s: %s\n", markdownProse(g.ID), markdownProse(groupCount(g, total)))
	if cause, ok := compare.CauseID(g.ID).Cause(); ok {
		p.Linef("%s\n", markdownProse(g.Title+". "+cause.Matters+" "+cause.Advice))
	} else if g.Title != "" {
		p.Linef("%s\n", markdownProse(g.Title))
	}
	for _, e := range g.Examples {
		where := "at"
		if e.In == compare.InBase {
			where = "the base of"
		}
		excerpt := screen.Around(e.Text(), e.Start, e.End, markdownColumns)
		p.Linef("- %s, %s %s", code(excerpt.String()), where, code(screen.Show(e.Source)))
		if portable := screen.Show(e.Portable.Text); e.Portable.Present && len(portable) <= 2*markdownColumns {
			p.Line("  - portable: " + code(portable))
		}
		for _, note := range e.Notes {
			p.Line("  - " + markdownProse(note.Message))
		}
	}
}
