package output

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// maxRemarkItems caps the files or accepted entries that a remark names; JSON has them all.
const maxRemarkItems = 20

// fileCounts says how many files were read, and how many were not. It names the sources of pages by ending.
func fileCounts(files read.FileCounts) string {
	text := "Read " + screen.Count(files.Read, "file") + "."
	var sources []string
	others := 0
	for _, ending := range slices.Sorted(maps.Keys(files.Skipped)) {
		if read.IsPageSource(ending) {
			sources = append(sources, screen.Number(files.Skipped[ending])+" "+ending)
		} else {
			others += files.Skipped[ending]
		}
	}
	if len(sources) > 0 {
		text += " Not read, though they may hold links: " + strings.Join(sources, ", ") +
			". Check the built site for those."
	}
	say := func(label string, n int) {
		if n > 0 {
			text += " " + label + ": " + screen.Number(n) + "."
		}
	}
	say("Files of other kinds, skipped", others)
	say("Files and folders excluded", files.Excluded)
	say("Ignored by Git", files.Ignored)
	return text
}

// A remark is our own sentence, and the users' text that it introduces.
type remark struct {
	Text  string
	Items []string // escaped
	More  int      // that are counted, and not among the items
	// IsWarning says that the run has covered less than it was to.
	IsWarning bool
}

// AndMore follows the items, and is empty if they are all there.
func (r remark) AndMore() string {
	if r.More <= 0 {
		return ""
	}
	return "and " + screen.Number(r.More) + " more"
}

// remarks is what a summary says besides its groups, in every format.
func remarks(s *run.Account) (list []remark) {
	add := func(text string, items ...string) {
		for i, item := range items {
			items[i] = screen.Clip(screen.Escape(item), 400)
		}
		list = append(list, remark{Text: text, Items: items})
	}
	warn := func(text string, total int, items ...string) {
		add(text, items...)
		last := &list[len(list)-1]
		last.More, last.IsWarning = total-len(items), true
	}
	if isWorthRanking(s.Hosts) {
		add("Hosts with the most findings:", hostLines(s.Hosts)...)
	}
	if s.Settings != "" {
		add("Settings: " + screen.Escape(s.Settings) + ".")
	}
	if s.Files.Skipped != nil { // there were files
		add(fileCounts(s.Files))
	}
	if s.Shortfall != "" {
		warn("Too little was compared:", 1, s.Shortfall)
	}
	if len(s.Incomplete) > 0 {
		warn("This report is incomplete:",
			len(s.Incomplete), slices.Clone(s.Incomplete[:min(len(s.Incomplete), maxRemarkItems)])...)
	}
	if s.Unreadable > 0 {
		var items []string
		for _, problem := range s.Problems {
			items = append(items, problem.String())
		}
		warn(fmt.Sprintf("Unreadable, and not among the inputs: %s.", screen.Number(s.Unreadable)),
			s.Unreadable, items...)
	}
	if len(s.Notes) > 0 {
		var items []string
		for _, note := range s.Notes {
			items = append(items, note.String())
		}
		add("How the files were read:", items...)
	}
	if len(s.SetAside)+len(s.Skipped) > 0 {
		add(setAside(s))
	}
	if gaps := s.Gaps(); len(gaps) > 0 {
		warn("Not compared: "+strings.Join(gaps, "; ")+".", 0)
	}
	if s.Cut > 0 {
		add(fmt.Sprintf("Cut short by the server, and judged on what is there: %s.", screen.Count(s.Cut, "request")))
	}
	if s.Allowed > 0 {
		add(fmt.Sprintf("Allowed: findings of %s. Those findings trip no gate.", screen.Count(s.Allowed, "input")))
	}
	if s.Accepted > 0 {
		add(fmt.Sprintf("Accepted: %s, counted but not listed.", screen.Count(s.Accepted, "input")))
	}
	if n, items := stale(s); n > 0 {
		add(fmt.Sprintf(staleRemark, screen.Number(n)), items...)
		list[len(list)-1].More = len(s.Stale) + len(s.StaleDepartures) - len(items)
	}
	if s.Redacted {
		add("This report is redacted: a * stands for each byte that could be secret.")
	}
	if s.Filtered {
		add("A filter chooses what is listed. The totals are of all inputs.")
	}
	for _, hint := range s.Hints {
		add(hint)
	}
	return list
}

// isWorthRanking wants several hosts, and more findings on the first than a reader takes in at a glance.
func isWorthRanking(hosts []run.HostCount) bool { return len(hosts) > 1 && hosts[0].Count >= 10 }

