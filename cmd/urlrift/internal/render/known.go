package render

import (
	"fmt"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/known"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

const goneShown = 4

// Gone names the known departures that no longer occur, if there are any.
func (o Outline) Gone(list []known.Gone) {
	if len(list) == 0 {
		return
	}
	total := 0
	for _, g := range list {
		total += g.Count
	}
	o.Heading(2, "gone: "+screen.Count(total, "known departure"))
	for _, g := range list[:min(len(list), goneShown)] {
		label := screen.Clip(screen.Escape(g.Label), screen.Columns/2)
		o.Item(fmt.Sprintf("%s (%s), as %s", label, screen.Number(g.Count), InputOnOneLine(g.Example)))
	}
	if len(list) > goneShown {
		o.Line("and " + screen.Count(len(list)-goneShown, "more group"))
	}
}

// InputOnOneLine is an input as it is printed, with its base if it has one.
func InputOnOneLine(in regress.Input) string {
	text := Shown(regress.Some(in.Text))
	if in.Base.Present {
		text += " against " + Shown(in.Base)
	}
	return text
}
