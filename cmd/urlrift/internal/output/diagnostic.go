package output

import (
	"iter"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

// A diagnostic is one listed finding at its place, for the outputs that give each.
type diagnostic struct {
	*run.Finding
	place  read.Place
	record *compare.Record // nil if the entry could not be read
	// message is "input -> portable" and what to know before acting on it, on one line.
	message string
}

func (t Target) diagnostics(r *judge.Result) iter.Seq[diagnostic] {
	return func(yield func(diagnostic) bool) {
		var record *compare.Record
		for i := range r.Findings {
			d := diagnostic{Finding: &r.Findings[i], place: r.Entry.Place}
			if !r.Lists(d.Finding) {
				continue
			}
			if record == nil && r.Entry.IsInput() {
				record = new(r.Record())
			}
			d.record = record
			if record == nil {
				d.message = screen.Escape(r.Entry.Problem)
			} else {
				d.message = t.message(record, d.Finding)
			}
			if !yield(d) {
				return
			}
		}
	}
}

func (t Target) message(record *compare.Record, f *run.Finding) string {
	message := shown(compare.Value{Text: record.Input, Present: true})
	if record.Portable.Present {
		message += " -> " + shown(record.Portable)
	}
	var asides []string
	if record.Reason != "" {
		asides = append(asides, "Past a limit: "+record.Reason+".")
	}
	if f.In == compare.InBase {
		asides = append(asides, "The cause is in the base, "+shown(record.Base))
	}
	for _, note := range record.Notes {
		asides = append(asides, note.Message)
	}
	if t.Run.Account.Redacted {
		asides = append(asides, "redacted")
	}
	for _, aside := range asides {
		message += " (" + aside + ")"
	}
	return message
}

// explained is the message between the cause's title and its advice, a line each.
func (d diagnostic) explained() string {
	rule := ruleFor(d.ID)
	lines := []string{d.message, rule.Title + ". " + rule.Advice}
	if d.record != nil && d.record.Portable.Present && d.record.Severity >= compare.SeverityPath {
		lines = append(lines, explain.CheckWhichWasMeant)
	}
	return strings.Join(lines, "\n")
}

// A level is how an annotation or a SARIF result is shown.
type level string

const (
	levelError   level = "error"
	levelWarning level = "warning"
)

func (d diagnostic) level() level {
	if d.Trips {
		return levelError
	}
	return levelWarning
}

// otherRules describe the findings for which the frames have no cause.
var otherRules = []compare.Cause{
	{ID: judge.Neither, Title: "Both frames reject it", Advice: "Correct the link: urlrift compare says why each frame rejects it."},
	{ID: judge.Refused, Title: "It is past a limit, and was not compared", Advice: "Shorten it, or leave its file out with --exclude."},
	{ID: judge.Unreadable, Title: "This entry could not be read", Advice: "Correct it, or see --from, --column and --encoding."},
}

func ruleFor(id compare.CauseID) compare.Cause {
	for _, rule := range otherRules {
		if rule.ID == id {
			return rule
		}
	}
	cause, _ := id.Cause()
	return cause
}
