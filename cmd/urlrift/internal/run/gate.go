package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Requirement is a value of --require. The first four are JSON Schema's formats.
type Requirement string

// The requirements.
const (
	URI          Requirement = "uri"
	URIReference Requirement = "uri-reference"
	IRI          Requirement = "iri"
	IRIReference Requirement = "iri-reference"
	URL          Requirement = "url" // WHATWG parses it with no validation error
)

// FindingID is that of an input which does not meet the requirement.
func (r Requirement) FindingID() compare.CauseID { return compare.CauseID("not-" + r) }

// A Gate is --fail-on, which is its value, with --require and --allow. The zero value never trips.
type Gate struct {
	IsOfProbe bool // which alone can tell what is lenient
	Require   Requirement
	Allow     Allowance

	words      []string
	severities []compare.Severity
	outcomes   []compare.Outcome
	causes     []compare.CauseID
	notes      []compare.NoteID
	twoHosts   bool
	isImplied  bool // by the command, and not by --fail-on
}

// Set adds a comma-separated list of severities, outcomes, and ids of causes and notes, and "two-hosts".
func (g *Gate) Set(list string) error {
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
			g.twoHosts = true
		case isCause:
			g.causes = append(g.causes, compare.CauseID(word))
		case compare.NoteID(word).Note().Message != "":
			g.notes = slices.Compact(slices.Sorted(slices.Values(append(g.notes, compare.NoteID(word)))))
		default:
			return fmt.Errorf("%q is no severity, outcome, cause id (see urlrift causes) or note id, nor two-hosts", word)
		}
		g.words = append(g.words, word)
	}
	return nil
}

func (g *Gate) String() string { return strings.Join(g.words, ",") }

// Type names the value in the help.
func (*Gate) Type() string { return "LIST" }

// IsSet reports whether there is a gate.
func (g *Gate) IsSet() bool { return len(g.words) > 0 || g.Require != "" }

// flags is the gate as it was given.
func (g *Gate) flags() string {
	var flags []string
	if len(g.words) > 0 {
		flags = append(flags, "--fail-on "+g.String())
	}
	if g.Require != "" {
		flags = append(flags, "--require "+string(g.Require))
	}
	return strings.Join(flags, " ")
}

// TripOnAnyDifference makes it the gate of check, which needs no flag.
func (g *Gate) TripOnAnyDifference() {
	g.words, g.severities, g.isImplied = []string{"spelling"}, []compare.Severity{compare.SeveritySpelling}, true
}

// Names reports whether the gate lists an outcome.
func (g *Gate) Names(outcome compare.Outcome) bool { return slices.Contains(g.outcomes, outcome) }

// NamesNote reports whether the gate lists a note.
func (g *Gate) NamesNote(id compare.NoteID) bool { return slices.Contains(g.notes, id) }

// IsOwnFinding reports whether an id is one of [Gate.OwnFindings].
func (g *Gate) IsOwnFinding(id compare.CauseID) bool {
	return g.NamesNote(compare.NoteID(id)) || g.Require != "" && id == g.Require.FindingID()
}

// OwnFindings has the ids of the findings that only this gate makes: notes, and a requirement.
func (g *Gate) OwnFindings() (ids []compare.CauseID) {
	for _, note := range g.notes {
		ids = append(ids, compare.CauseID(note))
	}
	if g.Require != "" {
		ids = append(ids, g.Require.FindingID())
	}
	return ids
}

// Notes has each that the gate lists, once.
func (g *Gate) Notes() []compare.NoteID { return g.notes }

// Trips reports whether an input trips the gate if none of its findings is accepted.
func (g *Gate) Trips(j *Judgement) bool {
	g.Allow.mark(j)
	return g.tripsApartFromFindings(j) || slices.ContainsFunc(j.Findings, func(f Finding) bool { return g.tripsOn(j, &f) })
}

func (g *Gate) tripsApartFromFindings(j *Judgement) bool {
	return g.IsSet() && j.Gap.cannotBeAccepted() || j.Outcome == compare.Agree && j.OfFrames && !j.IsSetAside && g.Names(compare.Agree)
}

func (g *Gate) tripsOn(j *Judgement, f *Finding) bool {
	if f.Allowed {
		return false
	}
	isNamed := func(id compare.CauseID) bool { return slices.Contains(g.causes, id) }
	isGraveEnough := len(g.severities) > 0 && max(f.Severity, f.FurtherSeverity) >= slices.Min(g.severities)
	// Nobody knows where a parser goes that gave no answer.
	tripsAnyGate := j.Gap == Fault || j.Gap.cannotBeAccepted()
	outcome := j.Outcome
	if f.onlyDiffers {
		outcome = compare.Differ
	}
	return g.IsOwnFinding(f.ID) || isGraveEnough || g.twoHosts && f.TwoHosts || g.Names(outcome) || isNamed(f.ID) || slices.ContainsFunc(f.Causes, isNamed) || tripsAnyGate && g.IsSet()
}

// Check refuses the words that could never apply where so many parsers are under test.
func (g *Gate) Check(parsers int) error {
	switch {
	case g.twoHosts && parsers < 2:
		return errors.New("--fail-on two-hosts needs two parsers, in matrix or compare")
	case slices.Contains(g.Allow, regress.Lenient) && !g.IsOfProbe:
		return errors.New("--allow lenient is for probe")
	case g.Allow.HasNormalization() && parsers == 0:
		return errors.New("--allow normalization is for a parser's answers; between the frames, that is the severity spelling")
	}
	return nil
}
