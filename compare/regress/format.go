package regress

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlrift/urlrift/compare"
)

// Baselines are stored user data: every version written stays readable.
// docs/regression.md defines the format.
const (
	formatKind    = "baseline"
	formatVersion = 1
)

type header struct {
	Kind          string `json:"urlrift"`
	Version       int    `json:"version"`
	Parser        string `json:"parser"`
	ParserName    string `json:"parser_name,omitempty"`
	ParserVersion string `json:"parser_version"`
	Inputs        *int   `json:"inputs"` // shows a file that was cut at the end of a line
}

// Write writes the baseline as JSON lines: a header, then a line an input.
func (b *Baseline) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	h := header{Kind: formatKind, Version: formatVersion, Parser: b.Parser, ParserName: b.ParserName, ParserVersion: b.ParserVersion, Inputs: new(b.Len())}
	if err := json.NewEncoder(buffered).Encode(h); err != nil {
		return err
	}
	for i := range b.entries {
		if _, err := buffered.Write(append(b.entries[i].line(), '\n')); err != nil {
			return err
		}
	}
	return buffered.Flush()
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

// ReadBaseline reads what [Baseline.Write] wrote, or the web-platform-tests'
// urltestdata.json. The name is for errors and for each input's Source. A file
// that is damaged in any way is an error that gives the place.
func ReadBaseline(r io.Reader, name string) (*Baseline, error) {
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		return readWebPlatformTests(data, name)
	}
	var b *Baseline
	declared, number := 0, 0
	for text := range bytes.Lines(data) {
		number++
		source := fmt.Sprintf("%s:%d", name, number)
		text = bytes.TrimSpace(text)
		switch {
		case len(text) == 0:
		case isConflictMarker(text):
			err = errors.New("a merge conflict marker")
		case b == nil:
			b, declared, err = readHeader(text)
		default:
			err = b.readEntry(text, source)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
	}
	switch {
	case b == nil:
		return nil, fmt.Errorf("%s:1: the file is empty, and no baseline", name)
	case b.Len() < declared:
		return nil, fmt.Errorf("%s:%d: the file is truncated: it has %d inputs, and its header says %d", name, number, b.Len(), declared)
	case b.Len() == 0:
		return nil, fmt.Errorf("%s:1: a baseline without inputs would always pass", name)
	case b.Len() > declared:
		return nil, fmt.Errorf("%s:1: the header says %d inputs, and the file has %d", name, declared, b.Len())
	}
	return b, nil
}

// isConflictMarker reports whether a line that is not empty starts with seven of
// one of the characters with which Git marks a merge conflict.
func isConflictMarker(line []byte) bool {
	first := line[:1]
	return bytes.ContainsAny(first, "<=>|") && bytes.HasPrefix(line, bytes.Repeat(first, 7))
}

func readHeader(text []byte) (b *Baseline, inputs int, err error) {
	var h header
	// The version is checked before the error, since a later version's header may
	// have keys of other types.
	err = json.Unmarshal(text, &h)
	if h.Kind == formatKind && h.Version > formatVersion {
		return nil, 0, fmt.Errorf("format version %d is newer than this urlrift reads (%d)", h.Version, formatVersion)
	}
	if err != nil || h.Kind != formatKind || h.Version < 1 || h.Inputs == nil {
		return nil, 0, errors.New("not the header of a baseline")
	}
	return &Baseline{Parser: h.Parser, ParserName: h.ParserName, ParserVersion: h.ParserVersion}, *h.Inputs, nil
}

func (b *Baseline) readEntry(text []byte, source string) error {
	var l struct {
		Input    compare.Value     `json:"input"`
		Outcome  *compare.Outcome  `json:"outcome"`
		Severity *compare.Severity `json:"severity"`
		RFC      *Answer           `json:"rfc"`
		WHATWG   *Answer           `json:"whatwg"`
	}
	var e entry
	if err := cmp.Or(json.Unmarshal(text, &l), e.UnmarshalJSON(text)); err != nil {
		return fmt.Errorf("a truncated or damaged line: %w", err)
	}
	e.Source = source
	if replaceInvalidUTF8(Some(e.Text)) != l.Input {
		return errors.New(`"input" and "input_base64" disagree`)
	}
	switch {
	case b.Parser != BothFrames:
		if err := e.answer.UnmarshalJSON(text); err != nil {
			return err
		}
	case l.Outcome == nil || l.Severity == nil || l.RFC == nil || l.WHATWG == nil:
		return errors.New(`the line needs "outcome", "severity", "rfc" and "whatwg"`)
	default:
		e.frames = map[Frame]Answer{RFC: *l.RFC, WHATWG: *l.WHATWG}
		e.overall = overall(*l.Outcome, *l.Severity)
	}
	b.entries = append(b.entries, e)
	return nil
}
