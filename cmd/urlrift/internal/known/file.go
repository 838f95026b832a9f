package known

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/exacttext"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/storedfile"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var header = storedfile.Header{Kind: storedfile.Departures, Version: 1}

// A line is an entry as it is written.
type line struct {
	Input       compare.Value     `json:"input"`
	InputBase64 []byte            `json:"input_base64,omitempty"`
	Base        compare.Value     `json:"base"`
	BaseBase64  []byte            `json:"base_base64,omitempty"`
	Fields      []regress.Field   `json:"fields"`
	Severity    *compare.Severity `json:"severity"`
	Label       string            `json:"label"`
}

// Load reads the file at path. For --update it may be missing.
func Load(path string, update bool) (*List, error) {
	l := &List{states: map[key]state{}}
	err := storedfile.Load(path, update, func(r io.Reader) error {
		return storedfile.Read(r, path, header, l.readEntry)
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

func (l *List) readEntry(text []byte, _ int) error {
	var keys line
	if err := json.Unmarshal(text, &keys); err != nil {
		return fmt.Errorf("not an entry: %w", err)
	}
	in := regress.Input{Text: exact(keys.Input, keys.InputBase64).Text, Base: exact(keys.Base, keys.BaseBase64)}
	if !keys.Input.Present || len(keys.Fields) == 0 || keys.Severity == nil {
		return errors.New(`an entry needs an "input", "fields" and a "severity"`)
	}
	s := l.stateOf(in)
	s.stored = s.stored.Value().with(Entry{Fields: keys.Fields, Severity: *keys.Severity, Label: keys.Label})
	l.states[keyOf(in)] = s
	return nil
}

func exact(plain compare.Value, decoded []byte) compare.Value {
	if decoded != nil {
		return regress.Some(string(decoded))
	}
	return plain
}

// Write writes the departures of this run, sorted: the file as --update leaves it.
func (l *List) Write(w io.Writer) error {
	keys := slices.SortedFunc(maps.Keys(l.states), func(a, b key) int { return compareInputs(a.input(), b.input()) })
	return storedfile.Write(w, header, func(yield func(line) bool) {
		for _, k := range keys {
			found := l.states[k].found
			if found != none && !yield(lineOf(k, found.Value())) {
				return
			}
		}
	})
}

func lineOf(k key, d departure) line {
	return line{
		Input: regress.Some(k.text), InputBase64: exacttext.UnlessUTF8(k.text),
		Base: k.base, BaseBase64: exacttext.UnlessUTF8(k.base.Text),
		Fields: d.fieldList(), Severity: &d.severity, Label: d.label,
	}
}
