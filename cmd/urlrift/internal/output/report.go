package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// reportOutline has the totals, and then each group with its examples.
func reportOutline(s *judge.Report, _ bool) (o outline) {
	o.title(whetherToAct(s))
	o.paragraph(howFarApart(s))
	if byOutcome := counts(s.Judged.Outcomes, outcomes); byOutcome != "" {
		o.add(factBlock, "outcomes", phrase{words: byOutcome})
	}
	if bySeverity := counts(s.Judged.Severities, severities); bySeverity != "" {
		o.add(factBlock, "severities", phrase{words: bySeverity})
	}
	for _, section := range sections(s) {
		var groups outline
		for _, g := range section.Groups {
			if g.Listed+g.Accepted+g.Allowed > 0 {
				groups.reportGroup(g, s.Judged.Total)
			}
		}
		if len(groups) > 0 {
			o.section(section.Title)
		}
		o = append(o, groups...)
	}
	o.addRemarks(reportRemarks(s))
	return o
}

func (o *outline) reportGroup(g *judge.Group, total int) {
	title := g.ID + ": " + groupCount(g, total)
	if g.Severity > compare.SeverityNone {
		title += ", severity " + g.Severity.String()
	}
	o.group(title, severityStyles[g.Severity])
	if g.Title != "" {
		o.facts(g.Title)
	}
	if line := explain.Parsers(compare.CauseID(g.ID)); line != "" {
		o.facts(line)
	}
	for _, e := range g.Examples {
		o.example(e)
	}
	if n := notShown(g); n > 0 {
		o.facts("and " + screen.Number(n) + " more; --format concise lists each")
	}
	if slices.ContainsFunc(g.Examples, needsChecking) {
		o.facts(explain.CheckWhichWasMeant)
	}
}

const tooLongToShow = "(too long to show; --format jsonl has it)"

func (o *outline) example(e *judge.Example) {
	label := ""
	if e.In == compare.InBase {
		label = "base"
	}
	text := value(label, regress.Some(e.Text()))
	text.start, text.end, text.isMarked, text.after = e.Start, e.End, true, repeats(e)
	o.add(exampleBlock, e.Source, text)
	switch {
	case e.Slip != nil:
		if e.Slip.Meant != "" {
			o.add(insteadBlock, "likely meant", quote(e.Slip.Meant))
		}
		return
	case e.PortableIsLong:
		o.add(insteadBlock, "portable", phrase{words: tooLongToShow})
	case e.Portable.Present:
		o.add(insteadBlock, "portable", differing("", e.Portable, regress.Some(e.Input)))
	}
	for _, note := range e.Notes {
		o.detail("", phrase{words: note.Message})
	}
}

func headline(s *judge.Report) string { return whetherToAct(s) + " " + howFarApart(s) }

// howFarApart says how far the frames diverge, and what could not be compared.
func howFarApart(report *judge.Report) string {
	s := &report.Judged
	var sentences []string
	say := func(format string, n int, noun string) {
		if n > 0 {
			sentences = append(sentences, fmt.Sprintf(format, screen.Count(n, noun)))
		}
	}
	rejected, refused := s.Outcomes[compare.Neither], s.Outcomes[compare.Refused]
	if s.Diverging() > 0 {
		sentences = append(sentences, divergence(s))
	}
	say("Both frames reject %s.", rejected, "input")
	say("%s could not be compared.", refused, "input")
	say("%s could not be read.", report.Unreadable, "item")
	say("%s could not be read to the end.", len(report.Incomplete), "file")
	switch {
	case len(sentences) == 0 && report.Total == 0:
		return "There are no inputs."
	case len(sentences) == 0 && s.Total == 0:
		return "Every input is set aside."
	case len(sentences) == 0:
		say("The frames diverge on none of %s.", s.Total, "input")
	case s.Diverging() == 0:
		say("The frames agree on %s.", s.Outcomes[compare.Agree], "input")
	}
	return strings.Join(sentences, " ")
}

func whetherToAct(s *judge.Report) string {
	switch {
	case s.ToMend == 1:
		return "1 link needs mending."
	case s.ToMend > 1:
		return screen.Number(s.ToMend) + " links need mending."
	case s.Judged.Outcomes[compare.Refused]+s.Unreadable+len(s.Incomplete) > 0 || s.Misread != "":
		return "Not every link could be checked."
	case s.Judged.Total == 0:
		return "No link was checked."
	case s.Accepted+s.Allowed > 0:
		return "No new link needs mending."
	}
	return "No link needs mending."
}

func divergence(s *judge.Totals) string {
	spelling := s.Severities[compare.SeveritySpelling]
	graver := s.Diverging() - spelling
	ofAll := func(n int) string {
		return fmt.Sprintf("The frames diverge on %s of %s (%s)",
			screen.Number(n), screen.Count(s.Total, "input"), screen.Share(n, s.Total))
	}
	switch {
	case graver == 0:
		return ofAll(spelling) + ", in spelling only."
	case spelling == 0:
		return ofAll(graver) + "."
	}
	return fmt.Sprintf("%s, and on %s more in spelling only.", ofAll(graver), screen.Number(spelling))
}

// notShown counts the listed inputs of a group that the examples do not stand for.
func notShown(g *judge.Group) int {
	n := g.Listed
	for _, e := range g.Examples {
		n -= e.Count
	}
	return n
}

// repeats is what follows an example that occurs more than once.
func repeats(e *judge.Example) string {
	if e.Count == 1 {
		return ""
	}
	return " (" + screen.Count(e.Count, "time") + ")"
}

func groupCount(g *judge.Group, total int) string {
	text := screen.Count(g.Count, "input")
	if !g.IsNote { // a note's inputs may be set aside, and so be missing from the total
		text += " (" + screen.Share(g.Count, total) + ")"
	}
	if g.Allowed > 0 {
		text += fmt.Sprintf(", %s allowed", screen.Number(g.Allowed))
	}
	if g.Accepted > 0 {
		text += fmt.Sprintf(", %s accepted", screen.Number(g.Accepted))
	}
	return text
}

// A section is one of the lists of groups.
type section struct {
	Title  string
	Groups []*judge.Group
}

func sections(s *judge.Report) []section {
	return slices.DeleteFunc([]section{
		{"Slips: links that were wrong to begin with, and what was likely meant", s.Slips},
		{"Causes, gravest first", s.Causes},
		{"Rejected by both frames, by WHATWG's reason", s.Rejected},
		{"Refused, by limit", s.Refused},
		{"What else the gate names", s.Noted},
	}, func(s section) bool { return len(s.Groups) == 0 })
}

// counts lists those that are not zero in the order of keys, as in "3 agree, 1 differ".
func counts[K interface {
	comparable
	fmt.Stringer
}](all map[K]int, keys []K) string {
	var list []string
	for _, key := range keys {
		if all[key] > 0 {
			list = append(list, screen.Number(all[key])+" "+key.String())
		}
	}
	return strings.Join(list, ", ")
}

var (
	outcomes = []compare.Outcome{
		compare.Agree, compare.Differ, compare.RFCOnly, compare.WHATWGOnly, compare.Neither, compare.Refused,
	}
	severities = []compare.Severity{
		compare.SeverityDestination, compare.SeverityPath, compare.SeverityVerdict, compare.SeverityContent,
		compare.SeveritySpelling,
	}
)
