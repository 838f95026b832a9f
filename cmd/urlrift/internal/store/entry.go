package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// An Entry is a finding that its owners have decided to live with: a cause of an input,
// or a parser's departure on one.
type Entry struct {
	Input regress.Input   // it has a base only in a departure
	Cause compare.CauseID // empty in a departure
	// Severity is the gravest that is accepted.
	Severity compare.Severity
	regress.WrongAnswer
	// Masked says what the "*"s in the entry may stand for.
	Masked redact.Level
	// HostCheck is set where they hide a host. See [regress.KnownDeparture.HashOfHosts].
	HostCheck string
}

// known leaves out the cause. An accepted finding is compared as a departure with no fields.
func (e *Entry) known() regress.KnownDeparture {
	masking := regress.Masking{Redacted: e.Masked != redact.Nothing, OnlyPasswords: e.Masked == redact.OnlyPasswords, HostCheck: e.HostCheck}
	return regress.KnownDeparture{Input: e.Input, Severity: e.Severity, WrongAnswer: e.WrongAnswer, Masking: masking}
}

func levelOf(m regress.Masking) redact.Level {
	switch {
	case !m.Redacted:
		return redact.Nothing
	case m.OnlyPasswords:
		return redact.OnlyPasswords
	}
	return redact.Secrets
}

// covers reports whether a finding of e's input is the one that e accepts.
func (e *Entry) covers(found *Entry) bool { return e.known().Covers(found.known()) }

func compareEntries(a, b *Entry) int {
	if a.Cause != b.Cause && a.Input == b.Input {
		return cmp.Compare(a.Cause, b.Cause)
	}
	return a.known().Compare(b.known())
}

// An acceptedLine is an entry of an accept file as it is written.
type acceptedLine struct {
	Input     compare.Value    `json:"input"`
	InputTwin []byte           `json:"input_base64,omitempty"`
	Cause     compare.CauseID  `json:"cause"`
	Severity  compare.Severity `json:"severity"`
	regress.Masking
}

func writeEntry(w io.Writer, e *Entry, kind Kind) error {
	if kind == Accept {
		input := regress.Some(e.Input.Text)
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(acceptedLine{input, input.Twin(), e.Cause, e.Severity, e.known().Masking})
	}
	line, err := e.known().Line()
	if err == nil {
		_, err = w.Write(line)
	}
	return err
}

// readEntry reads only the keys that the file's kind and version have, since its owners
// may have added others.
func readEntry(text []byte, h header) (Entry, error) {
	if h.Kind == Accept {
		return readAccepted(text, h.Version)
	}
	d, err := regress.ParseKnownDeparture(text, h.Version)
	return Entry{Input: d.Input, Severity: d.Severity, WrongAnswer: d.WrongAnswer, Masked: levelOf(d.Masking), HostCheck: d.HostCheck}, err
}

func readAccepted(text []byte, version int) (Entry, error) {
	var keys struct {
		Input     compare.Value   `json:"input"`
		InputTwin []byte          `json:"input_base64"`
		Cause     compare.CauseID `json:"cause"`
	}
	var added struct {
		Severity *compare.Severity `json:"severity"`
		regress.Masking
	}
	err := json.Unmarshal(text, &keys)
	if err == nil && version > 1 {
		err = json.Unmarshal(text, &added)
	}
	input := keys.Input.OrTwin(keys.InputTwin)
	switch {
	case err != nil:
		return Entry{}, fmt.Errorf("not an entry: %w", err)
	case !input.Present || keys.Cause == "":
		return Entry{}, errors.New(`an entry needs an "input" and a "cause"`)
	case version == 1: // it accepted any severity, and did not say which entries were redacted
		added.Severity, added.Redacted = new(compare.SeverityDestination), strings.Contains(input.Text, "*")
	case added.Severity == nil:
		return Entry{}, errors.New(`an entry needs a "severity"`)
	}
	return Entry{Input: regress.Input{Text: input.Text}, Cause: keys.Cause, Severity: *added.Severity, Masked: levelOf(added.Masking), HostCheck: added.HostCheck}, nil
}
