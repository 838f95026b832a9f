package accept

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/exacttext"
	"github.com/urlrift/urlrift/compare"
)

const (
	kind    = "accept"
	version = 2
)

type header struct {
	Kind    string `json:"urlrift"`
	Version int    `json:"version"`
}

// A line is an entry as it is written.
type line struct {
	Input    compare.Value    `json:"input"`
	Base64   []byte           `json:"input_base64,omitempty"`
	Cause    compare.CauseID  `json:"cause"`
	Severity compare.Severity `json:"severity"`
	Redacted bool             `json:"redacted,omitempty"`
}

// Read reads an accept file. Its name is for messages.
//
// regress.ReadBaseline has a similar loop. To share it, a public package would
// have to export it: no internal package is open to both.
func Read(r io.Reader, name string) (*List, error) {
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	list := new(List)
	number := 0
	fileVersion := 0
	for text := range bytes.Lines(data) {
		number++
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		if fileVersion > 0 {
			err = list.readEntry(text, fileVersion)
		} else {
			fileVersion, err = readHeader(text)
		}
		if bytes.HasPrefix(text, []byte("<<<<<<<")) {
			err = errors.New("a merge conflict marker")
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return list, nil
}

func readHeader(text []byte) (fileVersion int, err error) {
	var h header
	if json.Unmarshal(text, &h) != nil || h.Kind != kind || h.Version < 1 {
		return 0, errors.New("not the header of an accept file")
	}
	if h.Version > version {
		return 0, fmt.Errorf("format version %d is newer than this urlrift reads (%d)", h.Version, version)
	}
	return h.Version, nil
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
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(header{kind, version}); err != nil {
		return err
	}
	for _, e := range l.Entries() {
		written := line{Input: compare.Value{Text: e.Input, Present: true}, Cause: e.Cause, Severity: e.Severity, Redacted: e.Redacted}
		if !utf8.ValidString(e.Input) {
			written.Base64 = []byte(e.Input)
		}
		if err := encoder.Encode(written); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
