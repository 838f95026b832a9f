package tally

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
)

// These stand as the id of a finding where the frames have no cause to give.
const (
	Neither                    = accept.Neither
	Refused    compare.CauseID = "refused"
	Unreadable compare.CauseID = "unreadable"
)

// A Result is an entry once it has been compared and judged.
type Result struct {
	Entry      read.Entry
	Comparison compare.Result // zero for an entry that is no input
	// Findings has each cause once, gravest first, or one of Neither, Refused and Unreadable.
	Findings []Finding

	Accepted bool // it has findings, and all are accepted
	Trips    bool // the gate
	Listed   bool // the filter lets its record through

	redact bool
}

// A Finding is one cause of one input.
type Finding struct {
	compare.Finding
	Accepted bool
	Trips    bool
	Listed   bool // the filter lets it through, and it is not accepted

	matches []*accept.Entry
}

// Record is what may be shown of an input: it is masked if the run is redacted.
func (r *Result) Record() (record compare.Record) {
	if r.redact {
		record = redact.Record(&r.Comparison)
	} else {
		record = r.Comparison.Record()
	}
	record.Source = r.Entry.Place.String()
	record.Location = r.Entry.Place.Location
	if r.Entry.IsID && r.Comparison.Outcome != compare.Agree {
		record.Notes = append(record.Notes, compare.NoteIdentifier.Note())
	}
	return record
}

// judge fills in all that follows from r's entry and comparison.
func (o *Options) judge(r *Result) {
	r.redact = o.Redact
	if o.Redact {
		r.Entry.Place.File = redact.Source(r.Entry.Place.File)
	}
	if !r.Entry.IsInput() {
		if r.Entry.Problem != "" {
			r.Trips = o.Gate.IsSet()
			r.Findings = []Finding{{Finding: compare.Finding{ID: Unreadable}, Trips: r.Trips, Listed: true}}
		}
		return
	}
	outcome := r.Comparison.Outcome
	causes := r.Comparison.Causes()
	r.Listed = o.Filter.listsRecord(r.Comparison.Severity, causes)
	switch outcome {
	case compare.Agree:
		r.Trips = o.Gate.Trips(outcome, nil)
		return
	case compare.Neither:
		causes = []compare.Finding{{ID: Neither}}
	case compare.Refused:
		causes = []compare.Finding{{ID: Refused}}
	default:
	}
	r.Accepted = true
	for i, cause := range causes {
		if slices.ContainsFunc(r.Findings, func(earlier Finding) bool { return earlier.ID == cause.ID }) {
			continue
		}
		f := Finding{Finding: cause}
		o.accept(&f, r.Entry.Input)
		f.Trips = !f.Accepted && o.Gate.Trips(outcome, causes[i:i+1])
		f.Listed = !f.Accepted && o.Filter.listsFinding(cause, f.Trips)
		r.Findings = append(r.Findings, f)
		r.Accepted = r.Accepted && f.Accepted
		r.Trips = r.Trips || f.Trips
	}
}

func (o *Options) accept(f *Finding, input string) {
	switch {
	case o.Accepted == nil || f.ID == Refused:
	case o.Update:
		f.Accepted = true
	default:
		f.matches = o.Accepted.Matching(input, f.ID)
		f.Accepted = slices.ContainsFunc(f.matches, func(e *accept.Entry) bool { return e.Severity >= f.Severity })
	}
}

// bytes is about how much memory r holds beyond its batch.
func (r *Result) bytes() int {
	return 512 + 96*len(r.Findings) + len(r.Comparison.RFC.String()) + len(r.Comparison.WHATWG.String())
}
