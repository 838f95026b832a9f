package output

import (
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/rfc"
)

const (
	// wholeColumns is enough for all the text that an example holds, however it is escaped.
	wholeColumns = 10_000
	// componentColumns shortens the readings, which mostly repeat the input.
	componentColumns = 160
	// linkColumns shortens the links that are listed under a base.
	linkColumns = 120
)

// An htmlFinding is one distinct input with one cause.
type htmlFinding struct {
	Severity        string // empty if it has none
	Subject         htmlValue
	InBase          bool
	Other           *htmlLabelled // the base, or the input if the subject is the base
	Portable, Meant *htmlValue
	NeedsChecking   bool
	Notes           []compare.Note
	Rows            []htmlRow

	Count                      int
	Places, FoldedPlaces       string // a line each
	FoldedCount, PlacesLeftOut int
	IsShortened                bool // in its text or its places
}

type htmlLabelled struct {
	Label string
	Value htmlValue
}

type htmlRow struct {
	Name        string
	RFC, WHATWG htmlValue
}

// An htmlValue is our own words, which search skips, or users' text.
type htmlValue struct {
	Words    string
	Excerpt  screen.Excerpt
	IsMarked bool
}

func newHTMLFinding(e *judge.Example, places int, redacted bool) htmlFinding {
	lines := placeLines(e, places)
	unfolded := min(len(lines), leadingPlaces)
	out := htmlFinding{
		Subject:       plainValue(e.Text()),
		InBase:        e.In == compare.InBase,
		Other:         otherText(e),
		Portable:      portableValue(e, redacted),
		NeedsChecking: needsChecking(e),
		Notes:         e.Notes,
		Rows:          readings(e),
		Count:         e.Count,
		Places:        strings.Join(lines[:unfolded], "\n"),
		FoldedPlaces:  strings.Join(lines[unfolded:], "\n"),
		FoldedCount:   len(lines) - unfolded,
		PlacesLeftOut: e.Count - places,
		IsShortened:   e.Clipped || e.PortableIsLong || places < e.Count,
	}
	if e.Slip != nil {
		out.Portable, out.Notes = nil, nil
		if e.Slip.Meant != "" {
			out.Meant = new(plainValue(e.Slip.Meant))
		}
	}
	if e.Severity != compare.SeverityNone {
		out.Severity = e.Severity.String()
	}
	if e.Text() != "" && e.Outcome != compare.Refused {
		out.Subject = markedValue(e.Text(), e.Start, e.End, wholeColumns)
	}
	return out
}

func plainValue(text string) htmlValue {
	if text == "" {
		return htmlValue{Words: shown(regress.Some(text))}
	}
	return htmlValue{Excerpt: screen.Excerpt{Before: screen.Show(text)}}
}

// placeLines has a line for each of the first places, however often the link stands there.
// Where links share a faulty base, it has the link too.
func placeLines(e *judge.Example, places int) (lines []string) {
	times := map[string]int{}
	for i, source := range e.Sources[:places] {
		line := screen.Escape(source)
		if e.Links != nil && e.Count > 1 {
			line += "  " + screen.Clip(screen.Show(e.Links[i]), linkColumns)
		}
		if times[line] == 0 {
			lines = append(lines, line)
		}
		times[line]++
	}
	for i, line := range lines {
		if times[line] > 1 {
			lines[i] += " (" + screen.Count(times[line], "time") + ")"
		}
	}
	return lines
}

// otherText leaves out a base that has no bearing on the input.
func otherText(e *judge.Example) *htmlLabelled {
	written := rfc.Split(e.Input)
	_, hasScheme := written.Scheme()
	_, hasHost := written.Host()
	var other htmlLabelled
	switch {
	case e.In == compare.InBase:
		other = htmlLabelled{"input", plainValue(e.Input)}
	case e.Base.Present && (!hasScheme || !hasHost):
		other = htmlLabelled{"base", plainValue(e.Base.Text)}
	default:
		return nil
	}
	if e.Count > 1 {
		other.Label = "first " + other.Label
	}
	return &other
}

// portableValue is the portable spelling, or why none is shown.
func portableValue(e *judge.Example, redacted bool) *htmlValue {
	switch {
	case e.PortableIsLong:
		return &htmlValue{Words: tooLongToShow}
	case e.Portable.Present:
		return new(plainValue(e.Portable.Text))
	case !e.Outcome.Diverges():
		return nil
	case redacted:
		return &htmlValue{Words: "(none, or withheld by redaction)"}
	}
	return &htmlValue{Words: "(none)"}
}

// needsChecking reports whether an example has a portable spelling that only one frame's reading leads to.
func needsChecking(e *judge.Example) bool {
	return e.MayGoElsewhere && e.Slip == nil && (e.Portable.Present || e.PortableIsLong)
}

// readings has a row for each thing on which the frames differ.
func readings(e *judge.Example) (rows []htmlRow) {
	accepts := htmlValue{Words: "accepts"}
	rejects := htmlValue{Words: "rejects"}
	switch e.Outcome {
	case compare.RFCOnly:
		rows = []htmlRow{{Name: "verdict", RFC: accepts, WHATWG: rejects}}
	case compare.WHATWGOnly:
		if len(e.Differences) > 0 {
			rejects.Words += "; lenient split:"
		}
		rows = []htmlRow{{Name: "verdict", RFC: rejects, WHATWG: accepts}}
	}
	for _, d := range e.Differences {
		rows = append(rows, htmlRow{
			Name:   d.Component.String(),
			RFC:    highlighted(d.RFC, d.WHATWG),
			WHATWG: highlighted(d.WHATWG, d.RFC),
		})
	}
	return rows
}

func highlighted(v, other compare.Value) htmlValue {
	if v.Text == "" {
		return htmlValue{Words: shown(v)}
	}
	start, end := screen.DifferingSpan(v.Text, other.Text)
	return markedValue(v.Text, start, end, componentColumns)
}
