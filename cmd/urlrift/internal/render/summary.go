package render

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

// maxRemarkItems caps the files or accepted entries that a remark names; JSON has them all.
const maxRemarkItems = 20

func headline(s *tally.Summary) string {
	n := s.Diverging()
	switch {
	case s.Total == 0:
		return "There are no inputs."
	case n == 0:
		return fmt.Sprintf("The frames diverge on none of %s.", screen.Count(s.Total, "input"))
	default:
		return fmt.Sprintf("The frames diverge on %s of %s (%s).", screen.Number(n), screen.Count(s.Total, "input"), screen.Share(n, s.Total))
	}
}

// fileCounts says how many files were read, and how many were not, by ending.
func fileCounts(files read.FileCounts) string {
	const mostEndings = 12
	text := "Read " + screen.Count(files.Read, "file")
	endings := slices.SortedFunc(maps.Keys(files.Skipped), func(a, b string) int {
		return cmp.Or(cmp.Compare(files.Skipped[b], files.Skipped[a]), cmp.Compare(a, b))
	})
	var parts []string
	skipped, others := 0, 0
	for i, ending := range endings {
		skipped += files.Skipped[ending]
		if i >= mostEndings || !plainEnding.MatchString(ending) {
			others += files.Skipped[ending]
			continue
		}
		parts = append(parts, screen.Number(files.Skipped[ending])+" "+cmp.Or(ending, "without an ending"))
	}
	if others > 0 {
		parts = append(parts, screen.Number(others)+" with other endings")
	}
	if skipped > 0 {
		text += fmt.Sprintf(", and skipped %s (%s)", screen.Number(skipped), strings.Join(parts, ", "))
	}
	if files.Excluded > 0 {
		text += ". Files and folders excluded: " + screen.Number(files.Excluded)
	}
	return text + "."
}

// plainEnding matches the endings that can stand in our own sentence.
var plainEnding = regexp.MustCompile(`^(\.[a-z0-9]{1,12})?$`)

// A remark is our own sentence, and the users' text that it introduces.
type remark struct {
	Text  string
	Items []string // escaped
}

// remarks is what a summary says besides its groups, in every format.
func remarks(s *tally.Summary) (list []remark) {
	add := func(text string, items ...string) {
		for i, item := range items {
			items[i] = screen.Clip(screen.Escape(item), 400)
		}
		list = append(list, remark{Text: text, Items: items})
	}
	add(fileCounts(s.Files))
	if len(s.Incomplete) > 0 {
		add("This report is incomplete:", slices.Clone(s.Incomplete[:min(len(s.Incomplete), maxRemarkItems)])...)
	}
	if s.Unreadable > 0 {
		var items []string
		for _, problem := range s.Problems {
			items = append(items, problem.String())
		}
		add(fmt.Sprintf("Unreadable, and not among the inputs: %s.", screen.Number(s.Unreadable)), items...)
	}
	for _, what := range slices.Sorted(maps.Keys(s.Skipped)) {
		add(fmt.Sprintf("Counted apart: %s.", screen.Count(s.Skipped[what], what)))
	}
	if s.Accepted > 0 {
		add(fmt.Sprintf("Accepted: %s, in the totals but never an example.", screen.Count(s.Accepted, "input")))
	}
	if len(s.Stale) > 0 {
		var items []string
		for _, e := range s.Stale[:min(len(s.Stale), maxRemarkItems)] {
			items = append(items, string(e.Cause)+" "+e.Input)
		}
		add(fmt.Sprintf("Accepted but no longer occurring: %s. --update removes them.", screen.Number(len(s.Stale))), items...)
	}
	if s.Filtered {
		add("Only what --cause and --min-severity choose is listed. The totals are of all inputs.")
	}
	for _, hint := range s.Hints {
		add(hint)
	}
	return list
}

// Remarks returns the lines for standard error when the output, such as CSV, has
// no place for them.
func Remarks(s *tally.Summary) (lines []string) {
	rest := *s
	// Each of these was named when it was met.
	rest.Problems = nil
	rest.Incomplete = nil
	rest.Filtered = false
	list := remarks(&rest)
	if len(s.Files.Skipped) == 0 && s.Files.Excluded == 0 {
		list = list[1:] // that every file was read is no news
	}
	for _, r := range list {
		lines = append(lines, r.Text)
		lines = append(lines, r.Items...)
	}
	return lines
}

func groupCount(g *tally.Group, total int) string {
	text := fmt.Sprintf("%s (%s)", screen.Count(g.Count, "input"), screen.Share(g.Count, total))
	if g.Accepted > 0 {
		text += fmt.Sprintf(", %s accepted", screen.Number(g.Accepted))
	}
	return text
}

// A section is one of the three lists of groups.
type section struct {
	Title  string
	Groups []*tally.Group
}

func sections(s *tally.Summary) []section {
	return slices.DeleteFunc([]section{
		{"Causes, gravest first", s.Causes},
		{"Rejected by both frames, by WHATWG's reason", s.Rejected},
		{"Refused, by limit", s.Refused},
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
	outcomes   = []compare.Outcome{compare.Agree, compare.Differ, compare.RFCOnly, compare.WHATWGOnly, compare.Neither, compare.Refused}
	severities = []compare.Severity{compare.SeverityDestination, compare.SeverityPath, compare.SeverityVerdict, compare.SeverityContent, compare.SeveritySpelling}
)

// totals gives a line for the outcomes and one for the severities.
func totals(s *tally.Summary) (byOutcome, bySeverity string) {
	return counts(s.Outcomes, outcomes), counts(s.Severities, severities)
}

// Summary writes a report for the terminal.
func Summary(p *screen.Page, s *tally.Summary) {
	p.Heading(screen.Bold, headline(s))
	byOutcome, bySeverity := totals(s)
	if byOutcome != "" {
		p.Prose("  outcomes    ", byOutcome)
	}
	if bySeverity != "" {
		p.Prose("  severities  ", bySeverity)
	}
	for _, section := range sections(s) {
		p.Heading(screen.Bold, section.Title)
		for _, g := range section.Groups {
			group(p, g, s.Total)
		}
	}
	for _, r := range remarks(s) {
		p.Heading(screen.Plain, r.Text)
		for _, item := range r.Items {
			p.Prose("  ", item)
		}
	}
}

func group(p *screen.Page, g *tally.Group, total int) {
	title := g.ID + ": " + groupCount(g, total)
	if g.Severity > compare.SeverityNone {
		title += ", severity " + g.Severity.String()
	}
	p.Heading(severityStyles[g.Severity], title)
	if g.Title != "" {
		p.Prose("  ", g.Title)
	}
	const longestSource = 26
	width := 0
	for _, e := range g.Examples {
		width = max(width, screen.Width(screen.Escape(e.Source)))
	}
	for _, e := range g.Examples {
		label := "  " + screen.Pad(screen.Escape(e.Source), width+2)
		if width > longestSource {
			p.Line("  " + screen.Around(e.Source, len(e.Source), len(e.Source), screen.Columns-2).String())
			label = "    "
		}
		if e.In == compare.InBase {
			label += "base "
		}
		excerpt := screen.Around(e.Text(), e.Start, e.End, screen.Columns-screen.Width(label))
		if e.Text() == "" {
			excerpt.Before = "(empty)"
		}
		p.Line(p.Paint(screen.Dim, label) + excerpt.Before + p.Paint(screen.Red, excerpt.Span) + excerpt.After)
		for _, note := range e.Notes {
			p.Prose("    ", note.Message)
		}
	}
}
