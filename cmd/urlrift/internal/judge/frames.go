// Package judge gives the result for each input of a run, and adds the results up: the
// two frames', several parsers', or one parser's against a standard or a baseline.
package judge

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// These are the ids of findings that have no cause, because both frames reject the input or neither reads
// it.
const (
	Neither    compare.CauseID = "neither"
	Refused    compare.CauseID = "refused"
	Unreadable compare.CauseID = "unreadable"
)

// Frames returns the judge of report. limits says how many examples it keeps, and countsDistinct is
// --distinct.
func Frames(o run.Options, limits ExampleLimits, countsDistinct bool) run.EntryJudge[*Result, *Report] {
	return newTally(o, limits, countsDistinct)
}

// A Result is an entry once both frames have read it.
type Result struct {
	Entry read.Entry
	// The judgement's findings are any slip, and then the input's causes, each once and gravest first, or
	// else one of Neither, Refused and Unreadable. After them come the notes that the gate names, and the
	// finding for --require.
	run.Judgement
	Unmet *Violation // nil if the input is what --require asks for
	slip  *slip.Slip

	options  *run.Options
	identity *identity // nil without --distinct
}

// Record returns the input's record as an output may show it, with secrets masked.
func (r *Result) Record() compare.Record {
	source := r.Entry.Place.String()
	record := r.options.Redactor.Record(&r.Frames, source)
	record.Source = source
	record.Location = r.Entry.Place.Location
	if r.hasReadersNotes() {
		record.Notes = r.notes()
	}
	// The portable spelling of a document's link must not name the stand-in host.
	namesStandIn := strings.Count(record.Portable.Text, read.StandInHost) > strings.Count(r.Entry.Input,
		read.StandInHost)
	if r.SetAside != "" || r.Entry.IsInDocument && namesStandIn {
		record.Portable = compare.Value{}
	}
	if r.Unmet != nil {
		shown := *r.Unmet
		if shown.Offset < len(record.Input) && record.Input[shown.Offset] != r.Entry.Input[shown.Offset] {
			shown.Message = redact.MaskedCharacter
		}
		record.Notes = append(record.Notes, shown.Note())
	}
	return record
}

// Slip returns the input's slip as an output may show it, or nil.
func (r *Result) Slip() *slip.Slip {
	if r.slip == nil {
		return nil
	}
	return r.slip.Masked(r.options.Redactor.Input(redact.Input(r.Input)).Text)
}

func slipOf(e *read.Entry, c *compare.Result) *slip.Slip {
	switch {
	case e.Kind != read.Judged, c.Outcome == compare.Agree && !slip.MayBeIn(e.Input):
		return nil
	case e.IsInMarkdown:
		return slip.Find(e.Input, slip.InMarkdown)
	case e.IsInDocument:
		return slip.Find(e.Input, slip.InDocument)
	}
	return slip.Find(e.Input, slip.InList)
}

// AppendRecord appends [Result.Record] as JSON.
func (r *Result) AppendRecord(b []byte) []byte {
	isAsRead := r.options.Redactor.Level == redact.Nothing && !r.hasReadersNotes() && r.Unmet == nil
	at := r.Entry.Place
	if isAsRead && r.FramesAgree && r.Frames.Encoding == "" && at.Index == 0 && at.Line > 0 {
		return r.Frames.AppendAgreedJSON(b, at.Location)
	}
	return new(r.Record()).AppendJSON(b)
}

// notes returns the frames' notes on the input, and the note that the reader gave it, if any.
func (r *Result) notes() []compare.Note {
	if r.SetAside != "" {
		return []compare.Note{r.SetAside.Note()}
	}
	notes := r.Frames.Notes()
	if r.Entry.IsLiteral {
		notes = slices.DeleteFunc(notes, func(n compare.Note) bool { return n.ID == compare.NoteTemplate })
	}
	if r.Entry.Why != "" && r.Frames.Outcome != compare.Agree {
		notes = append(notes, compare.NoteID(r.Entry.Why).Note())
	}
	return notes
}

// hasReadersNotes reports whether the reader knows something that changes the frames' notes.
func (r *Result) hasReadersNotes() bool { return r.Entry.Why != "" || r.Entry.IsLiteral }

// IsListed reports whether the filter lets an input's record through.
func (r *Result) IsListed() bool {
	return r.Entry.IsInput() && r.options.Filter.ListsRecord(r.Frames.Severity, r.Findings)
}

