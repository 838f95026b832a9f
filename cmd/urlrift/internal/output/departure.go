package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var standardNames = map[regress.Frame]string{regress.RFC: "RFC 3986", regress.WHATWG: "the WHATWG URL Standard"}

// departuresOutline has every group of inputs on which a parser departs from a frame.
func departuresOutline(p *judge.Profile, forScreen bool) (o outline) {
	o.title(fmt.Sprintf("%s, held to %s", p.Tested, standardNames[p.Expect]))
	o.facts(departureCount(p))
	if p.Undecided > 0 {
		o.facts("undecided, as the host may be newer than urlrift's Unicode tables: " + screen.Number(p.Undecided))
	}
	o.facts(compared(p.Compared))
	var spelling []judge.DepartureGroup
	for _, g := range p.Departures {
		if g.Severity == compare.SeveritySpelling {
			spelling = append(spelling, g)
		} else {
			o.departureInFull(g, p.Expect, forScreen)
		}
	}
	if len(spelling) > 0 {
		o.group("spelling (expected -> got)", screen.Yellow)
	}
	for _, g := range spelling {
		o.departureInBrief(g, p.Expect)
	}
	o.remarks(p.Account)
	if most := p.MostClearing; most != nil {
		list := strings.ReplaceAll(screen.Words(append(slices.Clip(p.Allow), most.Allow)), " ", ",")
		o.paragraph("If it is deliberate, " + screen.Number(most.Count) + " of these inputs would be cleared by")
		o.add(flagBlock, "", phrase{words: "--allow " + list})
	}
	return o
}

func departureCount(p *judge.Profile) string {
	noun := "departure"
	switch {
	case p.Known > 0:
		noun = "new departure"
	case p.Allowed > 0:
		noun = "other departure"
	}
	if p.Departing == 0 {
		return fmt.Sprintf("no %s on %s", noun,
			screen.Count(p.Total-p.ByGap[run.Skipped]-p.ByGap[run.PastLimit], "input"))
	}
	return fmt.Sprintf("%ss on %s of %s, in %s", noun, screen.Number(p.Departing),
		screen.Count(p.Total, "input"), screen.Count(len(p.Departures), "group"))
}

func (o *outline) departureHeading(g judge.DepartureGroup, namesForeignHost bool) {
	title := g.Title
	if g.ForeignHost && namesForeignHost {
		title += ", to a foreign host"
	}
	o.group(fmt.Sprintf("%s (%s)", title, screen.Count(g.Count, "input")), screen.Yellow)
}

func (o *outline) departureInFull(g judge.DepartureGroup, frame regress.Frame, forScreen bool) {
	o.departureHeading(g, false)
	original := g.Examples[0]
	minimal := judge.Minimal(original)
	o.input(minimal.Input)
	if !forScreen {
		o.exactInput(minimal.Input)
	}
	if minimal.Expected.Valid && minimal.Answer.Valid {
		changes := mainChanges(minimal.Changes)
		for _, c := range changes[:min(len(changes), 2)] {
			expected := "expected " + string(c.Field)
			o.detail(expected, differing("", c.Old, c.New))
			o.detail(screen.Pad("got "+string(c.Field), len(expected)), differing("", c.New, c.Old))
		}
	} else {
		o.verdict("expected", *minimal.Expected)
		if minimal.Expected.Error != "" {
			o.detail("reason", phrase{words: minimal.Expected.Error})
		}
		o.verdict("got", minimal.Answer)
		o.message(minimal.Answer.Error)
	}
	if g.Citation != nil {
		o.detail("section", sectionOf(*g.Citation, frame))
	}
	if len(g.Causes) > 0 {
		o.detail("cause", phrase{words: causeList(g.Causes, forScreen)})
	}
	if original.Input.Text != minimal.Input.Text {
		o.detail("shrunk from", quote(original.Input.Text))
	}
	o.origin(original)
}

func (o *outline) verdict(label string, a regress.Answer) {
	href, hasHref := a.Fields[regress.Href]
	switch {
	case a.Fault != "":
		o.detail(label, phrase{words: string(a.Fault)})
	case !a.Valid:
		o.detail(label, words("rejected"))
	case hasHref:
		o.detail(label+" href", value("", href))
	default:
		o.detail(label, words("accepted"))
	}
}

// exactInput gives a bug report the input in a form that can be run, if it is not shown as it is.
func (o *outline) exactInput(in regress.Input) {
	const longest = 2000
	isShownWhole := func(text string) bool { return screen.Clip(screen.Show(text), markdownColumns) == text }
	in.Source = ""
	line := appendJSON(nil, in, "")
	if (!isShownWhole(in.Text) || !isShownWhole(in.Base.Text)) && len(line) <= longest {
		o.detail("as JSON", phrase{quote: string(line), isProse: true})
	}
}

// origin adds what a minimal input does not show of the one that it was shrunk from.
func (o *outline) origin(original regress.Observation) {
	if base := original.Input.Base; base.Present && base != judge.Minimal(original).Input.Base {
		o.detail("original base", value("", base))
	}
	o.source(original.Input)
}

func sectionOf(c compare.Citation, frame regress.Frame) phrase {
	if frame == regress.RFC {
		return phrase{words: "RFC 3986 §" + c.Section, url: c.URL}
	}
	return phrase{words: "#" + strings.TrimPrefix(c.Section, "#"), url: c.URL}
}

func (o *outline) departureInBrief(g judge.DepartureGroup, frame regress.Frame) {
	minimal := judge.Minimal(g.Examples[0])
	gravest := minimal.Changes[0]
	line := append(withBase(minimal.Input), change(string(gravest.Field), gravest)...)
	about := words("(%s)", screen.Count(g.Count, "input"))
	if g.Citation != nil {
		about = sectionOf(*g.Citation, frame)
		about.after = ", " + screen.Count(g.Count, "input")
	}
	o.add(itemBlock, "", append(line, about)...)
}
