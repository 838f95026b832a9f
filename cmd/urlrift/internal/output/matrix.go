package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// shownGroups caps the groups of one severity in text and Markdown.
const shownGroups = 12

// matrixOutline has the groups, gravest first.
func matrixOutline(s *judge.MatrixSummary, _ bool) (o outline) {
	if s.Causes != nil {
		return causeTableOutline(s)
	}
	o.title(matrixHeadline(s))
	if bySeverity := counts(s.Severities, severities); bySeverity != "" {
		o.facts("severities: " + bySeverity)
	}
	o.parsers(s)
	for below := range compare.SeverityDestination + 1 {
		o.groupsOfSeverity(s, compare.SeverityDestination-below)
	}
	o.remarks(s.Account)
	return o
}

func matrixHeadline(s *judge.MatrixSummary) string {
	differing := s.Total - s.Severities[compare.SeverityNone]
	compared := s.Total - s.Uncompared - s.Refused
	switch {
	case compared == 0:
		return "No input was compared."
	case differing == 0:
		return fmt.Sprintf("The parsers differ on none of %s.", screen.Count(compared, "input"))
	}
	return fmt.Sprintf("The parsers differ on %s of %s (%s).", screen.Number(differing), screen.Count(compared, "input"), screen.Share(differing, compared))
}

func (o *outline) parsers(s *judge.MatrixSummary) {
	fields := s.Compared
	if len(s.Parsers) == 1 && s.Causes != nil {
		fields = parsers.Union(s.Parsers[0].Fields, []regress.Field{parsers.Valid}) // with the frames
	}
	o.facts(compared(fields))
	for _, p := range s.Parsers {
		var facts []string
		missing := slices.DeleteFunc(slices.Clone(fields), func(f regress.Field) bool { return f == parsers.Valid || slices.Contains(p.Fields, f) })
		if len(missing) > 0 && p.AcceptedAny {
			facts = append(facts, "gave no "+screen.Words(missing))
		}
		if p.Skipped > 0 {
			facts = append(facts, "skipped "+screen.Count(p.Skipped, "input"))
		}
		if p.Faults > 0 {
			facts = append(facts, "no answer to "+screen.Count(p.Faults, "input"))
		}
		line := parsers.Title(p.Name, p.Version)
		if len(facts) > 0 {
			line += ": " + strings.Join(facts, "; ")
		}
		o.facts(line)
	}
}

func (o *outline) groupsOfSeverity(s *judge.MatrixSummary, severity compare.Severity) {
	groups := slices.DeleteFunc(slices.Clone(s.Groups), func(g *judge.MatrixGroup) bool { return g.Severity != severity })
	if len(groups) == 0 {
		return
	}
	listed := groups[:min(len(groups), shownGroups)]
	isBrief := severity == compare.SeveritySpelling && s.Groups[0].Severity > severity && !s.Filtered &&
		!slices.ContainsFunc(groups, func(g *judge.MatrixGroup) bool { return g.Tripped })
	if isBrief {
		o.group(fmt.Sprintf("spelling only: %s (--min-severity spelling shows them)", screen.Count(s.Severities[severity], "input")), screen.Yellow)
		return
	}
	for _, g := range listed {
		o.matrixGroup(g)
	}
	if rest := groups[len(listed):]; len(rest) > 0 {
		inputs := 0
		for _, g := range rest {
			inputs += g.Count
		}
		o.group(fmt.Sprintf("%s: %s more, with %s (--format json has all)", severity, screen.Count(len(rest), "group"), screen.Count(inputs, "input")), screen.Yellow)
	}
}

func (o *outline) matrixGroup(g *judge.MatrixGroup) {
	title := g.Severity.String()
	cause, isExplained := g.Cause.Cause()
	switch {
	case isExplained:
		title += ", " + string(cause.ID)
	case g.Severity == compare.SeverityNone && len(g.Examples[0].Compared) == 0:
		title = "not compared"
	case g.Severity == compare.SeverityNone:
		title = "no difference"
	case g.Severity != compare.SeverityVerdict:
		title += ", in the " + string(g.Field)
	}
	o.group(title+": "+screen.Count(g.Count, "input"), screen.Yellow)
	if isExplained {
		o.facts(cause.Title)
	}
	first := g.Examples[0]
	o.input(first.Input)
	o.source(first.Input)
	o.sides(first)
	for _, e := range g.Examples[1:] {
		o.detail("also", quote(e.Input.Text))
	}
}

const legend = "A cell says what a parser does with the cause's examples. rfc, whatwg, both: it reads them as that frame does. " +
	"lenient: it accepts what RFC 3986 rejects, and only splits it. own: its reading is none of those. " +
	"rejects, skips: it has no reading. fault: it gave no answer."

// causeTableOutline says what each parser does for each cause.
func causeTableOutline(s *judge.MatrixSummary) (o outline) {
	o.title("What each parser does, by cause")
	o.parsers(s)
	rows := [][]string{{"cause"}}
	for _, p := range s.Parsers {
		rows[0] = append(rows[0], p.Name)
	}
	for _, cause := range s.Causes {
		cells := []string{string(cause.ID)}
		for _, p := range s.Parsers {
			cells = append(cells, strings.ReplaceAll(screen.Words(cause.Does[p.Name]), " ", "/"))
		}
		rows = append(rows, cells)
	}
	o = append(o, block{kind: tableBlock, rows: rows})
	o.paragraph(legend)
	o.remarks(s.Account)
	return o
}
