package judge

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
)

// An unparsed link is one that no URL parser will meet as it is written.
type unparsed struct {
	written compare.Result
	// filled is the template whose text was judged, if that has findings.
	filled *template.Filled
}

// judgeAside judges the text around a link's placeholders. A link without a finding there,
// and one that holds its own content, is set aside.
func (r *Result) judgeAside(written compare.Result) {
	r.unparsed = &unparsed{written: written}
	r.SetAside = compare.NoteID(r.Entry.Why)
	if r.SetAside == compare.NoteTemplate {
		for _, filled := range template.Fill(r.Entry.Input) {
			r.judgeFilled(&filled)
		}
	}
}

// judgeFilled judges one text that a template may render to. It keeps the result if that is the gravest so
// far.
func (r *Result) judgeFilled(filled *template.Filled) {
	c := compare.CompareEncoded(filled.Text, r.Entry.Base, r.Entry.Encoding)
	host, _ := c.RFC.Host()
	var around []compare.Finding
	for _, cause := range c.Causes() {
		span, isAround := filled.Written(cause.Start, cause.End)
		switch {
		case cause.In == compare.InBase:
			around = append(around, cause)
		case cause.ID == "host-ends-in-number" && template.HasValue(host): // it may be an address
		case isAround:
			cause.Start, cause.End = span.Start, span.End
			around = append(around, cause)
		}
	}
	j := ofFrames(c, around)
	if len(j.Findings) == 0 {
		return
	}
	j.Frames.Severity = j.Findings[0].Severity
	if r.SetAside != "" || gravity(&j.Frames) > gravity(&r.Frames) {
		r.Judgement, r.unparsed.filled = j, filled
	}
}

// gravity returns the severity by which filled texts are ranked. A text that both frames reject ranks as a
// verdict.
func gravity(c *compare.Result) compare.Severity {
	if !c.Outcome.Diverges() {
		return compare.SeverityVerdict
	}
	return c.Severity
}

// asWritten returns the frames' result for the input as it is written, with any placeholders. The record
// shows that result.
func (r *Result) asWritten() *compare.Result {
	if r.unparsed != nil {
		return &r.unparsed.written
	}
	return &r.Frames
}

// notes returns the frames' notes on the input, and the note that the reader gave it, if any.
func (r *Result) notes() []compare.Note {
	notes := r.Frames.Notes()
	if r.Entry.IsLiteral {
		notes = slices.DeleteFunc(notes, func(n compare.Note) bool { return n.ID == compare.NoteTemplate })
	}
	switch {
	case r.SetAside != "":
		return []compare.Note{r.SetAside.Note()}
	case r.unparsed != nil && !slices.Contains(notes, compare.NoteTemplate.Note()):
		notes = append(notes, aroundPlaceholder)
	}
	if r.Entry.Kind == read.Judged && r.Entry.Why != "" && r.Frames.Outcome != compare.Agree {
		notes = append(notes, compare.NoteID(r.Entry.Why).Note())
	}
	return notes
}

var aroundPlaceholder = compare.Note{
	ID:      compare.NoteTemplate,
	Message: "This is a template. The finding is in the text around its placeholders, which stay as they are.",
}

// portable returns the portable spelling that may be shown for a document's link. It returns none if the
// spelling would escape a placeholder, or would name the stand-in host.
func (r *Result) portable(written compare.Value, notes []compare.Note) compare.Value {
	switch {
	case !written.Present || !r.Entry.IsInDocument:
		return written
	case r.unparsed != nil && r.unparsed.filled == nil, slices.Contains(notes, compare.NoteTemplate.Note()):
		return compare.Value{}
	case r.unparsed != nil:
		spelling, isPortable := r.Frames.Portable()
		written.Text, written.Present = r.unparsed.filled.Restore(spelling.Text)
		written.Present = written.Present && isPortable
	}
	if !written.Present ||
		strings.Count(written.Text, read.StandInHost) > strings.Count(r.Entry.Input, read.StandInHost) {
		return compare.Value{}
	}
	return written
}
