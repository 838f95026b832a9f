package judge

import (
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// An Example is one input of a group, cut down to a size that a report can hold.
type Example struct {
	Input    string           `json:"input"`
	Base     compare.Value    `json:"base"`
	Encoding whatwg.Encoding  `json:"encoding,omitempty"`
	Source   string           `json:"source"`
	Outcome  compare.Outcome  `json:"outcome"`
	Severity compare.Severity `json:"severity"` // that the group's cause has in this input
	// In, Start and End give the span of the cause or, without a cause, of the first RFC violation.
	In    compare.Place `json:"in"`
	Start int           `json:"start"`
	End   int           `json:"end"`
	// Clipped says that the input or base is only the part around the span.
	Clipped  bool           `json:"clipped"`
	Portable compare.Value  `json:"portable"` // absent if too long to hold
	Slip     *slip.Slip     `json:"slip,omitempty"`
	Notes    []compare.Note `json:"notes,omitempty"`
	// Count is how often the input occurs, and Sources are the first few places where it does.
	Count   int      `json:"count"`
	Sources []string `json:"sources"`

	// Links is for a cause that is in the base. It has the link at each of the Sources, since those links
	// differ.
	Links       []string             `json:"-"`
	Differences []compare.Difference `json:"-"`
	// MayGoElsewhere says that the input has the severity path or destination, through this cause or
	// another.
	MayGoElsewhere bool `json:"-"`
	// PortableIsLong says that there is a portable spelling, but that it is too long to keep.
	PortableIsLong bool `json:"-"`

	key      exampleKey
	portable uint64 // a hash of the portable spelling
}

// Text is the input or the base, whichever has the span.
func (e *Example) Text() string {
	if e.In == compare.InBase {
		return e.Base.Text
	}
	return e.Input
}

const exampleBytes = 600

// SpanOf returns the span of a finding's cause. For a finding without a span, it returns the first RFC
// violation's.
func SpanOf(rec *compare.Record, f *run.Finding) (in compare.Place, start, end int) {
	if f.In != "" {
		return f.In, f.Start, f.End
	}
	if len(rec.RFC.Errors) == 0 {
		return compare.InInput, 0, 0
	}
	first, text := rec.RFC.Errors[0], rec.Input
	if first.In == compare.InBase {
		text = rec.Base.Text
	}
	_, size := utf8.DecodeRuneInString(text[first.Offset:])
	return first.In, first.Offset, first.Offset + size
}

func newExample(r *Result, f *run.Finding) *Example {
	rec := r.Record()
	e := &Example{Input: rec.Input, Base: rec.Base, Outcome: rec.Outcome, Severity: f.Severity}
	e.Encoding = rec.Encoding
	e.Source = rec.Source
	e.Notes = rec.Notes
	e.Slip = r.Slip()
	e.In, e.Start, e.End = SpanOf(&rec, f)
	marked, other := &e.Input, &e.Base.Text
	if e.In == compare.InBase {
		marked, other = other, marked
	}
	e.Clipped = max(len(*marked), len(*other)) > exampleBytes || rec.Outcome == compare.Refused
	*marked, e.Start, e.End = clip(*marked, e.Start, e.End)
	*other = startOf(*other)
	e.PortableIsLong = len(rec.Portable.Text) > 3*exampleBytes
	if !e.PortableIsLong {
		e.Portable = compare.Value{Text: strings.Clone(rec.Portable.Text), Present: rec.Portable.Present}
	}
	for _, d := range rec.Differences {
		clipAtDifference(&d.RFC.Text, &d.WHATWG.Text)
		e.Differences = append(e.Differences, d)
	}
	return e
}

// bytes is about how much memory e holds, apart from its sources.
func (e *Example) bytes() int {
	n := 300 + len(e.Input) + len(e.Base.Text) + len(e.Portable.Text)
	if e.Slip != nil {
		n += len(e.Slip.Meant)
	}
	for _, d := range e.Differences {
		n += len(d.RFC.Text) + len(d.WHATWG.Text)
	}
	return n
}

// clip copies the part of s around start, and moves the span along with it.
func clip(s string, start, end int) (clipped string, newStart, newEnd int) {
	if len(s) <= exampleBytes {
		return strings.Clone(s), start, end
	}
	boundary := func(i int) int {
		for n := 1; n < utf8.UTFMax && i < len(s) && !utf8.RuneStart(s[i]); n++ {
			i++
		}
		return i
	}
	from := min(boundary(max(start-exampleBytes/2, 0)), start)
	to := boundary(min(start+exampleBytes/2, len(s)))
	var before, after string
	if from > 0 {
		before = "…"
	}
	if to < len(s) {
		after = "…"
	}
	shift := len(before) - from
	return strings.Clone(before + s[from:to] + after), start + shift, min(end, to) + shift
}
