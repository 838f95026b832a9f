package run

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Judgement is all that the gate and the accept file need to know of one input.
type Judgement struct {
	Input   regress.Input
	Outcome compare.Outcome // of the frames
	// OfFrames says that the outcome is what is judged, and not a parser.
	OfFrames bool
	// IsSetAside says that no parser will meet the input. It has no outcome.
	IsSetAside bool
	Gap        Gap
	Findings   []Finding
	// Frames is their reading of the input, if that is at hand. Only [Run.Weigh] uses it.
	Frames *compare.Result
	// Compared reports whether a field of a parser's answer was compared. It is nil for the frames.
	Compared func(regress.Field) bool

	// [Run.Weigh] sets these.
	Known    bool // it has findings, and each is allowed or in the accept file
	Accepted bool // it has findings that are not allowed, and all of those are accepted
	Trips    bool
}

// A Finding is one cause of an input's divergence, or a parser's departure on it.
type Finding struct {
	compare.Finding // a departure has only the severity
	regress.WrongAnswer
	Causes []compare.CauseID // that account for a departure
	// FurtherSeverity is the gravest of the input's further departures. The gate goes by it too.
	FurtherSeverity compare.Severity
	// IsUnexplained says that the input has those, but they may not account for it.
	IsUnexplained bool
	TwoHosts      bool // several parsers name those
	// Allowed is set by a judge that has applied --allow to a parser's answer, or else by [Run.Weigh].
	Allowed bool

	// [Run.Weigh] sets these.
	Accepted bool // the accept file has it, or --update takes it
	Trips    bool
	// Recorded is its entry in the updated accept file. [Run.Count] sets it.
	Recorded *store.Entry

	match      store.Match
	isToRecord bool
	// onlyDiffers says that, but for what is allowed, both frames would accept it.
	onlyDiffers bool
}

// A Gap is why an input was not compared.
type Gap uint8

// The gaps.
const (
	NoGap     Gap = iota
	PastLimit     // it was refused
	Fault         // a parser gave no answer
	Skipped       // the parser has no way to take it
	Alone         // fewer than two of several parsers took it
	NoURL         // it has no scheme and no base, and is no reference either
	gapCount
)

func (g Gap) cannotBeAccepted() bool { return g == PastLimit || g == Alone }

// Phrase follows a number of inputs.
func (g Gap) Phrase() string {
	return [gapCount]string{
		PastLimit: "past a limit",
		Fault:     "to which a parser gave no answer",
		Skipped:   "that the parser skipped",
		Alone:     "that fewer than two parsers took",
	}[g]
}

func (j *Judgement) frames() *compare.Result {
	if j.Frames != nil {
		return j.Frames
	}
	return new(j.Input.Compare())
}

func (j *Judgement) hasAllowed() bool {
	return slices.ContainsFunc(j.Findings, func(f Finding) bool { return f.Allowed })
}

// isOnlyAllowed reports whether it has findings, and all are allowed.
func (j *Judgement) isOnlyAllowed() bool {
	return len(j.Findings) > 0 && !slices.ContainsFunc(j.Findings, func(f Finding) bool { return !f.Allowed })
}

func (f *Finding) entry(j *Judgement) store.Entry {
	return store.Entry{Input: j.Input, Cause: f.ID, Severity: f.Severity, WrongAnswer: f.WrongAnswer}
}

// Weigh decides what is accepted, and what trips the gate. It changes nothing in the run,
// so many goroutines may call it.
func (r *Run) Weigh(j *Judgement) {
	j.Known, j.Accepted = len(j.Findings) > 0, len(j.Findings) > 0
	r.Gate.Allow.mark(j)
	j.Frames = nil
	j.Trips = r.Gate.tripsApartFromFindings(j)
	for i := range j.Findings {
		f := &j.Findings[i]
		wouldTrip := r.Gate.tripsOn(j, f)
		if r.accepted != nil && !j.Gap.cannotBeAccepted() {
			f.match = r.accepted.Match(new(f.entry(j)))
			f.isToRecord = r.Update && !f.Allowed && (wouldTrip || !r.Gate.IsSet())
		}
		f.Accepted = f.match.Accepts() || f.isToRecord || r.Baseline != ""
		f.Trips = wouldTrip && !f.Accepted
		j.Known = j.Known && (f.Allowed || f.match.Accepts())
		j.Accepted = j.Accepted && (f.Allowed || f.Accepted)
		j.Trips = j.Trips || f.Trips
	}
	j.Accepted = j.Accepted && !j.isOnlyAllowed()
}

// Count takes each input once it has been weighed, on one goroutine at a time.
func (r *Run) Count(j *Judgement, times int) {
	r.Account.ByGap[j.Gap] += times
	if j.Trips {
		r.Account.Tripped += times
	}
	if r.Baseline != "" && len(j.Findings) > 0 {
		r.changed += times
	}
	if j.hasAllowed() {
		r.Account.Allowed += times
	}
	if !j.OfFrames && len(j.Findings) > 0 && r.HasFiles() {
		r.CountHost(j.frames(), j.Input.Source)
	}
	if r.accepted == nil {
		return
	}
	// The judges of parsers list what --update adds, and so that is not among the accepted.
	if j.Accepted && (j.Known || j.OfFrames) {
		r.Account.Accepted += times
	}
	if j.Compared != nil {
		r.accepted.KeepUncompared(j.Input, j.Compared, r.Redactor)
	}
	for i := range j.Findings {
		f := &j.Findings[i]
		f.match.NoteOccurrence()
		if f.isToRecord {
			f.Recorded = r.accepted.Record(f.entry(j), f.match, r.Redactor)
		}
	}
}

// CannotShow says that the run could not have found a severity, and why. A gate that names
// it cannot pass. For no severity, no gate can.
func (r *Run) CannotShow(severity compare.Severity, because string) {
	r.cannotShow[severity] = cmp.Or(r.cannotShow[severity], because)
}
