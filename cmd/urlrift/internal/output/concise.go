package output

import (
	"fmt"
	"strconv"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

func openConcise(t Target) reportOutput { return reportOutput{Stream: stream(t, t.appendConcise)} }

func (t Target) appendConcise(b []byte, r *judge.Result) []byte {
	for d := range t.diagnostics(r) {
		position := d.place.String()
		if d.place.Line > 0 {
			position = d.place.File + ":" + strconv.Itoa(d.place.Line)
		}
		if d.place.Line > 0 && d.place.Column > 0 {
			position += ":" + strconv.Itoa(d.place.Column)
		}
		b = fmt.Appendf(b, "%s: %s %s: %s\n", screen.Escape(position), d.Severity, d.ID, d.message)
	}
	return b
}
