package judge

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// This file has what the judges of parsers share.

// Marks are the keys that a run adds to a line of JSON.
type Marks struct {
	Accepted *bool `json:"accepted,omitempty"` // nil without --accept
	Redacted bool  `json:"redacted,omitempty"`
}

// count has the run weigh and count an input.
func count(r *run.Run, j *run.Judgement) Marks {
	r.Weigh(j)
	r.Count(j, 1)
	return marksOf(r, j.Known && j.Accepted)
}

func marksOf(r *run.Run, isAccepted bool) Marks {
	marks := Marks{Redacted: r.Account.Redacted}
	if r.Accept != "" {
		marks.Accepted = &isAccepted
	}
	return marks
}

// ofAnswer is the judgement of one parser's answer, which has these changes.
func ofAnswer(in regress.Input, a regress.Answer, changes []regress.Change) run.Judgement {
	j := run.Judgement{Input: in}
	switch {
	case a.Skip:
		j.Gap = run.Skipped
	case a.Fault != "":
		j.Gap = run.Fault
	}
	j.Compared = func(field regress.Field) bool {
		return !a.Skip && a.Fault == "" && (!a.Valid || wasGiven(field, parsers.FieldsOf(a)))
	}
	if len(changes) == 0 {
		return j
	}
	j.Findings = []run.Finding{{Finding: compare.Finding{Severity: changes[0].Severity}, WrongAnswer: regress.WrongAnswerOf(a, changes)}}
	return j
}

// wasGiven is also true of a field that is not for a parser to give, such as "fault".
func wasGiven(field regress.Field, given []regress.Field) bool {
	isForParser := len(parsers.Union([]regress.Field{field}, nil)) > 0
	return !isForParser || slices.Contains(given, field)
}

// neededFields has, for each severity that a verdict alone cannot show, the fields of
// which one must be compared for a gate on it to mean anything.
var neededFields = map[compare.Severity][]regress.Field{
	compare.SeverityPath:        {regress.Href, regress.Host, regress.Path, regress.RequestTarget},
	compare.SeverityDestination: {regress.Href, regress.Host},
}

// noteReach tells the run if a parser was compared on too few fields for some gate. The
// fields are those of the inputs that the other side accepted too. Where there were none,
// its fields for a plain URL tell one that only rejected from one that says too little.
func noteReach(r *run.Run, parser string, compared, forPlainURL []regress.Field) {
	for severity, needed := range neededFields {
		isNeeded := func(field regress.Field) bool { return slices.Contains(needed, field) }
		switch {
		case len(compared) == 0 && r.HasOnlyReferences():
			r.CannotShow(severity, run.NoScheme)
		case slices.ContainsFunc(compared, isNeeded), len(compared) == 0 && slices.ContainsFunc(forPlainURL, isNeeded):
		default:
			r.CannotShow(severity, fmt.Sprintf("%s must accept a URL, and give one of the fields %s that the other side gives", parser, screen.Words(needed)))
		}
	}
}

// hideProgramOutput keeps what a program under test has printed out of a redacted run's error.
func hideProgramOutput(r *run.Run, err error) error {
	_, isOfOutput := errors.AsType[*fs.PathError](err)
	_, isOfFile := errors.AsType[*store.WriteError](err)
	if !r.Account.Redacted || isOfOutput || isOfFile {
		return err
	}
	return errors.New(parsers.WithoutProgramOutput(err.Error()))
}