func hostLines(hosts []run.HostCount) (lines []string) {
	const mostHosts = 5
	for _, h := range hosts[:min(len(hosts), mostHosts)] {
		count := screen.Number(h.Count)
		if h.AtLeast {
			count = "at least " + count
		}
		lines = append(lines, h.Host+" ("+count+")")
	}
	return lines
}

// reportRemarks has those of any run, after what only report says.
func reportRemarks(s *judge.Report) []remark {
	list := append(distinctRemarks(s.Distinct), remarks(s.Account)...)
	if slices.ContainsFunc(s.Causes, func(g *judge.Group) bool { return g.Listed > 0 }) {
		list = append(list, remark{
			Text: "To see what real parsers do with your own links, run urlrift matrix --parser all on them.",
		})
	}
	return list
}

func distinctRemarks(d *judge.Distinct) (list []remark) {
	if d == nil {
		return nil
	}
	list = []remark{{Text: fmt.Sprintf("Distinct URLs: %s as written. RFC 3986 rejects %s of those, "+
		"and normalizes the rest to %s. WHATWG rejects %s, and serializes the rest as %s.",
		screen.Number(d.Written), screen.Number(d.RFCRejects), screen.Number(d.RFC), screen.Number(d.WHATWGRejects),
		screen.Number(d.WHATWG))}}
	for _, pair := range d.Examples {
		text := "One URL to RFC 3986, and two to WHATWG:"
		if pair.SameIn == regress.WHATWG {
			text = "One URL to WHATWG, and two to RFC 3986:"
		}
		var items []string
		for i, input := range pair.Inputs {
			item := masked(input)
			if pair.Bases[0] != pair.Bases[1] && pair.Bases[i].Present {
				item += " against " + masked(pair.Bases[i].Text)
			}
			items = append(items, item+" at "+screen.Escape(cmp.Or(pair.Sources[i], "an earlier place")))
		}
		list = append(list, remark{Text: text, Items: items})
	}
	return list
}

// setAside counts all that was not judged because no parser will meet it.
func setAside(s *run.Account) string {
	var parts []string
	for _, note := range slices.Sorted(maps.Keys(s.SetAside)) {
		parts = append(parts, screen.Count(s.SetAside[note], string(note)+" link"))
	}
	for _, what := range slices.Sorted(maps.Keys(s.Skipped)) {
		parts = append(parts, screen.Count(s.Skipped[what], what))
	}
	return "Set aside: " + strings.Join(parts, ", ") + "."
}

// masked shows an input in a remark. Remarks are for people, also beside an output that is exact.
func masked(input string) string { return shown(regress.Some(redact.Credentials.Text(input))) }

const staleRemark = "Stale accepted entries, which this run did not find: %s. " +
	"In a run over everything, --prune removes them."

// stale counts the accepted entries that no longer occur, and names the first few.
func stale(s *run.Account) (count int, items []string) {
	const mostLabels = 4
	for _, e := range s.Stale[:min(len(s.Stale), maxRemarkItems)] {
		items = append(items, string(e.Cause)+" "+redact.Credentials.Text(e.Input))
	}
	for i, g := range s.StaleDepartures {
		count += g.Count
		item := fmt.Sprintf("%s (%s), as %s", g.Label, screen.Number(g.Count), masked(g.Example.Text))
		if g.Example.Base.Present {
			item += " against " + masked(g.Example.Base.Text)
		}
		if i < mostLabels {
			items = append(items, screen.Clip(item, screen.Columns-2))
		}
	}
	return count + len(s.Stale), items
}

// warnOfRemarks is for an output that has no place for them, such as CSV.
func warnOfRemarks(r *run.Run) {
	rest := r.Account
	// Each of these is named when it is met, or when the run ends.
	rest.Problems, rest.Incomplete, rest.Notes, rest.Shortfall = nil, nil, nil, ""
	rest.Filtered, rest.Hosts = false, nil
	if len(rest.Files.Skipped) == 0 && rest.Files.Excluded+rest.Files.Ignored == 0 {
		rest.Files.Skipped = nil // that every file was read is no news
	}
	for _, line := range linesOf(remarks(&rest)) {
		r.Warn(line)
	}
}

func linesOf(list []remark) (lines []string) {
	for _, r := range list {
		lines = append(lines, r.Text)
		lines = append(lines, r.Items...)
		if len(r.Items) > 0 && r.More > 0 {
			lines = append(lines, r.AndMore())
		}
	}
	return lines
}
