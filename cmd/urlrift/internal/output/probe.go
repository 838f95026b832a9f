package output

import (
	"fmt"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var readingOrder = []regress.Follows{
	regress.FollowsBoth, regress.FollowsRFC, regress.FollowsWHATWG, regress.FollowsLenient, regress.FollowsNone,
}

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

// profileOutline says which reading a parser follows, and where it follows none.
func profileOutline(p *judge.Profile, forScreen bool) (o outline) {
	if p.Expect != "" {
		return departuresOutline(p, forScreen)
	}
	o.title(fmt.Sprintf("%s on %s", p.Tested, screen.Count(p.Total, "input")))
	for _, reading := range readingOrder {
		if n := p.Follows[reading]; n > 0 || reading == regress.FollowsNone {
			o.facts(fmt.Sprintf("follows %s: %s (%s)",
				readingNames[reading], screen.Number(n), screen.Share(n, p.Total)))
		}
	}
	o.facts(compared(p.Compared))
	var end outline
	end.causesApart(p, forScreen)
	end.remarks(p.Account)
	if len(p.Departures) > 0 {
		o.section("Where it follows none (nearest reading -> its answer)")
	}
	const linesForRest = 2 // the count of the other groups
	for i, g := range p.Departures {
		var group outline
		group.departureFromAll(g)
		if forScreen && slices.Concat(o, group, end).height()+linesForRest > profileLines {
			o.paragraph(fmt.Sprintf("and %s (--format markdown lists all)",
				screen.Count(len(p.Departures)-i, "more group")))
			break
		}
		o = append(o, group...)
	}
	return append(o, end...)
}

func (o *outline) departureFromAll(g judge.DepartureGroup) {
	o.departureHeading(g, true)
	minimal := judge.Minimal(g.Examples[0])
	o.input(minimal.Input)
	o.changes(minimal.Changes[:min(len(minimal.Changes), 1)])
	o.message(minimal.Answer.Error)
	o.origin(g.Examples[0])
}

// causesApart lists the causes for which a parser leaves the frame that it follows most.
func (o *outline) causesApart(p *judge.Profile, forScreen bool) {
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
			lines = append(lines, readingNames[reading]+": "+causeList(ids, forScreen))
		}
	}
	title := "Where the frames differ it follows " + readingNames[usual]
	switch {
	case len(lines) > 0 && usual == regress.FollowsBoth:
		o.section("Where the frames differ it follows, by cause")
	case len(lines) > 0:
		o.section(title + ", but for these causes")
	case usual != regress.FollowsBoth:
		o.paragraph(title + ".")
	}
	o.facts(lines...)
}

func causeList(ids []compare.CauseID, forScreen bool) string {
	if forScreen && len(ids) > causesShown {
		return fmt.Sprintf("%s and %d more", causeList(ids[:causesShown], false), len(ids)-causesShown)
	}
	return screen.List(ids)
}
