package output

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

const (
	checkLines   = 40
	shownChanges = 3
)

// checkOutline fits one screen. To do so the last groups give up their details, and then
// their place.
func checkOutline(c *judge.Check, forScreen bool) outline {
	inAll, inFull := len(c.Groups), 0
	if forScreen {
		inAll = min(inAll, checkLines)
	}
	for inFull < inAll && c.Groups[inFull].Severity > compare.SeveritySpelling {
		inFull++
	}
	for forScreen && inAll > 1 && driftOutline(c, inFull, inAll).height() > checkLines {
		if inFull > 0 {
			inFull--
		} else {
			inAll--
		}
	}
	return driftOutline(c, inFull, inAll)
}

func driftOutline(c *judge.Check, inFull, inAll int) (o outline) {
	o.title(checkHeadline(c))
	if from, to := recordedBy(c.Old), recordedBy(c.New); c.Drifts.Len > 0 || from != to {
		o.facts("from: "+from, "to:   "+to)
	}
	o.facts(compared(c.Compared))
	for _, g := range c.Groups[:inFull] {
		o.driftInFull(g)
	}
	for _, g := range c.Groups[inFull:inAll] {
		o.driftInBrief(g)
	}
	if rest := c.Groups[inAll:]; len(rest) > 0 {
		inputs := 0
		for _, g := range rest {
			inputs += g.Count
		}
		o.add(entryBlock, "",
			words("and %s, of %s (--format json has them all)",
				screen.Count(len(rest), "more group"), screen.Count(inputs, "input")))
	}
	o.remarks(c.Account)
	return o
}

func checkHeadline(c *judge.Check) string {
	total := screen.Count(c.Total, "input")
	switch {
	case c.Drifts.Len > 0:
		return fmt.Sprintf("Drift on %s of %s, in %s (old -> new).",
			screen.Number(c.Drifts.Len), total, screen.Count(len(c.Groups), "group"))
	case c.Shortfall != "":
		return "None of " + total + " could be compared."
	case c.Accepted > 0 || c.Allowed > 0:
		return "No new drift on " + total + "."
	}
	return "No drift on " + total + "."
}

func recordedBy(b *regress.Baseline) string {
	title := parsers.Title(cmp.Or(b.ParserName, b.Parser), b.ParserVersion)
	return screen.Clip(screen.Escape(title), screen.Columns-len("  from: "))
}

func driftHeading(g judge.DriftGroup) string {
	return fmt.Sprintf("%s (%s)", g.Title, screen.Count(g.Count, "input"))
}

// driftInBrief gives a group of spelling one line, and another its gravest change too.
func (o *outline) driftInBrief(g judge.DriftGroup) {
	line := withBase(g.Example.Input)
	if g.Severity == compare.SeveritySpelling {
		line[0].words = strings.TrimSpace(driftHeading(g) + ": " + line[0].words)
		o.add(entryBlock, "", line...)
		return
	}
	gravest := g.Example.Changes[0]
	o.add(entryBlock, "", phrase{words: driftHeading(g)})
	o.add(itemBlock, "", append(line, change(string(gravest.Field)+":", gravest)...)...)
}

func (o *outline) driftInFull(g judge.DriftGroup) {
	o.group(driftHeading(g), screen.Yellow)
	o.input(g.Example.Input)
	changes := mainChanges(g.Example.Changes)
	o.changes(changes[:min(len(changes), shownChanges)])
	if len(changes) > shownChanges {
		o.detail("and", words("%s", screen.Count(len(changes)-shownChanges, "more field")))
	}
	o.message(g.Example.Error)
	if cause, ok := g.Cause.Cause(); ok {
		o.detail("cause", phrase{words: cause.Title})
	}
	o.source(g.Example.Input)
}

// writeCheckJSON writes the groups, and every drift.
func writeCheckJSON(t Target, c *judge.Check) error {
	type parser struct {
		Name    string `json:"parser"`
		OwnName string `json:"parser_name,omitempty"`
		Version string `json:"parser_version"`
	}
	type entry struct {
		regress.Drift
		Group string `json:"group"`
	}
	summary := struct {
		Baseline string          `json:"baseline"`
		Old      parser          `json:"old"`
		New      parser          `json:"new"`
		Total    int             `json:"total"`
		Compared []regress.Field `json:"compared"`
		Skipped  int             `json:"skipped"`
		Faults   int             `json:"faults"`
		Drifted  int             `json:"drifted"`
		*run.Account
		Groups []judge.DriftGroup `json:"groups"`
		Drift  longList           `json:"drift"`
	}{
		c.Path, parser{c.Old.Parser, c.Old.ParserName, c.Old.ParserVersion},
		parser{c.New.Parser, c.New.ParserName, c.New.ParserVersion},
		c.Total, c.Compared, c.Skipped, c.ByGap[run.Fault], c.Drifts.Len, c.Account, c.Groups, longList{},
	}
	return writeWithLongList(t, summary, "drift", func(add func([]byte)) error {
		return c.Drifts.Each(func(d regress.Drift, label string) { add(appendJSON(nil, entry{d, label}, "")) })
	})
}
