package matrix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// shownGroups caps the groups of one severity in text and Markdown.
const shownGroups = 12

// Write writes the groups, gravest first.
func (s *Summary) Write(o render.Outline) {
	o.Heading(1, s.headline())
	var counts []string
	for severity := compare.SeverityDestination; severity > compare.SeverityNone; severity-- {
		if n := s.Severities[severity]; n > 0 {
			counts = append(counts, screen.Number(n)+" "+severity.String())
		}
	}
	if len(counts) > 0 {
		o.Line("severities: " + strings.Join(counts, ", "))
	}
	s.writeParsers(o)
	for below := range compare.SeverityDestination + 1 {
		s.writeSeverity(o, compare.SeverityDestination-below)
	}
	output.WriteRemarks(o, &tally.Summary{Coverage: s.Coverage, Redacted: s.Redacted, Filtered: s.Filtered})
}

func (s *Summary) headline() string {
	differing := s.Total - s.Severities[compare.SeverityNone]
	compared := s.Total - s.Uncompared - s.Refused
	var text string
	switch {
	case compared == 0:
		text = "No input was compared."
	case differing == 0:
		text = fmt.Sprintf("The parsers differ on none of %s.", screen.Count(compared, "input"))
	default:
		text = fmt.Sprintf("The parsers differ on %s of %s (%s).", screen.Number(differing), screen.Count(compared, "input"), screen.Share(differing, compared))
	}
	if s.Uncompared > 0 {
		text += fmt.Sprintf(" Fewer than two took %s.", screen.Count(s.Uncompared, "input"))
	}
	if s.Refused > 0 {
		text += fmt.Sprintf(" Past a limit: %s.", screen.Count(s.Refused, "input"))
	}
	return text
}

func (s *Summary) writeParsers(o render.Outline) {
	compared := s.Compared
	if len(s.Parsers) == 1 && s.Causes != nil {
		compared = union(s.Parsers[0].Fields, []regress.Field{"valid"}) // with the frames
	}
	o.Line(render.Compared(compared))
	for _, p := range s.Parsers {
		var facts []string
		missing := slices.DeleteFunc(slices.Clone(compared), func(f regress.Field) bool { return f == "valid" || slices.Contains(p.Fields, f) })
		if len(missing) > 0 && p.acceptedAny {
			facts = append(facts, "gave no "+render.FieldList(missing))
		}
		if p.Skipped > 0 {
			facts = append(facts, "skipped "+screen.Count(p.Skipped, "input"))
		}
		if p.Faults > 0 {
			facts = append(facts, "no answer to "+screen.Count(p.Faults, "input"))
		}
		line := screen.Escape(render.ParserLabel(p.Name, p.Version))
		if len(facts) > 0 {
			line += ": " + strings.Join(facts, "; ")
		}
		o.Line(line)
	}
}

func (s *Summary) writeSeverity(o render.Outline, severity compare.Severity) {
	groups := slices.DeleteFunc(slices.Clone(s.Groups), func(g *Group) bool { return g.Severity != severity })
	if len(groups) == 0 {
		return
	}
	shown := groups[:min(len(groups), shownGroups)]
	isBrief := severity == compare.SeveritySpelling && s.Groups[0].Severity > severity && !s.Filtered &&
		!slices.ContainsFunc(groups, func(g *Group) bool { return g.tripped })
	if isBrief {
		o.Heading(3, fmt.Sprintf("spelling only: %s (--min-severity spelling shows them)", screen.Count(s.Severities[severity], "input")))
		return
	}
	for _, g := range shown {
		writeGroup(o, g)
	}
	if rest := groups[len(shown):]; len(rest) > 0 {
		inputs := 0
		for _, g := range rest {
			inputs += g.Count
		}
		o.Heading(3, fmt.Sprintf("%s: %s more, with %s (--format json has all)", severity, screen.Count(len(rest), "group"), screen.Count(inputs, "input")))
	}
}

func writeGroup(o render.Outline, g *Group) {
	title := g.Severity.String()
	cause, isExplained := g.Cause.Cause()
	switch {
	case isExplained:
		title += ", " + string(cause.ID)
	case g.Severity == compare.SeverityNone:
		title = "no difference"
	case g.Severity != compare.SeverityVerdict:
		title += ", in the " + string(g.Field)
	}
	o.Heading(3, title+": "+screen.Count(g.Count, "input"))
	if isExplained {
		o.Line(cause.Title)
	}
	first := g.Examples[0]
	o.Input(first.Input)
	o.Source(first.Input)
	writeSides(o, first)
	for _, e := range g.Examples[1:] {
		o.Detail("also", screen.Show(e.Input.Text))
	}
}
