package accept

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/exacttext"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/storedfile"
	"github.com/urlrift/urlrift/compare"
)

var header = storedfile.Header{Kind: storedfile.Accept, Version: 2}

// A line is an entry as it is written.
type line struct {
	Input    compare.Value    `json:"input"`
	Base64   []byte           `json:"input_base64,omitempty"`
	Cause    compare.CauseID  `json:"cause"`
	Severity compare.Severity `json:"severity"`
	Redacted bool             `json:"redacted,omitempty"`
}

// Read reads an accept file. Its name is for messages.
func Read(r io.Reader, name string) (*List, error) {
	list := new(List)
	if err := storedfile.Read(r, name, header, list.readEntry); err != nil {
		return nil, err
	}
	return list, nil
}

func (l *List) readEntry(text []byte, fileVersion int) error {
	var keys struct {
		Input  json.RawMessage `json:"input"`
		Base64 json.RawMessage `json:"input_base64"`
		Cause  compare.CauseID `json:"cause"`
	}
	if err := json.Unmarshal(text, &keys); err != nil {
		return fmt.Errorf("not an entry: %w", err)
	}
	input, err := exacttext.Decode("input", keys.Input, keys.Base64)
	if err != nil {
		return fmt.Errorf("not an entry: %w", err)
	}
	if keys.Input == nil || !input.Present || keys.Cause == "" {
		return errors.New(`an entry needs an "input" and a "cause"`)
	}
	// Version 1 accepted any severity, and did not say which entries were redacted.
	e := Entry{Input: input.Text, Cause: keys.Cause, Severity: compare.SeverityDestination, Redacted: strings.Contains(input.Text, "*")}
	if fileVersion > 1 {
		var added struct {
			Severity *compare.Severity `json:"severity"`
			Redacted bool              `json:"redacted"`
		}
		if err := json.Unmarshal(text, &added); err != nil {
			return fmt.Errorf("not an entry: %w", err)
		}
		if added.Severity == nil {
			return errors.New(`an entry needs a "severity"`)
		}
		e.Severity, e.Redacted = *added.Severity, added.Redacted
	}
	l.Add(e)
	return nil
}

// Write writes the list in the current version.
func (l *List) Write(w io.Writer) error {
	var lines []line
	for _, e := range l.Entries() {
		lines = append(lines, line{
			Input: compare.Value{Text: e.Input, Present: true}, Base64: exacttext.UnlessUTF8(e.Input),
			Cause: e.Cause, Severity: e.Severity, Redacted: e.Redacted,
		})
	}
	return storedfile.Write(w, header, slices.Values(lines))
}
