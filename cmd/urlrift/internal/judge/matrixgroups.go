package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A MatrixGroup is the inputs on which the same parsers seem to disagree for one reason.
type MatrixGroup struct {
	Label    string           `json:"label"` // no other group has it
	Severity compare.Severity `json:"severity"`
	TwoHosts bool             `json:"two_hosts"`
	// Hosts has, with TwoHosts, the host that each parser names for the first example.
	Hosts   map[string]string `json:"hosts,omitempty"`
	Cause   compare.CauseID   `json:"cause,omitempty"` // the gravest, if the frames explain the split
	Field   regress.Field     `json:"field,omitempty"` // that differs most gravely
	Count   int               `json:"count"`
	Tripped bool              `json:"tripped"` // an input of the group trips the gate
	// Examples are the first few distinct rows. If the rows were shrunk, they are the plainest.
	Examples []regress.Row `json:"examples"`

	feature string
}

const examplesPerGroup = 3

// MinimalRow returns the row of the minimal input, or the row itself if it was not shrunk.
func MinimalRow(row regress.Row) regress.Row { return *cmp.Or(row.Minimal, &row) }

// chooseRows keeps the first few distinct rows or, if they were shrunk, the plainest.
func chooseRows(rows []regress.Row) (chosen []regress.Row) {
	for _, row := range rows {
		isSame := func(other regress.Row) bool { return MinimalRow(other).Input.Text == MinimalRow(row).Input.Text }
		if !slices.ContainsFunc(chosen, isSame) {
			chosen = append(chosen, row)
		}
	}
	if chosen[0].Minimal != nil {
		slices.SortStableFunc(chosen, func(a, b regress.Row) int {
			return complexity(MinimalRow(a).Input) - complexity(MinimalRow(b).Input)
		})
	}
	return chosen[:min(len(chosen), examplesPerGroup)]
}

func (s *MatrixSummary) groups() []*MatrixGroup {
	groups := []*MatrixGroup{}
	for _, found := range s.grouper.Groups() {
		g := &MatrixGroup{Count: found.Count, Examples: found.Examples}
		g.feature = shownFeature(found.Feature, s.options.Redactor)
		g.Tripped = slices.ContainsFunc(found.Classes, func(class int) bool { return s.trippedClasses[class] })
		g.describe(MinimalRow(g.Examples[0]))
		groups = append(groups, g)
	}
	slices.SortStableFunc(groups, func(a, b *MatrixGroup) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.Count, a.Count))
	})
	var choices [][]string
	for _, g := range groups {
		withIts := withFeature(g.Label, g.feature)
		choices = append(choices, []string{g.Label, withIts, withIts + fewest(MinimalRow(g.Examples[0]))})
	}
	for i, label := range distinctLabels(choices) {
		groups[i].Label = label
	}
	return groups
}

// rank orders the groups. A group with two hosts ranks above every severity.
func (g *MatrixGroup) rank() compare.Severity {
	if g.TwoHosts {
		return compare.SeverityDestination + 1
	}
	return g.Severity
}

// describe fills in what the group's first example shows.
func (g *MatrixGroup) describe(first regress.Row) {
	g.Severity, g.TwoHosts, g.Label = first.Severity, first.TwoHosts, first.Severity.String()
	if len(first.Differing) > 0 {
		g.Field = first.Differing[0]
	}
	if g.TwoHosts {
		g.Label, g.Field, g.Hosts = "two hosts", regress.Host, map[string]string{}
		for name, a := range first.Answers {
			if host := regress.HostOf(a); host != "" {
				g.Hosts[name] = host
			}
		}
	}
	switch {
	case first.Explained:
		g.Cause = first.Causes[0]
		g.Label += ", " + string(g.Cause)
	case g.TwoHosts:
		g.Label = withFeature(g.Label, g.feature)
		g.feature = ""
	case g.Severity == compare.SeverityNone && len(first.Compared) == 0:
		g.Label = "not compared"
	case g.Severity == compare.SeverityNone:
		g.Label = "no difference"
	case g.Severity != compare.SeverityVerdict && string(g.Field) != g.Label:
		g.Label += ", in the " + string(g.Field)
	}
}

// fewest returns a phrase that names the parsers in the minority, as in ", apart: java". With only two
// parsers there is no minority, and it returns "".
func fewest(row regress.Row) string {
	side := slices.MinFunc(row.Sides, func(a, b regress.Side) int { return len(a.Parsers) - len(b.Parsers) })
	if len(row.Answers) <= 2 {
		return ""
	}
	return ", apart: " + strings.Join(side.Parsers, " and ")
}
