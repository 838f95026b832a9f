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

// matrixOutline has the groups, those with two hosts first.
func matrixOutline(s *judge.MatrixSummary, _ bool) (o outline) {
	if s.Causes != nil {
		return causeTableOutline(s)
	}
	o.title(matrixHeadline(s))
	if bySeverity := counts(s.Severities, severities); bySeverity != "" {
		o.facts("severities: " + bySeverity)
	}
	if s.TwoHosts > 0 {
		o.facts("two hosts: " + screen.Count(s.TwoHosts, "input"))
	}
	o.parsers(s)
	o.matrixGroups(s, s.Groups)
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
	return fmt.Sprintf("The parsers differ on %s of %s (%s).",
		screen.Number(differing), screen.Count(compared, "input"), screen.Share(differing, compared))
}

func (o *outline) parsers(s *judge.MatrixSummary) {
	fields := s.Compared
	if len(s.Parsers) == 1 && s.Causes != nil {
		fields = parsers.Union(s.Parsers[0].Fields, []regress.Field{parsers.Valid}) // with the frames
	}
	o.facts(compared(fields))
	for _, p := range s.Parsers {
		var facts []string
		missing := slices.DeleteFunc(slices.Clone(fields), func(f regress.Field) bool {
			return f == parsers.Valid || slices.Contains(p.Fields, f)
		})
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

// matrixGroups lists the first few groups of each severity, and counts the others. It leaves out no group
// that has two hosts or trips the gate.
func (o *outline) matrixGroups(s *judge.MatrixSummary, groups []*judge.MatrixGroup) {
	shown, leftOut := map[compare.Severity]int{}, map[compare.Severity]int{}
	for _, g := range groups {
		isSpared := g.Severity == compare.SeveritySpelling && s.Groups[0].Severity > g.Severity && !s.Filtered
		if g.Tripped || g.TwoHosts || shown[g.Severity] < shownGroups && !isSpared {
			shown[g.Severity]++
			o.matrixGroup(g)
		} else {
			leftOut[g.Severity] += g.Count
		}
	}
	if len(leftOut) > 0 {
		o.paragraph("Inputs in groups that are not shown: " + counts(leftOut, severities) +
			". --format json has all groups.")
	}
}

func (o *outline) matrixGroup(g *judge.MatrixGroup) {
	heading := g.Title + " (" + screen.Count(g.Count, "input") + ")"
	if g.Tripped {
		heading += " (trips the gate)"
	}
	o.group(heading, screen.Yellow)
	if cause, isExplained := g.Cause.Cause(); isExplained {
		o.facts(cause.Title)
	}
	first := judge.MinimalRow(g.Examples[0])
	o.input(first.Input)
	o.source(first.Input)
	o.sides(first)
	for _, e := range g.Examples[1:] {
		o.detail("also", withBase(judge.MinimalRow(e).Input)...)
	}
}

const legend = "A cell says how a parser reads the cause's examples: as a frame does (rfc, whatwg, both), " +
	"by splitting what RFC 3986 rejects (lenient), in a way of its own (own), " +
	"or not at all (rejects, skips, fault). A slash means that the examples gave different results."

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
	o.matrixGroups(s, slices.DeleteFunc(slices.Clone(s.Groups), func(g *judge.MatrixGroup) bool { return !g.Tripped }))
	o.remarks(s.Account)
	o.paragraph("To find where these parsers see two hosts in one URL, add --builtin.")
	return o
}
