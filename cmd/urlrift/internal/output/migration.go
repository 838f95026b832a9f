package output

import (
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

// migrationOutline says what changes when one parser takes another's place.
func migrationOutline(m *judge.Migration, _ bool) (o outline) {
	name := func(g regress.ImpactGroup) string { return strings.ReplaceAll(string(g.Impact), "-", " ") }
	o.title(fmt.Sprintf("From %s to %s, on %s", m.From, m.To, screen.Count(m.Total, "input")))
	for _, g := range m.Impacts {
		if g.Count > 0 || g.Impact != regress.NoAnswer && g.Impact != regress.Skipped {
			o.facts(fmt.Sprintf("%s: %s (%s)", name(g), screen.Number(g.Count), screen.Share(g.Count, m.Total)))
		}
	}
	o.facts(compared(m.Compared))
	for _, g := range m.Impacts {
		if len(g.Examples) > 0 {
			o.group(name(g)+": "+screen.Count(g.Count, "input"), screen.Yellow)
		}
		for _, e := range g.Examples {
			o.input(e.Input)
			o.changes(mainChanges(e.Changes))
			o.message(e.Error)
			o.source(e.Input)
		}
	}
	o.remarks(m.Account)
	return o
}
