// Package judge gives the result for each input of a run, and adds the results up: the
// two frames', several parsers', or one parser's against a standard or a baseline.
package judge

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// These stand as the id of a finding where the frames have no cause to give.
const (
	Neither    compare.CauseID = "neither"
	Refused    compare.CauseID = "refused"
	Unreadable compare.CauseID = "unreadable"
)

// Frames is the judge of report. It keeps so many examples.
func Frames(limits ExampleLimits) run.Judge[*Result, *Report] {
	return func(r *run.Run, stream run.Stream[*Result]) (*Report, error) {
		t := newTally(r, limits)
		if err := run.InParallel(r, t, stream); err != nil {
			return nil, err
		}
		return t.report(), nil
	}
}

// A Result is an entry once both frames have read it.
type Result struct {
	Entry read.Entry
	// Comparison is of what is judged: the input, or a template once it is filled in.
	Comparison compare.Result
	// Its findings are each cause once, gravest first, or one of Neither, Refused and Unreadable.
	// Then come the notes that the gate names, and what it requires.
	run.Judgement

	run      *run.Run
	unparsed *unparsed // nil for an ordinary input
	unmet    *Violation
	identity *identity // nil without --distinct
}

// Record is what may be shown of an input.
func (r *Result) Record() compare.Record {
	source := r.Entry.Place.String()
	record := r.run.Redactor.Record(r.asWritten(), source)
	record.Source = source
	record.Location = r.Entry.Place.Location
	if r.Entry.Aside != "" || r.Entry.Noted != "" || r.Entry.IsLiteral {
		record.Notes = r.notes()
	}
	record.Portable = r.portable(record.Portable, record.Notes)
	if r.unmet != nil {
		shown := *r.unmet
		if shown.Offset < len(record.Input) && record.Input[shown.Offset] != r.Entry.Input[shown.Offset] {
			shown.Message = redact.MaskedCharacter
		}
		record.Notes = append(record.Notes, shown.Note())
	}
	return record
}

// AppendRecord appends the members of [Result.Record] as JSON.
func (r *Result) AppendRecord(b []byte) []byte {
	addsNothing := r.run.Redactor.Level == redact.Nothing && r.Entry.Aside == "" && r.Entry.Noted == "" && !r.Entry.IsLiteral && r.unmet == nil
	if addsNothing && r.Comparison.Outcome == compare.Agree {
		return r.Comparison.AppendJSONMembers(b, r.Entry.Place.String(), r.Entry.Place.Location)
	}
	record := r.Record()
	return record.AppendJSONMembers(b)
}

// IsListed reports whether the filter lets an input's record through.
func (r *Result) IsListed() bool {
	return r.Entry.IsInput() && r.run.Filter.ListsRecord(r.Comparison.Severity, r.Findings)
}

// Lists reports whether the filter lets one of the findings through, and it is not accepted.
func (r *Result) Lists(f *run.Finding) bool {
	return f.ID == Unreadable || !f.Accepted && !f.Allowed && r.run.Filter.Lists(f.ID, f.Severity, f.Trips)
}

// ofFrames is the judgement of what the frames make of an input.
func ofFrames(c *compare.Result) run.Judgement { return withCauses(c, c.Causes()) }

func withCauses(c *compare.Result, causes []compare.Finding) run.Judgement {
	j := run.Judgement{Input: regress.Input{Text: c.Input}, Outcome: c.Outcome, OfFrames: true}
	add := func(cause compare.Finding) { j.Findings = append(j.Findings, run.Finding{Finding: cause}) }
	switch c.Outcome {
	case compare.Agree:
	case compare.Neither:
		add(compare.Finding{ID: Neither})
	case compare.Refused:
		j.Gap = run.PastLimit
		add(compare.Finding{ID: Refused})
	default:
		for _, cause := range causes {
			if !slices.ContainsFunc(j.Findings, func(earlier run.Finding) bool { return earlier.ID == cause.ID }) {
				add(cause)
			}
		}
	}
	return j
}

// addNamedNotes makes a finding of each note that the gate names.
func addNamedNotes(j *run.Judgement, notes []compare.Note, gate *run.Gate) {
	for _, note := range notes {
		if gate.NamesNote(note.ID) {
			j.Findings = append(j.Findings, run.Finding{Finding: compare.Finding{ID: compare.CauseID(note.ID)}})
		}
	}
}

// Judge implements [run.EntryJudge].
func (t *tally) Judge(e *read.Entry, r *Result, isStreamed bool) (bytes int) {
	const resultBytes, findingBytes = 640, 256
	if !e.IsInput() {
		*r = Result{Entry: *e, run: t.run}
		if e.Problem != "" {
			r.Findings = []run.Finding{{Finding: compare.Finding{ID: Unreadable}, Trips: t.run.Gate.IsSet()}}
		}
		return resultBytes
	}
	comparison := e.Compare() // not yet in r, which is on the heap and slower to fill
	needsEveryInput := t.run.Gate.Require != "" || t.run.Distinct
	if comparison.Outcome == compare.Agree && e.Aside == "" && !needsEveryInput {
		if isStreamed {
			*r = Result{Entry: *e, Comparison: comparison, run: t.run}
		}
		return 0
	}
	*r = Result{Entry: *e, Comparison: comparison, run: t.run}
	if e.Aside == "" {
		r.Judgement = ofFrames(&r.Comparison)
	} else {
		r.judgeAside()
	}
	if len(t.run.Gate.Notes()) > 0 {
		addNamedNotes(&r.Judgement, r.notes(), &t.run.Gate)
	}
	if r.unmet = r.violation(t.run.Gate.Require); r.unmet != nil {
		r.Findings, r.IsSetAside = append(r.Findings, r.unmet.finding(e.Input)), false
	}
	if t.run.Distinct && e.Aside == "" && r.Outcome != compare.Refused {
		r.identity = identityOf(&r.Comparison)
	}
	isJudgedAnyway := t.run.Gate.Names(compare.Neither) || t.run.Gate.Require != ""
	if r.Outcome == compare.Neither && run.LacksBase(&r.Comparison) && !isJudgedAnyway {
		r.Gap = run.NoURL
	}
	r.Frames = &r.Comparison
	t.run.Weigh(&r.Judgement)
	return resultBytes + findingBytes*len(r.Findings) + len(comparison.RFC.String()) + len(comparison.WHATWG.String())
}
