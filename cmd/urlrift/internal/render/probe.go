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
	o.Heading(1, fmt.Sprintf("%s on %s", screen.Escape(parser), screen.Count(p.Total, "input")))
	for _, reading := range readingNames {
		n := p.Follows[reading.follows]
		o.Line(fmt.Sprintf("follows %s: %s (%s)", reading.name, screen.Number(n), screen.Share(n, p.Total)))
	}
	if n := p.Follows[regress.NotProbed]; n > 0 {
		o.Line("past a limit, and not probed: " + screen.Number(n))
	}
	if n := p.Follows[regress.SkippedInput]; n > 0 {
		o.Line("skipped by the parser: " + screen.Number(n))
	}
	o.Line(Compared(p.Compared))
	if len(p.Departures) > 0 {
		o.Heading(2, "Where it follows none (minimal inputs; nearest reading -> its answer)")
	}
	for _, g := range p.Departures {
		o.Heading(3, departure(g.Departure)+": "+screen.Count(g.Count, "input"))
		for _, e := range g.Examples[:min(len(g.Examples), departureExamples)] {
			smallest := cmp.Or(e.Minimal, &e)
			o.Input(smallest.Input)
			o.Changes(smallest.Changes, false)
			o.Message(smallest.Answer.Error)
			if smallest.Input.Text != e.Input.Text {
				o.Detail("shrunk from", screen.Show(e.Input.Text))
			}
			o.Source(e.Input)
		}
	}
	if len(p.Causes) > 0 {
		o.Heading(2, "Where the frames differ, by cause")
	}
	for _, c := range p.Causes {
		o.Line(causeProfile(c))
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
	o.Heading(1, screen.Escape(fmt.Sprintf("From %s to %s, on %s", from, to, screen.Count(m.Total, "input"))))
	for _, g := range m.Impacts {
		if g.Count > 0 || g.Impact != regress.NoAnswer && g.Impact != regress.Skipped {
			o.Line(fmt.Sprintf("%s: %s (%s)", name(g), screen.Number(g.Count), screen.Share(g.Count, m.Total)))
		}
	}
	o.Line(Compared(m.Compared))
	for _, g := range m.Impacts {
		if len(g.Examples) > 0 {
			o.Heading(3, name(g)+": "+screen.Count(g.Count, "input"))
		}
		for _, e := range g.Examples {
			o.Input(e.Input)
			o.Changes(e.Changes, false)
			o.Message(e.Error)
			o.Source(e.Input)
		}
	}
}