// Lists reports whether an output should list a finding: the filter lets it through, and it is neither
// accepted nor allowed.
func (r *Result) Lists(f *run.Finding) bool {
	filter := r.options.Filter
	return f.ID == Unreadable || isOpen(f) && filter.Lists(f.FilterID(), f.Severity, f.Trips) && !filter.Spares(f)
}

func isOpen(f *run.Finding) bool { return !f.Accepted && !f.Allowed }

// needsMending reports whether a finding is open, and trips either this run's gate or --fail-on problem.
func needsMending(f run.Finding) bool {
	isProblem := f.Severity >= compare.SeverityVerdict || f.ID == Neither || slip.Is(f.ID)
	return isOpen(&f) && (isProblem || f.Trips && f.ID != Refused)
}

// ofFrames returns the judgement of the frames' result for an input, with a finding for each cause.
func ofFrames(c compare.Result) run.Judgement {
	j := run.Judgement{Frames: c, FramesAgree: c.Outcome == compare.Agree}
	switch c.Outcome {
	case compare.Agree:
	case compare.Neither:
		j.Findings = []run.Finding{
			{Finding: compare.Finding{ID: Neither}, Failure: compare.CauseID(c.Failure().String())},
		}
	case compare.Refused:
		j.Gap = run.PastLimit
		j.Findings = []run.Finding{{Finding: compare.Finding{ID: Refused}}}
	default:
		for _, cause := range c.Causes() {
			if !slices.ContainsFunc(j.Findings, func(earlier run.Finding) bool { return earlier.ID == cause.ID }) {
				j.Findings = append(j.Findings, run.Finding{Finding: cause})
			}
		}
	}
	return j
}

// Judge implements [run.EntryJudge].
func (t *tally) Judge(e *read.Entry, r *Result, isStreamed bool) (bytes int) {
	const resultBytes, findingBytes = 640, 256
	if !e.IsInput() {
		*r = Result{Entry: *e, options: &t.options}
		if e.Kind == read.Unreadable {
			r.Gap, r.Findings = run.Unreadable, []run.Finding{{Finding: compare.Finding{ID: Unreadable}}}
		}
		return resultBytes
	}
	c := e.Compare() // a local variable is quicker to fill than r, which is on the heap
	needsEveryInput := t.options.Gate.Require != "" || t.distinct != nil
	if c.Outcome == compare.Agree && e.Kind == read.Judged && !needsEveryInput && slipOf(e, &c) == nil {
		if isStreamed {
			*r = Result{Entry: *e, Judgement: run.Judgement{Frames: c, FramesAgree: true}, options: &t.options}
		}
		return 0
	}
	t.judgeInput(e, c, r)
	return resultBytes + findingBytes*len(r.Findings) + len(c.RFC.String()) + len(c.WHATWG.String())
}

func (t *tally) judgeInput(e *read.Entry, c compare.Result, r *Result) {
	gate := &t.options.Gate
	*r = Result{Entry: *e, options: &t.options}
	if e.Kind == read.SetAside {
		r.Frames, r.SetAside = c, compare.NoteID(e.Why)
	} else {
		r.Judgement, r.Unmet = ofFrames(c), violationOf(gate.Require, &c)
	}
	if r.slip = slipOf(e, &c); r.slip != nil {
		r.Findings = slices.Insert(r.Findings, 0, run.Finding{Finding: compare.Finding{ID: r.slip.ID}})
	}
	r.Input = regress.Input{Text: e.Input, Source: e.Place.String()}
	if len(gate.Notes) > 0 {
		for _, note := range r.notes() {
			if slices.Contains(gate.Notes, note.ID) {
				r.Findings = append(r.Findings, run.Finding{Finding: compare.Finding{ID: compare.CauseID(note.ID)}})
			}
		}
	}
	if r.Unmet != nil {
		r.Findings = append(r.Findings, r.Unmet.finding(e.Input))
	}
	if t.distinct != nil && e.Kind == read.Judged && c.Outcome != compare.Refused {
		r.identity = identityOf(&r.Frames)
	}
	isJudgedAnyway := gate.Names(compare.Neither) || gate.Require != ""
	if r.Frames.Outcome == compare.Neither && run.LacksBase(&r.Frames) && !isJudgedAnyway {
		r.Gap = run.NoURL
	}
}
