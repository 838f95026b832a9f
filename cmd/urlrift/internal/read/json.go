package read

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/exacttext"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
)

// readJSON reads JSON lines, where a bad line spoils only itself, unless the
// file opens as one array or as an object spread over lines.
func readJSON(s *source) error {
	text := bufio.NewReader(s.text)
	s.text = text
	switch line, ext := firstLine(text), extension(s.Path); {
	case bytes.HasPrefix(line, []byte("[")):
		return s.readJSONDocument(true)
	case ext == ".jsonl" || ext == ".ndjson":
	case bytes.HasPrefix(line, []byte("{")) && bytes.ContainsAny(line[len(line)-1:], "{[,"):
		return s.readJSONDocument(false)
	}
	return s.eachLine(maxValue, func() lineDecoder {
		values := valueDecoder{column: s.Column}
		return func(e *Entry) { values.decode([]byte(e.Input), e) }
	}, isCutShort)
}

// firstLine peeks at the first line that is not blank, or at its start.
func firstLine(text *bufio.Reader) []byte {
	for n := 1; ; n++ {
		peeked, err := text.Peek(n)
		if line := bytes.TrimSpace(peeked); err != nil || len(line) > 0 && peeked[n-1] == '\n' {
			if errors.Is(err, bufio.ErrBufferFull) {
				return append(slices.Clone(line), "..."...) // it does not end here
			}
			return line
		}
	}
}

func isCutShort(line []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// A valueDecoder reads an input from one JSON value.
type valueDecoder struct {
	column   string
	lastBase *compare.Base // neighbours mostly share one
}

func (d *valueDecoder) decode(raw []byte, e *Entry) {
	if err := d.fill(bytes.TrimSpace(raw), e); err != nil {
		e.Input, e.Problem = "", err.Error()
	}
}

type object map[string]json.RawMessage

func (d *valueDecoder) fill(raw []byte, e *Entry) error {
	if !utf8.Valid(raw) {
		return errors.New(notUTF8)
	}
	var fields object
	err := json.Unmarshal(raw, &fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not JSON at byte %d: %w", syntax.Offset, err)
	}
	if raw[0] == '"' {
		return json.Unmarshal(raw, &e.Input)
	}
	if fields == nil {
		return errors.New("neither a string nor an object")
	}
	key := d.column
	if key == "" {
		key = "input"
		if fields[key] == nil || string(fields[key]) == "null" {
			key = "url"
		}
	}
	input, err := fields.text(key)
	if err != nil {
		return err
	}
	if !input.Present {
		keys := slices.Sorted(maps.Keys(fields))
		return fmt.Errorf("no string under %q; choose among %s with --column", key, quoteAll(keys))
	}
	base, err := fields.text("base")
	e.Input = input.Text
	if base.Present {
		if d.lastBase == nil || d.lastBase.String() != base.Text {
			d.lastBase = compare.NewBase(base.Text)
		}
		e.Base = d.lastBase
	}
	return err
}

func (o object) text(key string) (compare.Value, error) {
	return exacttext.Decode(key, o[key], o[key+"_base64"])
}

// quoteAll lists the first few names for a message. They are masked, since in a
// file without a header they are URLs.
func quoteAll(names []string) string {
	const most = 30
	quoted := make([]string, min(len(names), most))
	for i := range quoted {
		quoted[i] = fmt.Sprintf("%.40q", redact.Text(names[i]))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// A jsonDocument is read a value at a time.
type jsonDocument struct {
	*source
	*json.Decoder
	capped *cappedReader
	count  int
}

func (s *source) newJSONDocument(limit int) *jsonDocument {
	capped := &cappedReader{Reader: s.text, limit: limit}
	return &jsonDocument{source: s, Decoder: json.NewDecoder(capped), capped: capped}
}

func (d *jsonDocument) value() (raw json.RawMessage, err error) {
	d.capped.next()
	err = d.Decode(&raw)
	return raw, err
}

// eachElement reads the rest of an array, or of a run of values.
func (d *jsonDocument) eachElement(use func(json.RawMessage, Entry)) error {
	for d.More() {
		raw, err := d.value()
		if err != nil {
			return err
		}
		d.count++
		use(raw, Entry{Base: d.Base, Place: d.entry(d.count)})
	}
	return nil
}

// finish reads closing brackets to the end, and says where any error was met.
func (d *jsonDocument) finish(err error, closers int) error {
	for ; err == nil && closers > 0; closers-- {
		_, err = d.Token()
	}
	if err == nil {
		_, err = d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = errors.New("more follows the end of the document")
		}
	}
	if err.Error() == "unexpected end of JSON input" { // a SyntaxError from Go 1.27 on
		err = io.ErrUnexpectedEOF
	}
	return placedError{d.entry(d.count + 1), fmt.Errorf("after byte %d: %s", d.InputOffset(), explainEOF(err).Error())}
}

// undecidedStrings is how many leading strings are held back to see whether an
// object follows, which makes them comments.
const undecidedStrings = 1000

func (s *source) readJSONDocument(isArray bool) error {
	d, values := s.newJSONDocument(maxValue), valueDecoder{column: s.Column}
	closers := 0
	if isArray {
		if _, err := d.Token(); err != nil {
			return err
		}
		closers = 1
	}
	var held []Entry
	heldBytes, undecided, amongObjects := 0, true, false
	release := func() {
		for _, e := range held {
			if amongObjects {
				e.Skipped = "comment"
			}
			s.add(e)
		}
		held, undecided = nil, false
	}
	defer release()
	return d.finish(d.eachElement(func(raw json.RawMessage, e Entry) {
		values.decode(raw, &e)
		if raw[0] == '"' {
			held, heldBytes = append(held, e), heldBytes+len(raw)
			if !undecided || len(held) == undecidedStrings || heldBytes > maxValue {
				release()
			}
			return
		}
		amongObjects = amongObjects || undecided && raw[0] == '{'
		release()
		s.add(e)
	}), closers)
}
