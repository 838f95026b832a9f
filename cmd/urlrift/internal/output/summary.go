package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

// headline says what matters most, and is that of a clean run only if the run was.
func headline(s *tally.Summary) string {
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
	if rejected > 1 && rejected == s.Total {
		say("Both frames reject all %s.", rejected, "input")
	} else {
		say("Both frames reject %s.", rejected, "input")
	}
	say("%s could not be compared.", refused, "input")
	say("%s could not be read.", s.Unreadable, "item")
	say("%s could not be read to the end.", len(s.Incomplete), "file")
	switch {
	case len(sentences) == 0 && s.Total == 0:
		return "There are no inputs."
	case len(sentences) == 0:
		say("The frames diverge on none of %s.", s.Total, "input")
	case s.Diverging() == 0:
		say("The frames agree on %s.", s.Outcomes[compare.Agree], "input")
	}
	return strings.Join(sentences, " ")
}

func divergence(s *tally.Summary) string {
	spelling := s.Severities[compare.SeveritySpelling]
	graver := s.Diverging() - spelling
	ofAll := func(n int) string {
		return fmt.Sprintf("The frames diverge on %s of %s (%s)", screen.Number(n), screen.Count(s.Total, "input"), screen.Share(n, s.Total))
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
func notShown(g *tally.Group, examples []*tally.Example) int {
	n := g.Listed
	for _, e := range examples {
		n -= e.Count
	}
	return n
}

// repeats is what follows an example that occurs more than once.
func repeats(e *tally.Example) string {
	if e.Count == 1 {
		return ""
	}
	return " (" + screen.Count(e.Count, "time") + ")"
}

// mayGoElsewhere reports whether a group shows a portable spelling that only one
// frame's reading of the input leads to.
func mayGoElsewhere(g *tally.Group) bool {
	return slices.ContainsFunc(g.Examples, func(e *tally.Example) bool { return e.Portable.Present && e.MayGoElsewhere })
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
