package render

import (
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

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
