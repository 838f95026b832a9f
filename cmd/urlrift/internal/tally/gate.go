package tally

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// A Gate is the value of --fail-on. The zero value never trips.
type Gate struct {
	words      []string
	severities []compare.Severity
	outcomes   []compare.Outcome
	causes     []compare.CauseID
}

// Set adds a comma-separated list of severities, outcomes and cause ids.
func (g *Gate) Set(list string) error {
	for word := range strings.SplitSeq(list, ",") {
		word = strings.TrimSpace(word)
		var severity compare.Severity
		var outcome compare.Outcome
		_, isCause := compare.CauseID(word).Cause()
		switch {
		case severity.UnmarshalText([]byte(word)) == nil:
			g.severities = append(g.severities, severity)
		case outcome.UnmarshalText([]byte(word)) == nil:
			g.outcomes = append(g.outcomes, outcome)
		case isCause:
			g.causes = append(g.causes, compare.CauseID(word))
		default:
			return fmt.Errorf("%q is no severity, outcome or cause id (see urlrift causes)", word)
		}
		g.words = append(g.words, word)
	}
	return nil
}

func (g *Gate) String() string { return strings.Join(g.words, ",") }

// Type names the value in the help.
func (*Gate) Type() string { return "LIST" }

// IsSet reports whether there is a gate.
func (g *Gate) IsSet() bool { return len(g.words) > 0 }

// MildestSeverity returns the mildest of the gate's severities, or none if it has none.
func (g *Gate) MildestSeverity() compare.Severity {
	if len(g.severities) == 0 {
		return compare.SeverityNone
	}
	return slices.Min(g.severities)
}

// Trips judges an input by those of its findings that are not accepted.
func (g *Gate) Trips(outcome compare.Outcome, findings []compare.Finding) bool {
	severity := compare.SeverityNone
	for _, f := range findings {
		if slices.Contains(g.causes, f.ID) {
			return true
		}
		severity = max(severity, f.Severity)
	}
	if outcome == compare.Refused && g.IsSet() {
		return true // it was not compared, so it passes no gate
	}
	graveEnough := len(g.severities) > 0 && severity >= slices.Min(g.severities)
	return graveEnough || slices.Contains(g.outcomes, outcome)
}

// A Filter chooses what is listed. It has no bearing on totals or on the gate.
type Filter struct {
	Causes      []compare.CauseID
	MinSeverity compare.Severity
}

// IsSet reports whether anything is left out.
func (f Filter) IsSet() bool { return len(f.Causes) > 0 || f.MinSeverity > compare.SeverityNone }

// listsFinding does not let --min-severity hide what trips the gate and has no
// severity at all, such as an input that both frames reject.
func (f Filter) listsFinding(found compare.Finding, trips bool) bool {
	graveEnough := found.Severity >= f.MinSeverity || trips && found.Severity == compare.SeverityNone
	return graveEnough && (len(f.Causes) == 0 || slices.Contains(f.Causes, found.ID))
}

func (f Filter) listsRecord(severity compare.Severity, findings []compare.Finding) bool {
	if severity < f.MinSeverity {
		return false
	}
	isChosen := func(found compare.Finding) bool { return slices.Contains(f.Causes, found.ID) }
	return len(f.Causes) == 0 || slices.ContainsFunc(findings, isChosen)
}
