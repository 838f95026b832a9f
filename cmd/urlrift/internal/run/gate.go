package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/rfc"
)

// A Requirement is a value of --require. The first four are JSON Schema's formats.
type Requirement string

// The requirements.
const (
	URI          Requirement = "uri"
	URIReference Requirement = "uri-reference"
	IRI          Requirement = "iri"
	IRIReference Requirement = "iri-reference"
	URL          Requirement = "url" // WHATWG parses the input with no validation error
)

const unmetPrefix = "not-"

// FindingID is the id of the finding for an input that does not meet the requirement, such as "not-uri".
func (r Requirement) FindingID() compare.CauseID { return compare.CauseID(unmetPrefix + r) }

// A Gate holds --fail-on, --require and --allow. The zero value never trips.
type Gate struct {
	Require Requirement
	Allow   []regress.Allowable

	// These are the words of --fail-on, by their kind.
	Notes      []compare.NoteID
	TwoHosts   bool
	anySlip    bool
	severities []compare.Severity
	outcomes   []compare.Outcome
	causes     []compare.CauseID

	words []string // as they were given
}

// AnyDifference returns a gate that trips on every finding, and was asked for by no flag.
func AnyDifference() Gate { return Gate{severities: []compare.Severity{compare.SeveritySpelling}} }

// FailOn adds a comma-separated list of severities, outcomes, ids of causes, slips and notes,
// "problem" and "two-hosts".
func (g *Gate) FailOn(list string) error {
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
		case word == "two-hosts":
			g.TwoHosts = true
		case word == "problem":
			g.severities = append(g.severities, compare.SeverityVerdict)
			g.outcomes = append(g.outcomes, compare.Neither)
			g.anySlip = true
		case isCause, slip.Is(compare.CauseID(word)):
			g.causes = append(g.causes, compare.CauseID(word))
		case isNote(word):
			g.Notes = slices.Compact(slices.Sorted(slices.Values(append(g.Notes, compare.NoteID(word)))))
		default:
			return fmt.Errorf("%q is no severity, outcome, or id of a cause (see urlrift causes), slip or note, "+
				"nor problem or two-hosts",
				word)
		}
		g.words = append(g.words, word)
	}
	return nil
}

func isNote(id string) bool { return compare.NoteID(id).Note().Message != "" }

// AllowList adds a comma-separated list of cause ids, "iri", "normalization" and "lenient".
func (g *Gate) AllowList(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		word := regress.Allowable(strings.TrimSpace(text))
		_, isCause := compare.CauseID(word).Cause()
		isWord := slices.Contains([]regress.Allowable{regress.IRI, regress.Normalization, regress.Lenient}, word)
		if !isCause && !isWord && !slip.Is(compare.CauseID(word)) {
			return fmt.Errorf("%q is neither iri, normalization, lenient nor a cause id (see urlrift causes)", word)
		}
		g.Allow = append(g.Allow, word)
	}
	return nil
}

// IsSet reports whether there is a gate.
func (g *Gate) IsSet() bool { return len(g.words)+len(g.severities) > 0 || g.Require != "" }

// Flags returns the gate as it was given, such as "--fail-on path".
func (g *Gate) Flags() string {
	var flags []string
	if len(g.words) > 0 {
		flags = append(flags, "--fail-on "+strings.Join(g.words, ","))
	}
	if g.Require != "" {
		flags = append(flags, "--require "+string(g.Require))
	}
	return strings.Join(flags, " ")
}

// Names reports whether the gate lists an outcome.
func (g *Gate) Names(outcome compare.Outcome) bool { return slices.Contains(g.outcomes, outcome) }

// OwnFindings returns the ids of the findings that exist only because this gate asks for them. Those are the
// notes that it names, such as "template", and the finding for --require, such as "not-uri".
func (g *Gate) OwnFindings() (ids []compare.CauseID) {
	for _, note := range g.Notes {
		ids = append(ids, compare.CauseID(note))
	}
	if g.Require != "" {
		ids = append(ids, g.Require.FindingID())
	}
	return ids
}

// NamesNoteOrSlip reports whether the gate has an id that only the judge of the frames can find.
func (g *Gate) NamesNoteOrSlip() bool {
	return len(g.Notes) > 0 || slices.ContainsFunc(g.causes, slip.Is)
}

// IsOwnFinding reports whether an id is among the [Gate.OwnFindings].
func (g *Gate) IsOwnFinding(id compare.CauseID) bool { return slices.Contains(g.OwnFindings(), id) }

// isFindingOfOtherGate reports whether a finding, such as "not-uri", needs a flag that this gate lacks.
func (g *Gate) isFindingOfOtherGate(id compare.CauseID) bool {
	return (isNote(string(id)) || strings.HasPrefix(string(id), unmetPrefix)) && !g.IsOwnFinding(id)
}

// markAllowed sets Allowed in each finding that --allow lets pass.
func (g *Gate) markAllowed(j *Judgement) {
	if len(g.Allow) == 0 || j.Gap == Fault || j.Gap.alwaysTrips() {
		return
	}
	for i := range j.Findings {
		f := &j.Findings[i]
		causes := f.ExplainedBy
		if f.ID != "" {
			causes = []compare.CauseID{f.ID}
		}
		f.Allowed = f.Allowed || regress.Allows(g.Allow, &j.Frames, causes, f.Answers...)
	}
}

func (g *Gate) tripsWithoutFinding(j *Judgement) bool {
	return g.IsSet() && j.Gap.alwaysTrips() || j.FramesAgree && g.Names(compare.Agree)
}

// tripsOn reports whether a finding trips the gate unless it is accepted.
func (g *Gate) tripsOn(j *Judgement, f *Finding) bool {
	isNamed := func(id compare.CauseID) bool { return slices.Contains(g.causes, id) }
	switch {
	case f.Allowed || !g.IsSet():
		return false
	case slip.Is(f.ID):
		return g.anySlip || isNamed(f.ID)
	case j.Gap == Fault || j.Gap == PastLimit || j.Gap == Unreadable: // nobody knows where such an input leads
		return true
	case len(g.severities) > 0 && max(f.Severity, f.OtherSeverity) >= slices.Min(g.severities):
		return true
	case g.IsOwnFinding(f.ID) || isNamed(f.ID) || slices.ContainsFunc(f.Causes, isNamed):
		return true
	}
	return g.TwoHosts && f.TwoHosts || len(g.outcomes) > 0 && g.Names(outcomeOf(j, f))
}

// outcomeOf returns the outcome by which the gate judges a finding. "HTTP://h/a b" has the outcome
// whatwg-only because of its space. If --allow lets the space pass, the remaining finding, scheme-case,
// counts as "differ".
func outcomeOf(j *Judgement, f *Finding) compare.Outcome {
	isCauseOfFrames := f.ID != "" && f.Severity != compare.SeverityNone
	if !isCauseOfFrames || f.Severity == compare.SeverityVerdict || !slices.ContainsFunc(j.Findings, isAllowed) {
		return j.Frames.Outcome
	}
	_, err := rfc.Parse(j.Input.Text)
	rejection, isRejected := errors.AsType[*rfc.SyntaxError](err)
	isInSpan := func(v rfc.Violation) bool { return f.Start <= v.Offset && v.Offset < f.End }
	if isRejected && slices.ContainsFunc(rejection.Violations, isInSpan) {
		return j.Frames.Outcome
	}
	return compare.Differ
}
