package judge

import (
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// This file masks the results of parsers under test.

// A masker hides the secrets of one input in a result.
type masker struct {
	*redact.Mask
	redactor redact.Redactor
}

// maskerOf returns the masker for an input. isRefused says that the input is past a limit, so that the
// result holds only its start.
func maskerOf(r redact.Redactor, in regress.Input, isRefused bool) masker {
	m := r.MaskOf(redact.Input(in))
	if isRefused {
		m.Input = r.Start(redact.Input(in))
	}
	return masker{m, r}
}

func (m masker) ofMinimal(in regress.Input) masker {
	return masker{m.OfMinimal(redact.Input(in)), m.redactor}
}

func (m masker) input() regress.Input { return regress.Input(m.redactor.Printable(m.Input)) }

func (m masker) answer(a regress.Answer) regress.Answer {
	if a.Fault != regress.Refusal { // the message of a refusal is our own
		a.Error = m.Message(a.Error)
	}
	a.Fields = redact.Values(m.Mask, a.Fields)
	return a
}

func (m masker) changes(list []regress.Change) []regress.Change {
	masked := slices.Clone(list)
	for i, c := range list {
		masked[i].Old, masked[i].New = m.Value(string(c.Field), c.Old), m.Value(string(c.Field), c.New)
	}
	return masked
}

func (m masker) row(row regress.Row) regress.Row {
	row.Input, row.Answers = m.input(), maps.Clone(row.Answers)
	for name, a := range row.Answers {
		row.Answers[name] = m.answer(a)
	}
	if row.Minimal != nil {
		row.Minimal = new(m.ofMinimal(row.Minimal.Input).row(*row.Minimal))
	}
	return row
}

func (m masker) observation(o regress.Observation) regress.Observation {
	o.Input, o.Answer, o.Changes = m.input(), m.answer(o.Answer), m.changes(o.Changes)
	// Without a secret the frame's error message stays, though it may name a character of the input.
	if o.Expected != nil && m.HasSecret {
		o.Expected = new(m.answer(*o.Expected))
	}
	if o.Minimal != nil {
		o.Minimal = new(m.ofMinimal(o.Minimal.Input).observation(*o.Minimal))
	}
	return o
}

func maskRow(r redact.Redactor, row regress.Row) regress.Row {
	return maskerOf(r, row.Input, row.Outcome == compare.Refused).row(row)
}

func maskObservation(r redact.Redactor, o regress.Observation) regress.Observation {
	return maskerOf(r, o.Input, o.Outcome == compare.Refused).observation(o)
}

func maskMove(r redact.Redactor, move regress.Move) regress.Move {
	m := maskerOf(r, move.Input, strings.HasPrefix(move.Error, "refused: "))
	return regress.Move{
		Input: m.input(), Impact: move.Impact, Changes: m.changes(move.Changes), Error: m.Message(move.Error),
	}
}

func maskDrift(r redact.Redactor, d regress.Drift) regress.Drift {
	m := maskerOf(r, d.Input, false)
	return regress.Drift{Input: m.input(), Changes: m.changes(d.Changes), Error: m.Message(d.Error)}
}
