package run

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// A Judgement is all that the gate and the stored files need to know of one input.
type Judgement struct {
	Input regress.Input
	// Frames is how the two frames read the input. A judge may leave it empty for an input without findings.
	Frames   compare.Result
	Findings []Finding
	// Gap says why the input was not compared, if it was not.
	Gap Gap
	// SetAside is the note of a link that no parser will meet, such as a template.
	SetAside compare.NoteID
	// FramesAgree says that the frames were judged, and read the input alike.
	FramesAgree bool
	// Answer, if set, tells what the parsers said in a field of a known departure.
	Answer known.Answer
	// Part, if set, is the next part of the baseline that the run may have to write.
	Part *regress.Baseline

	// The run sets the rest.
	Known    bool // the input has findings, and each is allowed or in the accept file
	Accepted bool // the input has findings that are not allowed, and each of those is accepted
	Trips    bool
}

func (j *Judgement) judgement() *Judgement { return j }

// A Finding is one cause of an input's divergence, or a parser's departure on the input.
type Finding struct {
	compare.Finding // a parser's departure sets only the severity

	// Failure is why WHATWG rejects an input that both frames reject, as in "port-invalid".
	Failure compare.CauseID
	// Departure is the entry that a file of known departures would have for the finding.
	Departure *known.Entry
	// Causes has the causes of a departure. A gate that names one of them trips on the departure.
	Causes []compare.CauseID
	// OtherSeverity is the gravest severity of the input's other departures. The gate goes by it too.
	OtherSeverity compare.Severity
	TwoHosts      bool // two parsers name different hosts

	// ExplainedBy and Answers are what [regress.Allows] needs to know of a departure.
	ExplainedBy []compare.CauseID
	Answers     []regress.Answer

	// The run sets the remaining fields. The judge of probe sets Allowed itself, since it has to shrink the
	// input to apply the rule.
	Allowed  bool
	Accepted bool // the accept file has the finding, or the run is about to store it
	Trips    bool
	isToAdd  bool
}

// A Gap is why an input was not compared.
type Gap uint8

// The gaps.
const (
	NoGap         Gap = iota
	PastLimit         // the input was refused
	Fault             // a parser gave no answer
	Skipped           // the parser has no way to take the input
	TooFewParsers     // fewer than two of several parsers took the input
	NoURL             // the input has no scheme and no base, and is no reference either
	Unreadable        // the entry could not be read, so there is no input
	gapCount
)

// alwaysTrips reports whether the gap trips any gate, whatever is allowed or accepted.
func (g Gap) alwaysTrips() bool { return g == PastLimit || g == TooFewParsers || g == Unreadable }

// phrase follows a number of inputs, as in "3 inputs past a limit".
func (g Gap) phrase() string {
	return [gapCount]string{
		PastLimit:     "past a limit",
		Fault:         "to which a parser gave no answer",
		Skipped:       "that the parser skipped",
		TooFewParsers: "that fewer than two parsers took",
	}[g]
}

// FilterID is the id by which --cause chooses the finding.
func (f *Finding) FilterID() compare.CauseID { return cmp.Or(f.Failure, f.ID) }

func isAllowed(f Finding) bool { return f.Allowed }

func (f *Finding) entry(j *Judgement) *known.Entry {
	if f.Departure != nil {
		return f.Departure
	}
	return &known.Entry{Input: redact.Input(j.Input), Cause: f.ID, Severity: f.Severity}
}

// weigh decides which findings are allowed or accepted, and which trip the gate. It changes
// nothing in the run, so many goroutines may call it.
func (r *Run) weigh(j *Judgement) {
	r.Gate.markAllowed(j)
	j.Known, j.Trips = len(j.Findings) > 0, r.Gate.tripsWithoutFinding(j)
	hasAccepted, hasOpen := false, false
	for i := range j.Findings {
		f := &j.Findings[i]
		wouldTrip := r.Gate.tripsOn(j, f)
		canBeAccepted := r.Accepted != nil && !j.Gap.alwaysTrips()
		isInFile := canBeAccepted && r.Accepted.Accepts(f.entry(j))
		f.isToAdd = canBeAccepted && r.Update && !f.Allowed && (wouldTrip || !r.Gate.IsSet())
		f.Accepted = isInFile || f.isToAdd || r.Baseline != ""
		f.Trips = wouldTrip && !f.Accepted

		j.Known = j.Known && (f.Allowed || isInFile)
		j.Trips = j.Trips || f.Trips
		hasAccepted = hasAccepted || !f.Allowed && f.Accepted
		hasOpen = hasOpen || !f.Allowed && !f.Accepted
	}
	j.Accepted = hasAccepted && !hasOpen && (j.Known || !r.ListsAdded)
}

// count adds an input, once weigh has seen it, to the account and to the stored files. Only one goroutine at
// a time may call it.
func (r *Run) count(j *Judgement, times int) error {
	a := &r.Account
	a.ByGap[j.Gap] += times
	if j.SetAside != "" {
		a.SetAside[j.SetAside] += times
	}
	if j.Trips {
		a.Tripped += times
		hasTrippingFinding := slices.ContainsFunc(j.Findings, func(f Finding) bool { return f.Trips })
		r.hasComparedTrip = r.hasComparedTrip || times > 0 && (j.Gap != TooFewParsers || hasTrippingFinding)
	}
	if slices.ContainsFunc(j.Findings, isAllowed) {
		a.Allowed += times
	}
	if r.Accepted != nil {
		r.updateAccepted(j)
	}
	if r.Baseline == "" {
		return nil
	}
	if len(j.Findings) > 0 {
		r.changed++
	}
	return r.recording.Add(j.Part, r.AtExit)
}

func (r *Run) updateAccepted(j *Judgement) {
	if j.Accepted {
		r.Account.Accepted++
	}
	if j.Answer != nil {
		r.Accepted.NoteTried(redact.Input(j.Input), j.Answer)
	}
	for _, f := range j.Findings {
		r.Accepted.NoteFound(f.entry(j))
		if f.isToAdd {
			r.Accepted.Add(*f.entry(j))
		}
	}
}
