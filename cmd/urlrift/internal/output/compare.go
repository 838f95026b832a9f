package output

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// Comparisons returns the function with which a run opens the output of compare.
func Comparisons(as Format, withSteps bool) func(io.Writer) run.Output[*judge.Comparison, []*judge.Comparison] {
	return func(w io.Writer) (out run.Output[*judge.Comparison, []*judge.Comparison]) {
		out.End = func(results []*judge.Comparison) error {
			var list []Comparison
			for _, r := range results {
				list = append(list, Comparison{&r.Frames, withSteps, r.Unmet, r.Row})
			}
			switch {
			case as == JSONLines:
				var lines []byte
				for _, c := range list {
					lines = appendJSONLine(lines, c)
				}
				_, err := w.Write(lines)
				return err
			case as == JSON && len(list) == 1: // one alone is no list
				return WriteJSON(w, list[0])
			case as == JSON:
				return WriteJSON(w, list)
			}
			return Print(w, func(p *screen.Page) { writeComparisons(p, list) })
		}
		return out
	}
}

func writeComparisons(p *screen.Page, list []Comparison) {
	for i, c := range list {
		if i > 0 {
			p.Heading(screen.Dim, strings.Repeat("-", screen.Columns))
		}
		writeComparison(p, c.Result, c.WithSteps)
		if v := c.Unmet; v != nil {
			_, size := utf8.DecodeRuneInString(c.Input[v.Offset:])
			p.Heading(screen.Red, "Not a valid "+string(v.Requirement))
			p.Marked("  ", c.Input, v.Offset, v.Offset+size)
			p.Prose("  ", fmt.Sprintf("byte %d, rule %s: %s", v.Offset, v.Rule, v.Message))
		}
		if c.Row != nil {
			writeText(p, rowOutline(*c.Row))
		}
	}
}

// writeComparison writes the two readings of an input side by side, and why they differ.
func writeComparison(p *screen.Page, r *compare.Result, withSteps bool) {
	rec := r.Record()
	p.Value("input     ", rec.Input)
	if rec.Base.Present {
		p.Value("base      ", rec.Base.Text)
	}
	if rec.Encoding != "" {
		p.Value("encoding  ", string(rec.Encoding))
	}
	if r.Outcome == compare.Refused {
		p.Prose("outcome   ", "refused: "+screen.Escape(rec.Reason))
		return
	}
	p.Linef("outcome   %s: %s", p.Paint(screen.Bold, r.Outcome.String()), explain.Outcomes[r.Outcome])
	if r.Outcome.Diverges() {
		p.Linef("severity  %s: %s", p.Paint(severityStyles[r.Severity], r.Severity.String()),
			explain.Severities[r.Severity])
	}
	p.Gap()
	writeReadings(p, &rec)
	rejections(p, &rec)
	for _, note := range explain.Notes(r) {
		p.Gap()
		p.Prose("Note: ", note)
	}
	if withSteps {
		steps(p, explain.NewWorking(r, &rec).Sections)
	}
	findings(p, &rec)
	if found := slip.Find(r.Input, slip.InList); found != nil {
		p.Heading(screen.Green, "Slip "+string(found.ID))
		p.Prose("  ", found.Message())
		if meant := found.Masked(redact.Credentials.Text(r.Input)).Meant; meant != "" {
			p.Value("  likely meant  ", meant)
		}
		return
	}
	if rec.Portable.Present {
		p.Heading(screen.Green, "Portable spelling")
		p.Value("  ", rec.Portable.Text)
	} else if r.Outcome != compare.RFCOnly && r.Outcome.Diverges() {
		p.Heading(screen.Bold, "No portable spelling")
	}
	for _, note := range explain.Portable(r) {
		p.Prose("  ", note)
	}
}

func writeReadings(p *screen.Page, rec *compare.Record) {
	row := func(label string, differs bool, rfc, whatwg compare.Value) {
		switch {
		case !rec.WHATWG.Valid && label != "verdict":
			sideBySide(p, "  "+label, screen.Plain, valueCell(rfc, rfc), nil)
		case differs:
			valueRow(p, "! "+label, screen.Yellow, rfc, whatwg)
		default:
			valueRow(p, "  "+label, screen.Plain, rfc, whatwg)
		}
	}
	rfcVerdict := "rejects; lenient split:"
	if rec.RFC.Valid {
		rfcVerdict = "accepts: " + string(rec.RFC.Kind)
	}
	whatwgVerdict := "rejects"
	if rec.WHATWG.Valid {
		whatwgVerdict = "accepts"
	}
	sideBySide(p, "", screen.Bold, []string{"RFC 3986"}, []string{"WHATWG"})
	row("verdict", rec.RFC.Valid != rec.WHATWG.Valid, present(rfcVerdict), present(whatwgVerdict))
	for c := range compare.Fragment + 1 {
		differs := slices.ContainsFunc(rec.Differences, func(d compare.Difference) bool { return d.Component == c })
		row(c.String(), differs, rec.RFC.Components[c], rec.WHATWG.Components[c])
	}
	if rec.RFC.Valid || rec.WHATWG.Valid {
		p.Gap()
		row("href", false, rec.RFC.Href, rec.WHATWG.Href)
	}
	if rec.RFC.RequestTarget.Present || rec.WHATWG.RequestTarget.Present {
		row("request target", false, rec.RFC.RequestTarget, rec.WHATWG.RequestTarget)
	}
}

