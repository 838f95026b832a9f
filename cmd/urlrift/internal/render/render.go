// Package render writes results for people and programs. It decides nothing.
package render

import (
	"bytes"
	"encoding/json"
	"io"
	"unicode"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

// JSON writes v indented. It escapes the characters that could act on a terminal,
// such as U+202E, which encoding/json leaves raw.
func JSON[T any](w io.Writer, v T) error { return writeJSON(w, v, "  ") }

// JSONLine is [JSON] on one line.
func JSONLine[T any](w io.Writer, v T) error { return writeJSON(w, v, "") }

func writeJSON[T any](w io.Writer, v T, indent string) error {
	var raw, safe bytes.Buffer
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		return err
	}
	for _, c := range raw.String() {
		if c == '\n' || unicode.IsPrint(c) {
			safe.WriteRune(c)
			continue
		}
		// Only a string can hold such a character, so its escape can take its place.
		quoted, err := present(string(c)).MarshalJSON()
		if err != nil {
			return err
		}
		safe.Write(bytes.Trim(quoted, `"`))
	}
	_, err := safe.WriteTo(w)
	return err
}

// SeverityStyles has the colour of each severity.
var SeverityStyles = map[compare.Severity]screen.Style{
	compare.SeveritySpelling:    screen.Cyan,
	compare.SeverityContent:     screen.Cyan,
	compare.SeverityVerdict:     screen.Yellow,
	compare.SeverityPath:        screen.Magenta,
	compare.SeverityDestination: screen.Red,
}

// Shown is a value as it is printed, with words for an absent and an empty one.
func Shown(v compare.Value) string {
	switch {
	case !v.Present:
		return "(none)"
	case v.Text == "":
		return "(empty)"
	}
	return screen.Show(v.Text)
}

// Around is like [Shown], but shortens a long value to the part around its
// difference from other.
func Around(v, other compare.Value, columns int) string {
	if v.Text == "" {
		return Shown(v)
	}
	start, end := screen.DifferingSpan(v.Text, other.Text)
	if v == other {
		start, end = 0, 0
	}
	return screen.Around(v.Text, start, end, columns).String()
}

const (
	labelWidth = 17
	cellWidth  = (screen.Columns - labelWidth - 2) / 2
	cellLines  = 4
)

// sideBySide writes one row of a table with two columns of values.
func sideBySide(p *screen.Page, label string, style screen.Style, left, right []string) {
	for i := range max(len(left), len(right)) {
		cell := func(lines []string) string {
			if i < len(lines) {
				return lines[i]
			}
			return ""
		}
		line := screen.Pad(label, labelWidth) + cell(left)
		if cell(right) != "" {
			line = screen.Pad(line, labelWidth+cellWidth+2) + cell(right)
		}
		p.Line(p.Paint(style, line))
		label = ""
	}
}

func valueCell(v, other compare.Value) []string {
	return screen.Break(Around(v, other, cellLines*(cellWidth-1)), cellWidth)
}

func valueRow(p *screen.Page, label string, style screen.Style, left, right compare.Value) {
	sideBySide(p, label, style, valueCell(left, right), valueCell(right, left))
}

func present(text string) compare.Value { return compare.Value{Text: text, Present: text != ""} }
