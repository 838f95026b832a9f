package output

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// WriteJSON writes v indented.
func WriteJSON[T any](w io.Writer, v T) error {
	_, err := w.Write(append(appendJSON(nil, v, "  "), '\n'))
	return err
}

// WriteJSONLine writes v on one line.
func WriteJSONLine[T any](w io.Writer, v T) error {
	_, err := w.Write(appendJSONLine(nil, v))
	return err
}

func appendJSONLine[T any](b []byte, v T) []byte { return append(appendJSON(b, v, ""), '\n') }

// appendJSON escapes the characters that could act on a terminal, such as U+202E, which
// encoding/json leaves raw.
func appendJSON[T any](b []byte, v T, indent string) []byte {
	var raw strings.Builder
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		panic(err) // only a type without a JSON form can fail, and every one here is our own
	}
	for _, c := range strings.TrimSuffix(raw.String(), "\n") {
		if c == '\n' || unicode.IsPrint(c) {
			b = utf8.AppendRune(b, c)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) { // only a string can hold such a character
			b = fmt.Appendf(b, `\u%04X`, unit)
		}
	}
	return b
}

// appendMember adds a key to an object that is still open, and has one already.
func appendMember[T any](b []byte, key string, v T) []byte {
	return appendJSON(append(b, `,"`+key+`":`...), v, "")
}

// A longList stands in a summary for a list that may not fit in memory.
type longList [0]int

// writeWithLongList writes a summary, and in place of its [longList] under key the elements that each gives.
func writeWithLongList[T any](w io.Writer, summary T, key string, each func(add func(element []byte)) error) error {
	opener := `"` + key + `": [`
	before, after, _ := strings.Cut(string(appendJSON(nil, summary, "  ")), opener)
	out, separator := bufio.NewWriter(w), "\n    "
	fmt.Fprint(out, before, opener) // Flush returns the first error
	err := each(func(element []byte) {
		fmt.Fprintf(out, "%s%s", separator, element)
		separator = ",\n    "
	})
	fmt.Fprintln(out, after)
	return cmp.Or(err, out.Flush())
}

func openRecords(t Target) reportOutput {
	return reportOutput{End: t.warnOfDistinct, Stream: stream(t, func(b []byte, r *judge.Result) []byte {
		if !r.IsListed() {
			return b
		}
		b = r.AppendRecord(b)
		if found := r.Slip(); found != nil {
			b = append(appendMember(reopened(b), "slip", found), '}')
		}
		return t.endLine(b, &r.Judgement)
	})}
}

// endLine adds the run's own keys to the object with which b ends, and a line end.
func (t Target) endLine(b []byte, j *run.Judgement) []byte {
	b = reopened(b)
	if t.Run.Accept != "" {
		b = strconv.AppendBool(append(b, `,"accepted":`...), j.Accepted)
	}
	if j.SetAside != "" {
		b = append(b, `,"set_aside":true`...)
	}
	if t.Run.Account.Redacted {
		b = append(b, `,"redacted":true`...)
	}
	return append(b, "}\n"...)
}

// reopened takes the closing brace off an object, so that keys can be added.
func reopened(object []byte) []byte { return object[:len(object)-len("}")] }

// A Comparison is the result of compare for one input.
type Comparison struct {
	*compare.Result
	WithSteps bool
	Unmet     *judge.Violation // nil if the input is what --require asks for
	Row       *regress.Row     // nil if no parser was asked
}

// MarshalJSON returns the record, with the keys of the working and of the parsers.
func (c Comparison) MarshalJSON() ([]byte, error) {
	record := c.Record()
	if c.Unmet != nil {
		record.Notes = append(record.Notes, c.Unmet.Note())
	}
	b := reopened(record.AppendJSON(nil))
	if found := slip.Find(c.Input, slip.InList); found != nil {
		b = appendMember(b, "slip", found)
	}
	if c.WithSteps {
		working := explain.NewWorking(c.Result, &record)
		b = appendMember(b, "steps", working.Sections)
		b = appendMember(b, "step_rows", working.Rows)
	}
	if c.Row != nil {
		b = appendMember(b, "answers", c.Row.Answers)
		b = appendMember(b, "compared", comparedInRow(*c.Row))
	}
	return append(b, '}'), nil
}
