package output

import (
	"fmt"
	"strconv"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
)

type concise struct{ plainStream }

func openConcise(run Run) Output { return concise{plainStream{run}} }

func (o concise) Append(b []byte, r *tally.Result) []byte {
	for d := range o.diagnostics(r) {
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
