package run

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
)

// A Filter chooses which findings are listed. It has no bearing on totals or on the gate.
type Filter struct {
	Causes      []compare.CauseID
	MinSeverity compare.Severity
	// SparesSpelling leaves out what is only spelling, unless the gate or the rest of the filter asks for it.
	SparesSpelling bool
}

// IsSet reports whether the user has asked to leave anything out.
func (f Filter) IsSet() bool { return len(f.Causes) > 0 || f.MinSeverity > compare.SeverityNone }

// Lists reports whether a finding is listed. --min-severity does not hide a finding that trips the
// gate and has no severity at all, such as an input that both frames reject. It never hides a slip.
func (f Filter) Lists(id compare.CauseID, severity compare.Severity, trips bool) bool {
	isGraveEnough := severity >= f.MinSeverity || trips && severity == compare.SeverityNone || slip.Is(id)
	return isGraveEnough && (len(f.Causes) == 0 || slices.Contains(f.Causes, id))
}

// Spares reports whether a finding is only counted, because it is mere spelling.
func (f Filter) Spares(found *Finding) bool {
	return f.SparesSpelling && found.Severity == compare.SeveritySpelling && !found.Trips && !f.IsSet()
}

// ListsRecord reports whether the record of an input with these findings is written.
func (f Filter) ListsRecord(severity compare.Severity, findings []Finding) bool {
	isChosen := func(found Finding) bool { return slices.Contains(f.Causes, found.FilterID()) }
	isListed := func(found Finding) bool { return f.Lists(found.FilterID(), found.Severity, found.Trips) }
	if slices.ContainsFunc(findings, isListed) {
		return true
	}
	return severity >= f.MinSeverity && (len(f.Causes) == 0 || slices.ContainsFunc(findings, isChosen))
}
