package render

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var standardNames = map[regress.Frame]string{regress.RFC: "RFC 3986", regress.WHATWG: "the WHATWG URL Standard"}

// Departures writes every group of inputs on which a parser departs from a frame.
func Departures(o Outline, parser string, frame regress.Frame, p *regress.Profile) {
	o.Heading(1, fmt.Sprintf("%s, held to %s", screen.Escape(parser), standardNames[frame]))
	o.Line(departureCount(p))
	o.notJudged(p)
	var spelling []regress.DepartureGroup
	for _, g := range p.Departures {
		if g.Severity == compare.SeveritySpelling {
			spelling = append(spelling, g)
		} else {
			o.inFull(g, frame)
		}
	}
	if len(spelling) > 0 {
		o.Heading(3, "spelling (expected -> got)")
	}
	for _, g := range spelling {
		o.onOneLine(g, frame)
	}
}

func departureCount(p *regress.Profile) string {
	departing := 0
	for _, g := range p.Departures {
		departing += g.Count
	}
	noun := "departure"
	if p.Known > 0 {
		noun = "new departure"
	}
	if departing == 0 {
		return fmt.Sprintf("no %s on %s", noun, screen.Count(p.Total, "input"))
	}
	return fmt.Sprintf("%s, on %s of %s", screen.Count(len(p.Departures), noun), screen.Number(departing), screen.Count(p.Total, "input"))
}

func minimalOf(o regress.Observation) regress.Observation { return *cmp.Or(o.Minimal, &o) }

// departureTitles has the kinds of departure that concern no one field.
var departureTitles = map[regress.DepartureKind]string{
	regress.Rejected:                       "rejects a valid input",
	regress.Accepted:                       "accepts an invalid input",
	regress.Mixed:                          "mixes the readings",
	regress.DepartureKind(regress.Crash):   "crashes",
	regress.DepartureKind(regress.Hang):    "hangs",
	regress.DepartureKind(regress.Garbled): "gives a garbled answer",
}

func departureTitle(d regress.Departure) string {
	return cmp.Or(departureTitles[d.Kind], fmt.Sprintf("%s %s", d.Field, d.Kind))
}

func groupTitle(g regress.DepartureGroup, namesForeignHost bool) string {
	title := departureTitle(g.Departure)
	if g.ForeignHost && namesForeignHost {
		title += ", to a foreign host"
	}
	return fmt.Sprintf("%s: %s (%s)", g.Severity, title, screen.Count(g.Count, "input"))
}

// DepartureLabel names an input's departure in a file of known ones.
func DepartureLabel(o regress.Observation) string {
	minimal := minimalOf(o)
	if len(minimal.Causes) > 0 && minimal.Answer.Fault == "" {
		return string(minimal.Causes[0])
	}
	return departureTitle(*minimal.Departure)
}

func (o Outline) inFull(g regress.DepartureGroup, frame regress.Frame) {
	o.Heading(3, groupTitle(g, false))
	original := g.Examples[0]
	minimal := minimalOf(original)
	o.Input(minimal.Input)
	o.exactInput(minimal.Input)
	if minimal.Expected.Valid && minimal.Answer.Valid {
		o.expectedFields(mainChanges(minimal.Changes))
	} else {
		o.verdict("expected", *minimal.Expected)
		if !minimal.Expected.Valid {
			o.fact("reason", o.prose(screen.Escape(minimal.Expected.Error)))
		}
		o.verdict("got", minimal.Answer)
		o.Message(minimal.Answer.Error)
	}
	if g.Citation != nil {
		o.fact("section", o.section(*g.Citation, frame))
		o.fact("cause", o.causeList(g.Causes))
	}
	if original.Input.Text != minimal.Input.Text {
		o.Detail("shrunk from", Shown(regress.Some(original.Input.Text)))
	}
	o.originalBase(original)
	o.Source(original.Input)
}

