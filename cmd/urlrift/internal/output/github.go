package output

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

// The runner undoes these escapes in a workflow command's message and properties.
var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

func openGitHub(t Target) reportOutput {
	return reportOutput{Stream: stream(t, t.appendAnnotations), End: t.writeNotice}
}

func (t Target) appendAnnotations(b []byte, r *judge.Result) []byte {
	if r.Entry.Kind == read.Failed {
		return appendCommand(b, levelError, r.Entry.Place, "not read to its end",
			screen.Escape(position(r.Entry.Place)+": "+r.Entry.Why))
	}
	// The log of a step has only the message, so that repeats the place and the title.
	if d, ok := t.diagnose(r); ok {
		b = appendCommand(b, d.level(), r.Entry.Place, d.title(), d.line()+d.advice())
	}
	return b
}

func appendCommand(b []byte, l level, place read.Place, title, message string) []byte {
	b = fmt.Appendf(b, "::%s ", l)
	if place.File != "" {
		b = fmt.Appendf(b, "file=%s,", screen.Escape(escapeProperty(filepath.ToSlash(filepath.Clean(place.File)))))
	}
	if place.Line > 0 {
		b = fmt.Appendf(b, "line=%d,", place.Line)
	}
	if place.Column > 0 {
		b = fmt.Appendf(b, "col=%d,", place.Column)
	}
	return fmt.Appendf(b, "title=%s::%s\n", escapeProperty(title), escapeData(message))
}

// writeNotice writes one notice, which says what was read and what was not.
func (t Target) writeNotice(s *judge.Report) error {
	lines := append([]string{headline(s)}, linesOf(reportRemarks(s))...)
	_, err := t.Write(appendCommand(nil, "notice", read.Place{}, "urlrift", strings.Join(lines, "\n")))
	return err
}
