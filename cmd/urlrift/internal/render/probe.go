package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var readingOrder = []regress.Follows{regress.FollowsBoth, regress.FollowsRFC, regress.FollowsWHATWG, regress.FollowsLenient, regress.FollowsNone}

var readingNames = map[regress.Follows]string{
	regress.FollowsBoth:    "both frames",
	regress.FollowsRFC:     "RFC 3986",
	regress.FollowsWHATWG:  "WHATWG",
	regress.FollowsLenient: "the lenient split",
	regress.FollowsNone:    "none",
}

// In a terminal, a profile is kept to two screens of 24 lines.
const (
	profileLines = 48
	causesShown  = 5 // for each reading
)

// Profile writes which reading a parser follows, and where it follows none.
func Profile(o Outline, parser string, p *regress.Profile) {
	o.Heading(1, fmt.Sprintf("%s on %s", screen.Escape(parser), screen.Count(p.Total, "input")))
	for _, reading := range readingOrder {
		if n := p.Follows[reading]; n > 0 || reading == regress.FollowsNone {
			o.Line(fmt.Sprintf("follows %s: %s (%s)", readingNames[reading], screen.Number(n), screen.Share(n, p.Total)))
		}
	}
	o.notJudged(p)
	byCause := NewOutline(&screen.Page{Colour: o.page.Colour}, o.markdown)
	byCause.causesApart(p)
	if len(p.Departures) > 0 {
		o.Heading(2, "Where it follows none (nearest reading -> its answer)")
	}
	const linesForRest = 3 // of the count of other groups, and gaps
	for i, g := range p.Departures {
		group := NewOutline(&screen.Page{Colour: o.page.Colour}, o.markdown)
		group.briefly(g)
		if !o.markdown && o.lines()+group.lines()+byCause.lines()+linesForRest > profileLines {
			o.Paragraph(fmt.Sprintf("and %s (--format markdown lists all)", screen.Count(len(p.Departures)-i, "more group")))
			break
		}
		if o.markdown {
			o.page.Gap()
		}
		o.page.Write(group.page.Bytes())
	}
	if byCause.lines() > 0 {
		o.page.Gap()
		o.page.Write(byCause.page.Bytes())
	}
}

func (o Outline) lines() int { return strings.Count(o.page.String(), "\n") }

// notJudged says what a result does not rest on, and then what it does.
func (o Outline) notJudged(p *regress.Profile) {
	for _, line := range NotJudged(p) {
		o.Line(line)
	}
}

// NotJudged counts the inputs that are in no group, though they may be wrong, and
// names the fields that were compared.
func NotJudged(p *regress.Profile) (lines []string) {
	add := func(what string, n int) {
		if n > 0 {
			lines = append(lines, what+": "+screen.Number(n))
		}
	}
	add("known departures", p.Known)
	add("past a limit, and not probed", p.Follows[regress.NotProbed])
	add("skipped by the parser", p.Follows[regress.SkippedInput])
	add("undecided, as the host may be newer than urlrift's Unicode tables", p.Undecided)
	return append(lines, Compared(p.Compared))
}

func (o Outline) briefly(g regress.DepartureGroup) {
	o.Heading(3, groupTitle(g, true))
	original := g.Examples[0]
	minimal := minimalOf(original)
	o.Input(minimal.Input)
	o.Changes(minimal.Changes[:min(len(minimal.Changes), 1)], false)
	o.Message(minimal.Answer.Error)
	o.originalBase(original)
	o.Source(original.Input)
}

// causesApart lists the causes for which a parser leaves the frame that it follows most.
func (o Outline) causesApart(p *regress.Profile) {
	byReading := map[regress.Follows][]compare.CauseID{}
	for _, c := range p.Causes {
		byReading[c.Follows] = append(byReading[c.Follows], c.ID)
	}
	frames := []regress.Follows{regress.FollowsRFC, regress.FollowsWHATWG, regress.FollowsLenient}
	usual := slices.MaxFunc(frames, func(a, b regress.Follows) int { return p.Follows[a] - p.Follows[b] })
	if p.Follows[usual] == 0 {
		usual = regress.FollowsBoth
	}
	var lines []string
	for _, reading := range append(frames, regress.FollowsNone) {
		if ids := byReading[reading]; reading != usual && len(ids) > 0 {
			lines = append(lines, readingNames[reading]+": "+o.causeList(ids))
		}
	}
	title := "Where the frames differ it follows " + readingNames[usual]
	switch {
	case len(lines) > 0 && usual == regress.FollowsBoth:
		o.Heading(2, "Where the frames differ it follows, by cause")
	case len(lines) > 0:
		o.Heading(2, title+", but for these causes")
	case usual != regress.FollowsBoth:
		o.Paragraph(title + ".")
	}
	for _, line := range lines {
		o.Line(line)
	}
}

func (o Outline) causeList(ids []compare.CauseID) string {
	var names []string
	for i, id := range ids {
		if i == causesShown && !o.markdown {
			return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(ids)-i)
		}
		names = append(names, string(id))
	}
	return strings.Join(names, ", ")
}
