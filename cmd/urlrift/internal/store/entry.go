package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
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
	Departure
	// Masked says what the "*"s in the entry may stand for.
	Masked redact.Level
	// HostCheck is set where they hide a host. See [Entry.hostCheck].
	HostCheck string
}

// A Departure is how a parser's answer is wrong.
type Departure struct {
	Fields []regress.Field `json:"fields,omitempty"` // that depart
	// Answer is the wrong one. Version 1 has none, and takes any in those fields.
	Answer regress.Fields `json:"answer,omitempty"`
	// Label names its group for people. It is never compared.
	Label string `json:"label,omitempty"`
}

// covers reports whether a finding of e's input is the one that e accepts.
func (e *Entry) covers(found *Entry) bool {
	isNew := func(field regress.Field) bool { return !slices.Contains(e.Fields, field) }
	if found.Severity > e.Severity || slices.ContainsFunc(found.Fields, isNew) {
		return false
	}
	if e.HostCheck != "" && e.HostCheck != found.hostCheck() {
		return false
	}
	if e.Answer == nil {
		return true
	}
	for field, v := range found.Answer {
		known, isKnown := e.Answer[field]
		isSame := known == v || e.Masked != redact.Nothing && known.Present == v.Present && fits(known.Text, v.Text)
		if !isKnown || !isSame {
			return false
		}
	}
	return true
}

// hosts lists those that the frames and the answer name.
func (e *Entry) hosts() string {
	byRFC, byWHATWG := e.Input.Compare().Readings()
	hosts := []string{byRFC.Components[compare.Host].Text, byWHATWG.Components[compare.Host].Text}
	for _, field := range slices.Sorted(maps.Keys(e.Answer)) {
		switch text := e.Answer[field].Text; {
		case strings.HasSuffix(string(field), string(regress.Host)):
			hosts = append(hosts, text)
		case strings.HasSuffix(string(field), string(regress.Href)):
			hosts = append(hosts, compare.Split(text)[compare.Host].Text)
		}
	}
	return strings.Join(hosts, " ")
}

// hostCheck keeps a masked entry from accepting another host of the same length. It has
// only 16 bits, since the host may be part of a password.
func (e *Entry) hostCheck() string {
	sum := sha256.Sum256([]byte(e.hosts()))
	return hex.EncodeToString(sum[:2])
}

func (e *Entry) answerText() string {
	if e.Answer == nil {
		return ""
	}
	return fmt.Sprintf("%#v", e.Answer) // fmt sorts a map's keys
}

// compareEntries sorts by input and then by base, an absent base first.
func compareEntries(a, b *Entry) int {
	base := func(e *Entry) string { return strconv.FormatBool(e.Input.Base.Present) + e.Input.Base.Text }
	if order := strings.Compare(a.Input.Text, b.Input.Text); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(base(a), base(b)), cmp.Compare(a.Cause, b.Cause), strings.Compare(a.answerText(), b.answerText()), strings.Compare(a.HostCheck, b.HostCheck))
}

// A line is an entry as it is written.
type line struct {
	Input     compare.Value     `json:"input"`
	InputTwin []byte            `json:"input_base64,omitempty"`
	Base      *compare.Value    `json:"base,omitempty"`
	BaseTwin  []byte            `json:"base_base64,omitempty"`
	Cause     compare.CauseID   `json:"cause,omitempty"`
	Severity  *compare.Severity `json:"severity"`
	Departure
	masking
}

type masking struct {
	Redacted      bool   `json:"redacted,omitempty"`
	OnlyPasswords bool   `json:"only_passwords,omitempty"`
	HostCheck     string `json:"host_check,omitempty"`
}

func (m masking) level() redact.Level {
	switch {
	case !m.Redacted:
		return redact.Nothing
	case m.OnlyPasswords:
		return redact.OnlyPasswords
	}
	return redact.Secrets
}

func lineOf(e *Entry, kind Kind) line {
	input := regress.Some(e.Input.Text)
	l := line{Input: input, InputTwin: input.Twin(), Cause: e.Cause, Severity: &e.Severity, Departure: e.Departure}
	l.masking = masking{Redacted: e.Masked != redact.Nothing, OnlyPasswords: e.Masked == redact.OnlyPasswords, HostCheck: e.HostCheck}
	if kind == Departures {
		l.Base, l.BaseTwin = &e.Input.Base, e.Input.Base.Twin()
	}
	return l
}

// readEntry reads only the keys that the file's kind and version have, since its owners
// may have added others.
func readEntry(text []byte, h header) (Entry, error) {
	if h.Kind == Accept {
		return readAccepted(text, h.Version)
	}
	var l line
	if err := json.Unmarshal(text, &l); err != nil {
		return Entry{}, fmt.Errorf("not an entry: %w", err)
	}
	if !l.Input.Present || l.Severity == nil || len(l.Fields)+len(l.Answer) == 0 {
		return Entry{}, errors.New(`an entry needs an "input", "fields" and a "severity"`)
	}
	if h.Version == 1 {
		l.Answer, l.masking = nil, masking{}
	}
	in := regress.Input{Text: l.Input.OrTwin(l.InputTwin).Text, Base: cmp.Or(l.Base, new(compare.Value)).OrTwin(l.BaseTwin)}
	return Entry{Input: in, Severity: *l.Severity, Departure: l.Departure, Masked: l.level(), HostCheck: l.HostCheck}, nil
}

func readAccepted(text []byte, version int) (Entry, error) {
	var keys struct {
		Input     compare.Value   `json:"input"`
		InputTwin []byte          `json:"input_base64"`
		Cause     compare.CauseID `json:"cause"`
	}
	var added struct {
		Severity *compare.Severity `json:"severity"`
		masking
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
	return Entry{Input: regress.Input{Text: input.Text}, Cause: keys.Cause, Severity: *added.Severity, Masked: added.level(), HostCheck: added.HostCheck}, nil
}
