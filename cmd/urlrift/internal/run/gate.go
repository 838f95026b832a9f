package run

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// A Gate is the value of --fail-on. The zero value never trips.
type Gate struct {
	words      []string
	severities []compare.Severity
	outcomes   []compare.Outcome
	causes     []compare.CauseID
	notes      []compare.NoteID
	isImplied  bool // by the command, and not by --fail-on
}

// Set adds a comma-separated list of severities, outcomes, and ids of causes and notes.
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
		case isCause:
			g.causes = append(g.causes, compare.CauseID(word))
		case compare.NoteID(word).Note().Message != "":
			g.notes = slices.Compact(slices.Sorted(slices.Values(append(g.notes, compare.NoteID(word)))))
		default:
			return fmt.Errorf("%q is no severity, outcome, cause id (see urlrift causes) or note id", word)
		}
		g.words = append(g.words, word)
	}
	return nil
}

func (g *Gate) String() string { return strings.Join(g.words, ",") }

// Type names the value in the help.
func (*Gate) Type() string { return "LIST" }

// IsSet reports whether there is a gate.
func (g *Gate) IsSet() bool { return len(g.words) > 0 }

// AnyDifference is the gate of check, which needs no flag.
func AnyDifference() Gate {
	return Gate{words: []string{"spelling"}, severities: []compare.Severity{compare.SeveritySpelling}, isImplied: true}
}

// Names reports whether the gate lists an outcome.
func (g *Gate) Names(outcome compare.Outcome) bool { return slices.Contains(g.outcomes, outcome) }

// NamesNote reports whether the gate lists a note.
func (g *Gate) NamesNote(id compare.NoteID) bool { return slices.Contains(g.notes, id) }

// Notes has each that the gate lists, once.
func (g *Gate) Notes() []compare.NoteID { return g.notes }

// Trips reports whether an input trips the gate if none of its findings is accepted.
func (g *Gate) Trips(j *Judgement) bool {
	return g.tripsApartFromFindings(j) || slices.ContainsFunc(j.Findings, func(f Finding) bool { return g.tripsOn(j, &f) })
}

func (g *Gate) tripsApartFromFindings(j *Judgement) bool {
	return g.IsSet() && j.Gap.cannotBeAccepted() || j.Outcome == compare.Agree && j.OfFrames && !j.IsSetAside && g.Names(compare.Agree)
}

func (g *Gate) tripsOn(j *Judgement, f *Finding) bool {
	isNamed := func(id compare.CauseID) bool { return slices.Contains(g.causes, id) || g.NamesNote(compare.NoteID(id)) }
	isGraveEnough := len(g.severities) > 0 && f.Severity >= slices.Min(g.severities)
	// Nobody knows where a parser goes that gave no answer.
	tripsAnyGate := j.Gap == Fault || j.Gap.cannotBeAccepted()
	return isGraveEnough || g.Names(j.Outcome) || isNamed(f.ID) || slices.ContainsFunc(f.Causes, isNamed) || tripsAnyGate && g.IsSet()
}
