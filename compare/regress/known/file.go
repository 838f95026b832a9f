package known

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/internal/exact"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress/internal/lines"
)

// A Kind is what the header of a stored file says that the file holds.
type Kind string

// The kinds.
const (
	Accept     Kind = "accept"
	Departures Kind = "departures"
	Baseline   Kind = "baseline"
)

var descriptions = map[Kind]string{
	Accept:     "an accept file of report",
	Departures: "a file of known departures",
	Baseline:   "a baseline",
}

// Description is for messages. It is empty for a kind that is none of ours.
func (k Kind) Description() string { return descriptions[k] }

// newestVersion is the version that both kinds of list are written in.
const newestVersion = 2

// A header is a file's first line.
type header struct {
	Kind    Kind `json:"urlrift"`
	Version int  `json:"version"`
	// Redacted says that the file was written with --redact, and so stays masked that far.
	Redacted bool `json:"redacted,omitempty"`
}

// Load reads the list at path. With mayBeMissing, a missing file is an empty list. The list is
// written with the redactor's mask, and at least with the default one.
func Load(path string, kind Kind, mayBeMissing bool, r redact.Redactor) (*List, error) {
	f, err := os.Open(path)
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && mayBeMissing:
		return Read(strings.NewReader(""), path, kind, r)
	case isMissing:
		return nil, fmt.Errorf("%s: no such file (an update writes it)", path)
	case err != nil:
		return nil, err
	}
	defer f.Close()
	return Read(f, path, kind, r)
}

// Read is [Load] for a file that is open. It reads any version, and the name is for messages.
func Read(file io.Reader, name string, kind Kind, r redact.Redactor) (*List, error) {
	var h header
	entries := entrySet{}
	_, err := lines.Each(lines.Decoded(file), name, 0, func(line []byte, _ string) error {
		if h.Version == 0 {
			return h.read(line, kind)
		}
		e, err := readEntry(line, h)
		entries.add(e)
		return err
	})
	if err != nil {
		return nil, err
	}
	r.Level = max(r.Level, redact.Credentials)
	if h.Redacted {
		r.Level = redact.Secrets
	}
	return newList(kind, r, entries), nil
}

func (h *header) read(line []byte, kind Kind) error {
	err := json.Unmarshal(line, h)
	switch {
	case h.Kind != kind && h.Kind.Description() != "":
		return fmt.Errorf("this is %s, and not %s", h.Kind.Description(), kind.Description())
	case h.Kind == kind && h.Version > newestVersion:
		return lines.NewerVersion(h.Version, newestVersion)
	case err != nil || h.Kind != kind || h.Version < 1:
		return fmt.Errorf("not the header of %s", kind.Description())
	}
	return nil
}

// A line is an entry as it is written.
type line struct {
	Input       compare.Value            `json:"input"`
	InputBytes  []byte                   `json:"input_base64,omitempty"`
	Base        *compare.Value           `json:"base,omitempty"`
	BaseBytes   []byte                   `json:"base_base64,omitempty"`
	Cause       compare.CauseID          `json:"cause,omitempty"`
	Severity    *compare.Severity        `json:"severity"`
	Fields      []string                 `json:"fields,omitempty"`
	Answer      map[string]compare.Value `json:"answer,omitempty"`
	Label       string                   `json:"label,omitempty"`
	Redacted    bool                     `json:"redacted,omitempty"`
	DefaultMask bool                     `json:"only_passwords,omitempty"`
	HostCheck   string                   `json:"host_check,omitempty"`
	Reason      json.RawMessage          `json:"reason,omitempty"`
}

// foreignKeys has the keys of a line that a kind and version lack. In such a file they are its owners' own.
var foreignKeys = map[header]string{
	{Kind: Accept, Version: 1}:     "base base_base64 fields answer label severity redacted only_passwords host_check",
	{Kind: Accept, Version: 2}:     "base base_base64 fields answer label",
	{Kind: Departures, Version: 1}: "cause answer redacted only_passwords host_check",
	{Kind: Departures, Version: 2}: "cause",
}

