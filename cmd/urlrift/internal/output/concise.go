package output

import "github.com/urlrift/urlrift/cmd/urlrift/internal/judge"

func openConcise(t Target) reportOutput {
	return reportOutput{Stream: stream(t, t.appendConcise), End: t.warnOfDistinct}
}

func (t Target) appendConcise(b []byte, r *judge.Result) []byte {
	if d, ok := t.diagnose(r); ok {
		b = append(append(b, d.line()...), '\n')
	}
	return b
}
