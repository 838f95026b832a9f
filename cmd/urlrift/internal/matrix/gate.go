package matrix

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// Trips judges a row. A fault trips any gate, since nobody knows where that parser goes.
func Trips(gate *tally.Gate, row regress.Row) bool {
	findings := []compare.Finding{{Severity: row.Severity}}
	for _, id := range row.Causes {
		findings = append(findings, compare.Finding{ID: id})
	}
	return gate.Trips(row.Outcome, findings) || gate.IsSet() && hasFault(row)
}

// neededFields has, for each severity that a verdict alone cannot reach, the fields of
// which one must be compared for a gate on it to mean anything.
var neededFields = map[compare.Severity][]regress.Field{
	compare.SeverityPath:        {regress.Href, regress.Host, regress.Path, regress.RequestTarget},
	compare.SeverityDestination: {regress.Href, regress.Host},
}

// noteSharedFields notes what the parser could be compared on, where another accepts the input too.
func (p *Parser) noteSharedFields(row regress.Row) {
	own := row.Answers[p.Name]
	for name, other := range row.Answers {
		if name == p.Name || !own.Valid || !other.Valid {
			continue
		}
		p.acceptedWithAnother = true
		for field := range own.Fields {
			if _, isShared := other.Fields[field]; isShared && !slices.Contains(p.sharedFields, field) {
				p.sharedFields = append(p.sharedFields, field)
			}
		}
	}
}

// CheckGateHadEnough returns an error if too little was compared for the gate to pass.
func (s *Summary) CheckGateHadEnough() error {
	gate := &s.options.Gate
	if gate.IsSet() && s.Total > 0 && s.Uncompared == s.Total {
		return errors.New("no input was taken by two parsers, so the gate has nothing to pass")
	}
	needed := neededFields[gate.MildestSeverity()]
	isNeeded := func(f regress.Field) bool { return slices.Contains(needed, f) }
	var uncompared []*Parser
	for _, p := range s.Parsers {
		if len(needed) > 0 && p.acceptedWithAnother && !slices.ContainsFunc(p.sharedFields, isNeeded) {
			uncompared = append(uncompared, p)
		}
	}
	if len(uncompared) == 0 {
		return nil
	}
	// Of two that share nothing, the one that says less is to be mended.
	p := slices.MinFunc(uncompared, func(a, b *Parser) int { return len(a.Fields) - len(b.Fields) })
	return fmt.Errorf("--fail-on %s cannot pass: %s must give one of the fields %s, and so must another parser",
		gate, p.Name, render.FieldList(needed))
}
