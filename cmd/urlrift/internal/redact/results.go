package redact

import (
	"maps"
	"regexp"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// These mask the results of parsers under test. No output that has those is published by
// default, so each does something only for [Secrets].

// Row masks what several parsers made of an input.
func (r Redactor) Row(row regress.Row) regress.Row {
	if r.Level != Secrets {
		return row
	}
	m := r.maskOfTrial(row.Input, row.Outcome == compare.Refused)
	if row.Minimal != nil {
		row.Minimal = new(r.maskOfMinimal(row.Minimal.Input, m).row(*row.Minimal))
	}
	return m.row(row)
}

func (m *mask) row(row regress.Row) regress.Row {
	row.Input = printable(m.input)
	row.Answers = maps.Clone(row.Answers)
	for name, a := range row.Answers {
		row.Answers[name] = m.answer(a)
	}
	return row
}

// maskOfTrial allows for an input past a limit, of which a result has only the start.
func (r Redactor) maskOfTrial(in regress.Input, mayBeRefused bool) *mask {
	m := r.maskOf(in)
	if mayBeRefused {
		m.input = r.start(in)
	}
	return m
}

// Move masks what a change of parser does to an input.
func (r Redactor) Move(move regress.Move) regress.Move {
	if r.Level != Secrets {
		return move
	}
	m := r.maskOfTrial(move.Input, move.Impact == regress.NoAnswer)
	return regress.Move{Input: printable(m.input), Impact: move.Impact, Changes: m.changes(move.Changes)}
}

// Drift masks a changed answer.
func (r Redactor) Drift(d regress.Drift) regress.Drift {
	if r.Level != Secrets {
		return d
	}
	m := r.maskOf(d.Input)
	return regress.Drift{Input: printable(m.input), Changes: m.changes(d.Changes)}
}

// Observation masks what a parser did with an input, and with its minimal input.
func (r Redactor) Observation(o regress.Observation) regress.Observation {
	if r.Level != Secrets {
		return o
	}
	m := r.maskOfTrial(o.Input, o.Outcome == compare.Refused)
	if o.Minimal != nil {
		o.Minimal = new(r.maskOfMinimal(o.Minimal.Input, m).observation(*o.Minimal))
	}
	return m.observation(o)
}

func (m *mask) observation(o regress.Observation) regress.Observation {
	o.Input = printable(m.input)
	o.Answer = m.answer(o.Answer)
	o.Changes = m.changes(o.Changes)
	if o.Expected == nil {
		return o
	}
	expected := m.answer(*o.Expected)
	if !m.hasSecret {
		expected.Error = o.Expected.Error // the frame's reason, which may name a character
	}
	o.Expected = &expected
	return o
}

// ordinaryValues has the words that shrinking puts in place of an input's own.
const ordinaryValues = "http app u p a.example b.example 192.0.2.1 [2001:db8::1] 8080 q f"

// maskOfMinimal goes by words too, since shrinking can move a piece of a secret to where
// it does not look like one.
func (r Redactor) maskOfMinimal(minimal regress.Input, original *mask) *mask {
	m := r.maskOf(minimal)
	if !original.hasSecret {
		return m
	}
	m.hasSecret, m.shown = true, maps.Clone(original.shown)
	m.show(ordinaryValues)
	for _, text := range []*string{&m.input.Text, &m.input.Base.Text} {
		*text = escapedWord.ReplaceAllStringFunc(*text, func(w string) string {
			if slices.ContainsFunc(wordsOf(w), m.mayBeSecret) {
				return stars(w)
			}
			return w
		})
	}
	return m
}

// An escapedWord is a word, with any escapes in it.
var escapedWord = regexp.MustCompile(`(?:%[0-9A-Fa-f]{2}|[\pL\pN])+|[^\pL\pN\s:/?#@\[\]\\&=;.*]`)
