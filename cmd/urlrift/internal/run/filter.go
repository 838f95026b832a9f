package run

import (
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Filter chooses which findings are listed. It has no bearing on totals or on the gate.
type Filter struct {
	Causes      []compare.CauseID
	MinSeverity compare.Severity
}

// IsSet reports whether anything is left out.
func (f Filter) IsSet() bool { return len(f.Causes) > 0 || f.MinSeverity > compare.SeverityNone }

// Lists reports whether a finding is listed. --min-severity does not hide a finding that trips the
// gate and has no severity at all, such as an input that both frames reject.
func (f Filter) Lists(id compare.CauseID, severity compare.Severity, trips bool) bool {
	isGraveEnough := severity >= f.MinSeverity || trips && severity == compare.SeverityNone
	return isGraveEnough && (len(f.Causes) == 0 || slices.Contains(f.Causes, id))
}

// ListsRecord reports whether the record of an input with these findings is written.
func (f Filter) ListsRecord(severity compare.Severity, findings []Finding) bool {
	isChosen := func(found Finding) bool { return slices.Contains(f.Causes, found.ID) }
	return severity >= f.MinSeverity && (len(f.Causes) == 0 || slices.ContainsFunc(findings, isChosen))
}
