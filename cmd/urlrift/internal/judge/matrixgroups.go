package judge

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A MatrixGroup is the inputs on which the same parsers seem to disagree for one reason.
type MatrixGroup struct {
	Label    string           `json:"label"` // no other group has it
	Title    string           `json:"title"`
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
	groups, titles := []*MatrixGroup{}, labels{}
	for _, found := range s.grouper.Groups() {
		g := newMatrixGroup(found)
		g.Tripped = slices.ContainsFunc(found.Classes, func(class int) bool { return s.trippedClasses[class] })
		groups = append(groups, g)
		titles[g.Title]++
	}
	for _, g := range groups {
		g.Label = titles.of(g.Title, MinimalRow(g.Examples[0]).Input)
	}
	slices.SortStableFunc(groups, func(a, b *MatrixGroup) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.Count, a.Count))
	})
	return groups
}

// rank orders the groups. Two named hosts rank first, then a host and no host, and then the severities.
func (g *MatrixGroup) rank() compare.Severity {
	switch {
	case g.Examples[0].NoHost:
		return compare.SeverityDestination + 1
	case g.TwoHosts:
		return compare.SeverityDestination + 2
	}
	return g.Severity
}

func newMatrixGroup(found regress.Group[regress.Row]) *MatrixGroup {
	first := MinimalRow(found.Examples[0])
	g := &MatrixGroup{Severity: first.Severity, TwoHosts: first.TwoHosts, Count: found.Count, Examples: found.Examples}
	g.Title, g.Field = found.Title, cmp.Or(first.Differing...)
	if first.Explained {
		g.Cause = found.Cause
	}
	switch {
	case g.TwoHosts:
		g.Title, g.Field, g.Hosts = "two hosts, "+found.Title, regress.Host, map[string]string{}
		for name, a := range first.Answers {
			if host := regress.HostOf(a); host != "" {
				g.Hosts[name] = host
			}
		}
	case g.Severity == compare.SeverityNone && len(first.Compared) == 0:
		g.Title = "not compared"
	case g.Severity == compare.SeverityNone:
		g.Title = "no difference"
	}
	return g
}
