package tally

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

// An Example is one input of a group, cut down to a size that a report can hold.
type Example struct {
	Input    string           `json:"input"`
	Base     compare.Value    `json:"base"`
	Source   string           `json:"source"`
	Outcome  compare.Outcome  `json:"outcome"`
	Severity compare.Severity `json:"severity"` // of the group's cause here
	// The span of the cause, or of the first RFC violation.
	In    compare.Place `json:"in"`
	Start int           `json:"start"`
	End   int           `json:"end"`
	// Clipped says that the input or base is only the part around the span.
	Clipped  bool           `json:"clipped"`
	Portable compare.Value  `json:"portable"` // absent if too long to hold
	Notes    []compare.Note `json:"notes,omitempty"`

	Differences []compare.Difference `json:"-"`
	key         uint64
}

// Text is the input or the base, whichever has the span.
func (e Example) Text() string {
	if e.In == compare.InBase {
		return e.Base.Text
	}
	return e.Input
}

const exampleBytes = 600

var seed = maphash.MakeSeed()

// addExample keeps the gravest examples and, of equally grave ones, the first.
func (g *Group) addExample(it *item, f compare.Finding, o *Options) {
	place := len(g.Examples)
	for place > 0 && g.Examples[place-1].Severity < f.Severity {
		place--
	}
	if place >= o.Examples {
		return
	}
	key := maphash.String(seed, it.Input)
	if f.In == compare.InBase {
		key = maphash.String(seed, it.Base.String())
	}
	if slices.ContainsFunc(g.Examples, func(e Example) bool { return e.key == key }) {
		return
	}
	record := o.record(&it.Entry, &it.result)
	e := newExample(&record, f)
	e.Source = it.Place.String()
	e.key = key
	g.Examples = slices.Insert(g.Examples, place, e)
	g.Examples = g.Examples[:min(len(g.Examples), o.Examples)]
}

func newExample(rec *compare.Record, f compare.Finding) Example {
	e := Example{Input: rec.Input, Base: rec.Base, Outcome: rec.Outcome, Severity: f.Severity, In: f.In, Start: f.Start, End: f.End}
	e.Notes = rec.Notes
	if f.ID == "" {
		e.In = compare.InInput
		if len(rec.RFC.Errors) > 0 {
			e.In = rec.RFC.Errors[0].In
			e.Start = rec.RFC.Errors[0].Offset
			_, size := utf8.DecodeRuneInString(e.Text()[e.Start:])
			e.End = e.Start + size
		}
	}
	marked, other := &e.Input, &e.Base.Text
	if e.In == compare.InBase {
		marked, other = other, marked
	}
	e.Clipped = max(len(*marked), len(*other)) > exampleBytes || rec.Outcome == compare.Refused
	*marked, e.Start, e.End = clip(*marked, e.Start, e.End)
	*other, _, _ = clip(*other, 0, 0)
	if len(rec.Portable.Text) <= 3*exampleBytes {
		e.Portable = compare.Value{Text: strings.Clone(rec.Portable.Text), Present: rec.Portable.Present}
	}
	for _, d := range rec.Differences {
		start, _ := screen.DifferingSpan(d.RFC.Text, d.WHATWG.Text)
		d.RFC.Text, _, _ = clip(d.RFC.Text, min(start, len(d.RFC.Text)), 0)
		d.WHATWG.Text, _, _ = clip(d.WHATWG.Text, min(start, len(d.WHATWG.Text)), 0)
		e.Differences = append(e.Differences, d)
	}
	return e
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
