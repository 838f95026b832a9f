package render

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/equal"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

// Equality writes the answer of each test on A and B.
func Equality(p *screen.Page, a, b string, verdicts []equal.Verdict) {
	const titleWidth = 39
	p.Value("A  ", a)
	p.Value("B  ", b)
	p.Gap()
	for _, v := range verdicts {
		answer := p.Paint(screen.Yellow, "cannot tell")
		if v.Equal != nil && *v.Equal {
			answer = p.Paint(screen.Green, "yes")
		} else if v.Equal != nil {
			answer = p.Paint(screen.Red, "no")
		}
		if v.Component == nil {
			p.Line(screen.Pad(v.Title, titleWidth) + answer)
		} else {
			p.Linef("%s%s: the %s differs", screen.Pad(v.Title, titleWidth), answer, v.Component)
			p.Line("  A  " + around(v.A, v.B, screen.Columns-5))
			p.Line("  B  " + around(v.B, v.A, screen.Columns-5))
		}
		if v.Reason != "" {
			p.Prose("  ", v.Reason)
		}
	}
}
