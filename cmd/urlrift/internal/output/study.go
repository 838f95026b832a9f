package output

import (
	"fmt"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare"
)

// Lessons writes each lesson's facts and its remark.
func Lessons(p *screen.Page, lessons []study.Lesson) {
	for i, l := range lessons {
		p.Heading(screen.Bold, fmt.Sprintf("%d. %s", i+1, l.Input))
		for _, f := range l.Facts {
			text := f.Got
			if f.Got != f.Want {
				text += fmt.Sprintf(" (MISMATCH in %s: expected %s)", f.Layer, f.Want)
			}
			p.Prose(screen.Pad("   "+f.Label, 28), text)
		}
		p.Gap()
		p.Prose("   ", l.Remark)
	}
}

var treatmentSigns = map[study.Treatment]string{
	study.Keeps:      ".",
	study.Escapes:    "%",
	study.Rejects:    "x",
	study.Delimiter:  "d",
	study.Lowercases: "l",
	study.Removes:    "-",
}

// Characters writes the character table.
func Characters(p *screen.Page, rows []study.Row) {
	p.Prose("",
		"What each frame does with an ASCII character in the middle of a component. Each cell has two signs: "+
			"RFC 3986's, then WHATWG's.")
	p.Gap()
	p.Line("  . keeps   % escapes   x rejects   d delimiter   l lowercases   - removes")
	p.Gap()
	const names = "sch  user host port path qry  frag "
	p.Line(p.Paint(screen.Bold,
		screen.Pad("", 10)+screen.Pad("special scheme (http)", len(names)+1)+"other scheme (x)"))
	p.Line(p.Paint(screen.Bold, screen.Pad("", 10)+names+" "+names[:len(names)-1]))
	for _, row := range rows {
		line := screen.Pad(row.Label, 10)
		for _, cells := range [][]study.Cell{row.Special, row.Other} {
			for c := range compare.Fragment + 1 {
				style := screen.Plain
				if cells[c].RFC != cells[c].WHATWG {
					style = screen.Yellow
				}
				line += p.Paint(style, treatmentSigns[cells[c].RFC]+treatmentSigns[cells[c].WHATWG]) + "   "
			}
			line += " "
		}
		p.Line(line)
	}
}
