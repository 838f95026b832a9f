package output

import (
	"strconv"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
)

func writeJSON(run Run, s *tally.Summary) error { return render.JSON(run, s) }

type jsonLines struct{ plainStream }

func openJSONLines(run Run) Output { return jsonLines{plainStream{run}} }

func (o jsonLines) Append(b []byte, r *tally.Result) []byte {
	if !r.Listed {
		return b
	}
	record := r.Record()
	b = record.AppendJSON(b)
	b = b[:len(b)-len("}")] // the run adds keys of its own
	if o.HasAcceptFile {
		b = append(b, `,"accepted":`...)
		b = strconv.AppendBool(b, r.Accepted)
	}
	if o.Redacted {
		b = append(b, `,"redacted":true`...)
	}
	return append(b, "}\n"...)
}
