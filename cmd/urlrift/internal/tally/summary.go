package tally

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
)

// A Summary is all that a report says. Its JSON form is that of --format json.
type Summary struct {
	Total      int                      `json:"total"`
	Outcomes   map[compare.Outcome]int  `json:"outcomes"`
	Severities map[compare.Severity]int `json:"severities"`

	Causes   []*Group `json:"causes"`   // gravest first
	Rejected []*Group `json:"rejected"` // by both frames; the id is WHATWG's failure
	Refused  []*Group `json:"refused"`  // the id is the limit
	Filtered bool     `json:"filtered"` // some groups or examples may be left out
	Redacted bool     `json:"redacted"`

	read.Coverage

	Accepted int            `json:"accepted"` // inputs all of whose findings are
	Stale    []accept.Entry `json:"stale"`    // accepted, but no longer occurring
	Tripped  int            `json:"tripped"`  // inputs that trip the gate
	Hints    []string       `json:"hints"`
}

// Diverging is the number of inputs on which the frames disagree.
func (s *Summary) Diverging() int {
	return s.Outcomes[compare.Differ] + s.Outcomes[compare.RFCOnly] + s.Outcomes[compare.WHATWGOnly]
}

// A Group is the inputs that have one cause, or one reason to be rejected.
type Group struct {
	ID       string           `json:"id"`
	Title    string           `json:"title"`
	Count    int              `json:"count"`
	Accepted int              `json:"accepted"` // of Count
	Severity compare.Severity `json:"severity"` // the worst that it brought about
	Examples []*Example       `json:"examples"` // distinct, not accepted, gravest first

	// Severities splits Count by the severity that the cause has in each input.
	Severities [compare.SeverityDestination + 1]int `json:"-"`
	Listed     int                                  `json:"-"` // of Count: those that are neither accepted nor filtered out
	Tripped    bool                                 `json:"-"` // by any of them

	// ListedSeverities splits Listed likewise.
	ListedSeverities [compare.SeverityDestination + 1]int `json:"-"`
}