// mainChanges is the gravest change, and one more of a component.
func mainChanges(list []regress.Change) []regress.Change {
	if len(list) == 0 {
		return nil
	}
	if i := slices.IndexFunc(list[1:], isOfComponent); i >= 0 {
		return []regress.Change{list[0], list[1+i]}
	}
	return list[:1]
}

func (o Outline) expectedFields(list []regress.Change) {
	for _, c := range list {
		expected, got := "expected "+string(c.Field), "got "+string(c.Field)
		room := MarkdownColumns
		if !o.markdown {
			got = screen.Pad(got, len(expected))
			room = screen.Columns - max(detailIndent, len(expected)+len("     "))
		}
		o.Detail(expected, Around(c.Old, c.New, room))
		o.Detail(got, Around(c.New, c.Old, room))
	}
}

func (o Outline) verdict(label string, a regress.Answer) {
	href, hasHref := a.Fields[regress.Href]
	switch {
	case a.Fault != "":
		o.fact(label, string(a.Fault))
	case !a.Valid:
		o.fact(label, "rejected")
	case hasHref:
		o.Detail(label+" href", Shown(href))
	default:
		o.fact(label, "accepted")
	}
}

func (o Outline) prose(text string) string {
	if o.markdown {
		return MarkdownProse(text)
	}
	return text
}

// exactInput gives a bug report the input in a form that can be run, if it is not shown as it is.
func (o Outline) exactInput(in regress.Input) {
	isShownWhole := func(text string) bool { return screen.Clip(screen.Show(text), MarkdownColumns) == text }
	if !o.markdown || isShownWhole(in.Text) && isShownWhole(in.Base.Text) {
		return
	}
	in.Source = ""
	const longest = 2000
	if line, err := json.Marshal(in); err == nil && len(line) <= longest {
		o.page.Line("  - as JSON: " + Code(string(line)))
	}
}

func (o Outline) originalBase(original regress.Observation) {
	if base := original.Input.Base; base.Present && base != minimalOf(original).Input.Base {
		o.Detail("original base", Shown(base))
	}
}

// fact adds our own words to a case. They may be Markdown.
func (o Outline) fact(label, text string) {
	if o.markdown {
		o.page.Linef("  - %s: %s", label, text)
	} else {
		o.page.Prose(screen.Pad("    "+label, detailIndent), text)
	}
}

func sectionName(c compare.Citation, frame regress.Frame) string {
	if frame == regress.RFC {
		return "RFC 3986 §" + c.Section
	}
	return "#" + strings.TrimPrefix(c.Section, "#")
}

func (o Outline) section(c compare.Citation, frame regress.Frame) string {
	if !o.markdown {
		return c.URL
	}
	return fmt.Sprintf("[%s](%s)", sectionName(c, frame), c.URL)
}

func (o Outline) onOneLine(g regress.DepartureGroup, frame regress.Frame) {
	const columns = 60
	minimal := minimalOf(g.Examples[0])
	show := func(text string) string {
		if o.markdown {
			return Code(screen.Clip(text, MarkdownColumns))
		}
		return screen.Clip(text, columns)
	}
	line := show(Shown(regress.Some(minimal.Input.Text)))
	if minimal.Input.Base.Present {
		line += " against " + show(Shown(minimal.Input.Base))
	}
	c := minimal.Changes[0]
	line += fmt.Sprintf("  %s %s -> %s", c.Field, show(Around(c.Old, c.New, columns)), show(Around(c.New, c.Old, columns)))
	about := screen.Count(g.Count, "input")
	if g.Citation != nil && o.markdown {
		about += ", " + o.section(*g.Citation, frame)
	} else if g.Citation != nil {
		about += ", " + sectionName(*g.Citation, frame)
	}
	indent := "  "
	if o.markdown {
		indent = "- "
	}
	o.page.Linef("%s%s  (%s)", indent, line, about)
}
