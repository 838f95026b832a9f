package compare

import "github.com/urlrift/urlrift/rfc"

// A candidate is a cause that a detector found in the text. It becomes a
// [Finding] only if it accounts for something on which the frames diverge.
type candidate struct {
	Finding
	severities severitySet  // those that it can cause
	affects    componentSet // the components that it can make differ
	// It accounts for the RFC violations between these offsets of Layout.Text.
	violationsStart, violationsEnd int
}

// maxCandidates caps one cause in one component. It is above rfc.MaxViolations so
// that each listed violation keeps its candidate.
const maxCandidates = rfc.MaxViolations + 8

func (c *candidate) accountsFor(violationOffset int) bool {
	return c.violationsStart <= violationOffset && violationOffset < c.violationsEnd
}

// A severitySet has a bit for each severity above spelling.
type severitySet uint8

const (
	spellingOnly        severitySet = 0
	canCauseContent     severitySet = 1 << SeverityContent
	canCauseVerdict     severitySet = 1 << SeverityVerdict
	canCausePath        severitySet = 1 << SeverityPath
	canCauseDestination severitySet = 1 << SeverityDestination

	// canCauseAnyDifference is for a cause that makes the frames cut the text otherwise.
	canCauseAnyDifference = canCauseContent | canCausePath | canCauseDestination
)

func (set severitySet) has(other severitySet) bool { return set&other != 0 }

func (set severitySet) gravest() Severity {
	severity := SeverityDestination
	for severity > SeveritySpelling && !set.has(1<<severity) {
		severity--
	}
	return severity
}
