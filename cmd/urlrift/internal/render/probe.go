package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

var readingNames = []struct {
	follows regress.Follows
	name    string
}{
	{regress.FollowsBoth, "both frames"},
	{regress.FollowsRFC, "RFC 3986"},
	{regress.FollowsWHATWG, "WHATWG"},
	{regress.FollowsLenient, "the lenient split"},
	{regress.FollowsNone, "none"},
}

const departureExamples = 4

// Profile writes where a parser follows no reading, and which it follows by cause.
func Profile(o Outline, parser string, p *regress.Profile) {
	o.heading(1, fmt.Sprintf("%s on %s", screen.Escape(parser), screen.Count(p.Total, "input")))
	for _, reading := range readingNames {
		n := p.Follows[reading.follows]
		o.line(fmt.Sprintf("follows %s: %s (%s)", reading.name, screen.Number(n), screen.Share(n, p.Total)))
	}
	if n := p.Follows[regress.NotProbed]; n > 0 {
		o.line("past a limit, and not probed: " + screen.Number(n))
	}
	if len(p.Departures) > 0 {
		o.heading(2, "Where it follows none (minimal inputs; nearest reading -> its answer)")
	}
	for _, g := range p.Departures {
		o.heading(3, departure(g.Departure)+": "+screen.Count(g.Count, "input"))
		for _, e := range g.Examples[:min(len(g.Examples), departureExamples)] {
			smallest := cmp.Or(e.Minimal, &e)
			o.input(smallest.Input)
			o.changes(smallest.Changes, false)
			o.message(smallest.Answer.Error)
			if smallest.Input.Text != e.Input.Text {
				o.detail("shrunk from", screen.Show(e.Input.Text))
			}
			o.source(e.Input)
		}
	}
	if len(p.Causes) > 0 {
		o.heading(2, "Where the frames differ, by cause")
	}
	for _, c := range p.Causes {
		o.line(causeProfile(c))
	}
}

// departureTitles has the kinds of departure that concern no one field.
var departureTitles = map[regress.DepartureKind]string{
	regress.Rejected:                       "rejects what both frames accept",
	regress.Accepted:                       "accepts what both frames reject",
	regress.Mixed:                          "mixes the readings",
	regress.DepartureKind(regress.Crash):   "crashes",
	regress.DepartureKind(regress.Hang):    "hangs",
	regress.DepartureKind(regress.Garbled): "gives a garbled answer",
}

func departure(d regress.Departure) string {
	text := departureTitles[d.Kind]
	if text == "" {
		text = fmt.Sprintf("%s %s", d.Field, d.Kind)
	}
	if d.Field != "" || d.Kind == regress.Rejected {
		if d.FramesAgree {
			text += ", where the frames agree"
		} else {
			text += ", where the frames differ"
		}
	}
	if d.ForeignHost {
		text = "names a host that no reading names; " + text
	}
	return text
}

func causeProfile(c regress.CauseProfile) string {
	var usual string
	var others []string
	total := 0
	for _, reading := range readingNames {
		n := c.Counts[reading.follows]
		total += n
		if reading.follows == c.Follows {
			usual = reading.name
		} else if n > 0 {
			others = append(others, fmt.Sprintf("%s %s", reading.follows, screen.Number(n)))
		}
	}
	detail := screen.Number(c.Counts[c.Follows]) + " of " + screen.Number(total)
	if len(others) > 0 {
		detail += "; " + strings.Join(others, ", ")
	}
	if !c.Alone {
		detail += "; with other causes"
	}
	return fmt.Sprintf("%s: follows %s (%s)", c.ID, usual, detail)
}

// Migration writes what changes when one parser takes another's place.
func Migration(o Outline, from, to string, m *regress.Migration) {
	name := func(g regress.ImpactGroup) string { return strings.ReplaceAll(string(g.Impact), "-", " ") }
	o.heading(1, screen.Escape(fmt.Sprintf("From %s to %s, on %s", from, to, screen.Count(m.Total, "input"))))
	for _, g := range m.Impacts {
		if g.Count > 0 || g.Impact != regress.NoAnswer {
			o.line(fmt.Sprintf("%s: %s (%s)", name(g), screen.Number(g.Count), screen.Share(g.Count, m.Total)))
		}
	}
	for _, g := range m.Impacts {
		if len(g.Examples) > 0 {
			o.heading(3, name(g)+": "+screen.Count(g.Count, "input"))
		}
		for _, e := range g.Examples {
			o.input(e.Input)
			o.changes(e.Changes, false)
			o.message(e.Error)
			o.source(e.Input)
		}
	}
}
