package output

import (
	"slices"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A diagnostic is a link's listed findings at its place, for the outputs that give each.
type diagnostic struct {
	*run.Finding                // the gravest
	others       []*run.Finding // with other causes
	result       *judge.Result
	record       *compare.Record // nil if the entry could not be read
	isRedacted   bool
}

// diagnose returns false if no finding of the result is to be shown.
func (t Target) diagnose(r *judge.Result) (d diagnostic, ok bool) {
	var listed []*run.Finding
	for i := range r.Findings {
		f := &r.Findings[i]
		if r.Lists(f) {
			listed = append(listed, f)
		}
	}
	if len(listed) == 0 {
		return diagnostic{}, false
	}
	d = diagnostic{Finding: listed[0], others: listed[1:], result: r, isRedacted: t.Run.Account.Redacted}
	if r.Entry.IsInput() {
		d.record = new(r.Record())
	}
	return d, true
}

// line is "file:line:column: severity cause: message".
func (d diagnostic) line() string {
	return screen.Escape(position(d.result.Entry.Place)) + ": " + d.title() + ": " + d.message()
}

func position(place read.Place) string {
	switch {
	case place.Line == 0:
		return place.String()
	case place.Column == 0:
		return place.File + ":" + strconv.Itoa(place.Line)
	}
	return place.File + ":" + strconv.Itoa(place.Line) + ":" + strconv.Itoa(place.Column)
}

func (d diagnostic) title() string {
	switch {
	case slip.Is(d.ID):
		return "slip " + string(d.ID)
	case d.ID == judge.Neither:
		return "neither " + string(d.Failure)
	}
	return d.Severity.String() + " " + string(d.ID)
}

// message is "input -> portable" and what to know before acting on it, on one line.
func (d diagnostic) message() string {
	record := d.record
	if record == nil {
		return screen.Escape(d.result.Entry.Why)
	}
	in, start, end := judge.SpanOf(record, d.Finding)
	var asides []string
	if len(d.others) > 0 {
		asides = append(asides, "also "+idsOf(d.others))
	}
	if d.ID == judge.Neither {
		asides = append(asides, "Both frames reject it: "+explain.Failure(&record.WHATWG)+".")
	}
	if record.Reason != "" {
		asides = append(asides, "Past a limit: "+record.Reason+".")
	}
	if d.In == compare.InBase {
		asides = append(asides, "The cause is in the base, "+excerpt(record.Base.Text, start, end))
	}
	if in == compare.InBase {
		start, end = 0, 0
	}
	message := excerpt(record.Input, start, end)
	instead, notes := record.Portable, record.Notes
	if found := d.result.Slip(); found != nil {
		instead, notes = present(found.Meant), []compare.Note{{Message: found.Message()}}
	}
	if instead.Present {
		start, _ = screen.DifferingSpan(instead.Text, record.Input)
		message += " -> " + excerpt(instead.Text, start, start)
	}
	for _, note := range notes {
		asides = append(asides, note.Message)
	}
	if d.isRedacted {
		asides = append(asides, "redacted")
	}
	for _, aside := range asides {
		message += " (" + aside + ")"
	}
	return message
}

func idsOf(findings []*run.Finding) string {
	ids := make([]string, len(findings))
	for i, f := range findings {
		ids[i] = string(f.ID)
	}
	return strings.Join(ids, ", ")
}

// excerpt is all of an ordinary link, and of a very long one the part around a span.
func excerpt(text string, start, end int) string {
	const wholeBytes, columns = 1000, 200
	if len(text) <= wholeBytes {
		return shown(regress.Some(text))
	}
	return screen.Around(text, start, end, columns).String()
}

// advice is the cause's title and what to do about it, on lines of their own.
func (d diagnostic) advice() string {
	if d.result.Slip() != nil {
		return "" // the message has the slip's advice
	}
	rule := ruleFor(d.ID)
	advice := "\n" + rule.Title + ". " + rule.Advice
	if d.record != nil && d.record.Portable.Present && d.result.Frames.Severity >= compare.SeverityPath {
		advice += "\n" + explain.CheckWhichWasMeant
	}
	return advice
}

// A level is how an annotation or a SARIF result is shown.
type level string

const (
	levelError   level = "error"
	levelWarning level = "warning"
)

func (d diagnostic) level() level {
	if d.Trips || slices.ContainsFunc(d.others, func(f *run.Finding) bool { return f.Trips }) {
		return levelError
	}
	return levelWarning
}

// otherRules describe the findings for which the frames have no cause.
var otherRules = []compare.Cause{
	{
		ID: judge.Neither, Title: "Both frames reject it",
		Advice: "Correct the link: urlrift compare says why each frame rejects it.",
	},
	{
		ID: judge.Refused, Title: "It is past a limit, and was not compared",
		Advice: "Shorten it, or leave its file out with --exclude.",
	},
	{
		ID: judge.Unreadable, Title: "This entry could not be read",
		Advice: "Correct it, or see --from, --column and --encoding.",
	},
}

func ruleFor(id compare.CauseID) compare.Cause {
	for _, rule := range otherRules {
		if rule.ID == id {
			return rule
		}
	}
	if cause, ok := id.Cause(); ok {
		return cause
	}
	if kind, ok := slip.KindOf(id); ok {
		return compare.Cause{ID: id, Title: kind.Title, Advice: kind.Advice}
	}
	if required, ok := strings.CutPrefix(string(id), "not-"); ok {
		return compare.Cause{
			ID: id, Title: "It is no valid " + required + ", which --require asks for",
			Advice: "Correct the link, or accept it.",
		}
	}
	return compare.Cause{
		ID: id, Title: "It has the note " + string(id) + ", which --fail-on names",
		Advice: "Correct the link, or accept it.",
	}
}