func textOf(rec *compare.Record, in compare.Place) string {
	if in == compare.InBase {
		return rec.Base.Text
	}
	return rec.Input
}

func rejections(p *screen.Page, rec *compare.Record) {
	for i, e := range rec.RFC.Errors {
		if i == 0 || rec.RFC.Errors[i-1].In != e.In {
			p.Heading(screen.Bold, "RFC 3986 rejects the "+string(e.In))
		}
		text := textOf(rec, e.In)
		_, size := utf8.DecodeRuneInString(text[e.Offset:])
		p.Marked("  ", text, e.Offset, e.Offset+size)
		message := fmt.Sprintf("byte %d, rule %s: %s", e.Offset, e.Rule, e.Message)
		if e.Hint != "" {
			message += "; " + e.Hint
		}
		p.Prose("  ", message)
	}
	if rec.RFC.IsIRI && len(rec.RFC.Errors) > 0 && rec.RFC.Errors[0].In == compare.InInput {
		p.Prose("  ", "It is an IRI reference, by RFC 3987.")
	}
	failure := rec.WHATWG.Failure
	in := compare.InInput
	if rec.WHATWG.BaseFailure != 0 {
		failure = rec.WHATWG.BaseFailure
		in = compare.InBase
	}
	if failure != 0 {
		p.Heading(screen.Bold, "WHATWG rejects the "+string(in))
		p.Prose("  ", failure.String()+": "+explain.Failure(&rec.WHATWG))
		return
	}
	for i, e := range rec.WHATWG.ValidationErrors {
		if i == 0 {
			p.Heading(screen.Bold, "WHATWG accepts it, with validation errors")
		}
		p.Prose("  ", e.String()+": "+e.Meaning())
	}
}

func steps(p *screen.Page, sections []explain.Section) {
	for _, section := range sections {
		p.Heading(screen.Bold, section.Title)
		state := ""
		for _, step := range section.Steps {
			if step.State == "" {
				stepLines(p, "  ", 34, &step)
				continue
			}
			if step.State != state {
				state = step.State
				p.Line("  " + p.Paint(screen.Dim, state))
			}
			stepLines(p, "    ", 48, &step)
		}
	}
}

// stepLines starts the text in a column: beside the action, or under a long one.
// A text that is too wide for the column has lines of its own.
func stepLines(p *screen.Page, indent string, column int, step *explain.Step) {
	text := bothEnds(screen.Show(step.Text.Text))
	label := indent + step.Action + " "
	switch {
	case !step.Text.Present:
		p.Prose(indent, step.Action)
	case column+screen.Width(text) > screen.Columns:
		p.Prose(indent, step.Action)
		p.Value(indent+"    ", text)
	case len(label) > column:
		p.Prose(indent, step.Action)
		p.Value(screen.Pad("", column), text)
	default:
		p.Value(screen.Pad(label, column), text)
	}
}

// bothEnds leaves out the middle of a text that would take over four lines.
func bothEnds(text string) string {
	const kept = 140 // characters at each end
	characters := []rune(text)
	if len(characters) <= 2*kept+1 {
		return text
	}
	return string(characters[:kept]) + "…" + string(characters[len(characters)-kept:])
}

// findings explains each cause once, under all of its spans.
func findings(p *screen.Page, rec *compare.Record) {
	var done []compare.CauseID
	for _, first := range rec.Causes {
		if slices.Contains(done, first.ID) {
			continue
		}
		done = append(done, first.ID)
		cause, _ := first.ID.Cause()
		p.Heading(severityStyles[first.Severity], fmt.Sprintf("Cause %s (%s)", first.ID, first.Severity))
		p.Prose("  ", cause.Title+".")
		for _, f := range rec.Causes {
			if f.ID == first.ID {
				label := f.Component.String()
				if f.In == compare.InBase {
					label = "base"
				}
				p.Marked(screen.Pad("  "+label, causeIndent), textOf(rec, f.In), f.Start, f.End)
			}
		}
		causeText(p, &cause)
	}
}