func readLine(text []byte, h header) (l line, _ error) {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(text, &keys); err != nil {
		return l, err
	}
	for key := range strings.FieldsSeq(foreignKeys[header{Kind: h.Kind, Version: h.Version}]) {
		delete(keys, key)
	}
	text, _ = json.Marshal(keys) // the values are JSON already
	err := json.Unmarshal(text, &l)
	l.Reason = keys["reason"] // as it was written, for Marshal escapes "<"
	return l, err
}

func readEntry(text []byte, h header) (Entry, error) {
	l, err := readLine(text, h)
	isFirstAccept := h.Kind == Accept && h.Version == 1
	switch {
	case err != nil:
		return Entry{}, fmt.Errorf("not an entry: %w", err)
	case h.Kind == Accept && (!l.Input.Present || l.Cause == ""):
		return Entry{}, errors.New(`an entry needs an "input" and a "cause"`)
	case h.Kind == Departures && (!l.Input.Present || len(l.Fields)+len(l.Answer) == 0):
		return Entry{}, errors.New(`an entry needs an "input" and "fields"`)
	case isFirstAccept: // it accepted any severity, and did not say which entries were masked
		l.Severity = new(compare.SeverityDestination)
		l.Redacted, l.DefaultMask = strings.Contains(l.Input.Text, "*"), !hidesASecret(l.Input.Text)
	case l.Severity == nil:
		return Entry{}, errors.New(`an entry needs a "severity"`)
	}
	e := Entry{Cause: l.Cause, Severity: *l.Severity, Fields: l.Fields, Answer: l.Answer, Label: l.Label}
	e.Input.Text, e.reason, e.hostCheck = exact.Text(l.Input.Text, l.InputBytes), l.Reason, l.HostCheck
	if l.Base != nil {
		e.Input.Base = compare.Value{Text: exact.Text(l.Base.Text, l.BaseBytes), Present: true}
	}
	switch {
	case l.Redacted && l.DefaultMask:
		e.masked = redact.Credentials
	case l.Redacted:
		e.masked = redact.Secrets
	}
	// The releases that wrote no "host_check" did not say in the header that a file is redacted either.
	if l.Redacted && l.HostCheck == "" && (isFirstAccept || !l.DefaultMask && !h.Redacted) {
		e.hostCheck = anyHost
	}
	e.isLoose = isFirstAccept || e.hostCheck == anyHost || h.Kind == Departures && e.Answer == nil
	return e, nil
}

// hidesASecret tells "?k=***" from a literal "*", as in "?q=*" or "/**/".
func hidesASecret(masked string) bool {
	return strings.Contains(masked, "**") && redact.StandsFor(masked, strings.ReplaceAll(masked, "*", "x"))
}

// Write writes the list with what was added and without what was pruned, sorted, in the newest
// version. It returns the number of entries.
func (l *List) Write(w io.Writer) (int, error) {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(header{l.kind, newestVersion, l.redactor.Level == redact.Secrets}); err != nil {
		return 0, err
	}
	entries := l.entries()
	for _, e := range entries {
		if err := encoder.Encode(e.line(l.kind)); err != nil {
			return 0, err
		}
	}
	return len(entries), buffered.Flush()
}

func (e *Entry) line(kind Kind) line {
	l := line{
		Input: compare.Value{Text: e.Input.Text, Present: true}, InputBytes: exact.Bytes(e.Input.Text),
		Cause: e.Cause, Severity: &e.Severity, Fields: e.Fields, Answer: e.Answer, Label: e.Label,
		Redacted: e.masked != redact.Nothing, DefaultMask: e.masked == redact.Credentials,
		HostCheck: e.hostCheck, Reason: e.reason,
	}
	if kind == Departures {
		l.Base, l.BaseBytes = &e.Input.Base, exact.Bytes(e.Input.Base.Text)
	}
	return l
}
