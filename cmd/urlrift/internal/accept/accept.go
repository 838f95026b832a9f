// Package accept reads and writes the list of findings that their owners keep.
// The format is stored user data: docs/reports.md defines version 1.
package accept

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/exacttext"
	"github.com/urlrift/urlrift/compare"
)

const (
	kind    = "accept"
	version = 1
)

// Neither stands as the cause of an input that both frames reject.
const Neither compare.CauseID = "neither"

// An Entry is one accepted finding.
type Entry struct {
	Input string          `json:"input"`
	Cause compare.CauseID `json:"cause"`
}

// A List says of each entry whether it has occurred in this run.
type List map[Entry]bool

type header struct {
	Kind    string `json:"urlrift"`
	Version int    `json:"version"`
}

// A line is an entry as it is written.
type line struct {
	Input  compare.Value   `json:"input"`
	Base64 []byte          `json:"input_base64,omitempty"`
	Cause  compare.CauseID `json:"cause"`
}

// Read reads an accept file. Its name is for messages.
//
// regress.ReadBaseline has a similar loop. To share it, a public package would
// have to export it: no internal package is open to both.
func Read(r io.Reader, name string) (List, error) {
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	list := List{}
	number := 0
	hasHeader := false
	for text := range bytes.Lines(data) {
		number++
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		if hasHeader {
			err = list.readEntry(text)
		} else {
			err = readHeader(text)
			hasHeader = true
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

func readHeader(text []byte) error {
	var h header
	if json.Unmarshal(text, &h) != nil || h.Kind != kind || h.Version < 1 {
		return errors.New("not the header of an accept file")
	}
	if h.Version > version {
		return fmt.Errorf("format version %d is newer than this urlrift reads (%d)", h.Version, version)
	}
	return nil
}

func (list List) readEntry(text []byte) error {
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
	list[Entry{Input: input.Text, Cause: keys.Cause}] = false
	return nil
}

// Entries returns, sorted, those that have occurred or those that have not.
func (list List) Entries(occurred bool) []Entry {
	entries := slices.DeleteFunc(slices.Collect(maps.Keys(list)), func(e Entry) bool { return list[e] != occurred })
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Input, b.Input), cmp.Compare(a.Cause, b.Cause))
	})
	return entries
}

// Write writes the entries that have occurred.
func (list List) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(header{kind, version}); err != nil {
		return err
	}
	for _, e := range list.Entries(true) {
		l := line{Input: compare.Value{Text: e.Input, Present: true}, Cause: e.Cause}
		if !utf8.ValidString(e.Input) {
			l.Base64 = []byte(e.Input)
		}
		if err := encoder.Encode(l); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
