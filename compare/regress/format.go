package regress

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/lines"
)

// Baselines are stored user data: every version written stays readable.
// docs/runs.md defines the format.
const (
	formatKind    = "baseline"
	formatVersion = 1
)

type header struct {
	Kind            string `json:"urlrift"`
	Version         int    `json:"version"`
	Parser          string `json:"parser"`
	ParserName      string `json:"parser_name,omitempty"`
	ParserVersion   string `json:"parser_version"`
	AdapterRevision int    `json:"adapter_revision,omitempty"`
	// Inputs is the number of entries. It shows that a file was cut off at the end of a line.
	Inputs *int `json:"inputs"`
}

// Write writes the baseline as JSON lines: a header, then a line an input.
func (b *Baseline) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	if err := b.WriteHeader(buffered, b.Len()); err != nil {
		return err
	}
	if err := b.WriteEntries(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// WriteHeader starts the file of a baseline that is written in parts. It has b's
// labels, and the number of inputs in all the parts.
func (b *Baseline) WriteHeader(w io.Writer, inputs int) error {
	return json.NewEncoder(w).Encode(header{
		Kind: formatKind, Version: formatVersion,
		Parser: b.Parser, ParserName: b.ParserName, ParserVersion: b.ParserVersion, AdapterRevision: b.AdapterRevision,
		Inputs: &inputs,
	})
}

// WriteEntries writes one part's lines, to follow [Baseline.WriteHeader].
func (b *Baseline) WriteEntries(w io.Writer) error {
	for i := range b.entries {
		if _, err := w.Write(append(b.entries[i].line(), '\n')); err != nil {
			return err
		}
	}
	return nil
}

func (e *entry) line() []byte {
	o := e.object()
	if e.frames == nil {
		e.answer.addTo(o)
		return o.close()
	}
	o.text("outcome", e.overall["outcome"])
	o.text("severity", e.overall["severity"])
	for _, frame := range []Frame{RFC, WHATWG} {
		inner := new(object)
		e.frames[frame].addTo(inner)
		o.raw(string(frame), inner.close())
	}
	return o.close()
}

// readLines reads a baseline's file. The caller has already read skipped blank lines from its start.
func readLines(text *bufio.Reader, name string, skipped int, parts *partBuilder) error {
	declared, found := 0, 0
	hasHeader := false
	number, err := lines.Each(text, name, skipped, func(line []byte, source string) (err error) {
		if !hasHeader {
			hasHeader = true
			parts.next, declared, err = readHeader(line)
			return err
		}
		e, err := readEntry(line, parts.next.Parser == BothFrames)
		if err != nil {
			return err
		}
		e.Source = source
		found++
		return parts.add(e)
	})
	switch {
	case err != nil:
		return err
	case !hasHeader:
		return fmt.Errorf("%s:1: the file is empty, and no baseline", name)
	case found < declared:
		return fmt.Errorf("%s:%d: the file is truncated: it has %d inputs, and its header says %d",
			name, number, found, declared)
	case found == 0:
		return fmt.Errorf("%s:1: a baseline without inputs would always pass", name)
	case found > declared:
		return fmt.Errorf("%s:1: the header says %d inputs, and the file has %d", name, declared, found)
	}
	return nil
}

func readHeader(text []byte) (labels Baseline, inputs int, err error) {
	var h header
	// The version is checked before the error, since a later version's header may
	// have keys of other types.
	err = json.Unmarshal(text, &h)
	if h.Kind == formatKind && h.Version > formatVersion {
		return Baseline{}, 0, lines.NewerVersion(h.Version, formatVersion)
	}
	if err != nil || h.Kind != formatKind || h.Version < 1 || h.Inputs == nil {
		return Baseline{}, 0, errors.New("not the header of a baseline")
	}
	return Baseline{
		Parser: h.Parser, ParserName: h.ParserName, ParserVersion: h.ParserVersion, AdapterRevision: h.AdapterRevision,
	}, *h.Inputs, nil
}

func readEntry(text []byte, ofFrames bool) (entry, error) {
	var l struct {
		Input    compare.Value     `json:"input"`
		Outcome  *compare.Outcome  `json:"outcome"`
		Severity *compare.Severity `json:"severity"`
		RFC      *Answer           `json:"rfc"`
		WHATWG   *Answer           `json:"whatwg"`
	}
	var e entry
	if err := cmp.Or(json.Unmarshal(text, &l), e.UnmarshalJSON(text)); err != nil {
		return entry{}, fmt.Errorf("a truncated or damaged line: %w", err)
	}
	if replaceInvalidUTF8(Some(e.Text)) != l.Input {
		return entry{}, errors.New(`"input" and "input_base64" disagree`)
	}
	switch {
	case !ofFrames:
		if err := e.answer.UnmarshalJSON(text); err != nil {
			return entry{}, err
		}
	case l.Outcome == nil || l.Severity == nil || l.RFC == nil || l.WHATWG == nil:
		return entry{}, errors.New(`the line needs "outcome", "severity", "rfc" and "whatwg"`)
	default:
		e.frames = map[Frame]Answer{RFC: *l.RFC, WHATWG: *l.WHATWG}
		e.overall = overall(*l.Outcome, *l.Severity)
	}
	return e, nil
}
