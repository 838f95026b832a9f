package output

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

// severityStyles has the colour of each severity.
var severityStyles = map[compare.Severity]screen.Style{
	compare.SeveritySpelling:    screen.Cyan,
	compare.SeverityContent:     screen.Cyan,
	compare.SeverityVerdict:     screen.Yellow,
	compare.SeverityPath:        screen.Magenta,
	compare.SeverityDestination: screen.Red,
}

// shown is a value as it is printed, with words for an absent and an empty one.
func shown(v compare.Value) string {
	switch {
	case !v.Present:
		return "(none)"
	case v.Text == "":
		return "(empty)"
	}
	return screen.Show(v.Text)
}

// around is like [shown], but shortens a long value to the part around its
// difference from other.
func around(v, other compare.Value, columns int) string {
	if v.Text == "" {
		return shown(v)
	}
	p := differing("", v, other)
	return screen.Around(v.Text, p.start, p.end, columns).String()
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
	return screen.Break(around(v, other, cellLines*(cellWidth-1)), cellWidth)
}

func valueRow(p *screen.Page, label string, style screen.Style, left, right compare.Value) {
	sideBySide(p, label, style, valueCell(left, right), valueCell(right, left))
}

func present(text string) compare.Value { return compare.Value{Text: text, Present: text != ""} }
