package output

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// maxRemarkItems caps the files or accepted entries that a remark names; JSON has them all.
const maxRemarkItems = 20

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
	if len(s.Hosts) > 0 {
		add("Hosts with the most divergent inputs:", hostLines(s.Hosts)...)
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
	for _, what := range slices.Sorted(maps.Keys(s.Skipped)) {
		add(fmt.Sprintf("Counted apart: %s.", screen.Count(s.Skipped[what], what)))
	}
	if len(s.SetAside) > 0 {
		add(setAside(s.SetAside))
	}
	if gaps := s.Gaps(); len(gaps) > 0 {
		warn("Not compared: "+strings.Join(gaps, "; ")+".", 0)
	}
	if s.Cut > 0 {
		add(fmt.Sprintf("Cut short by the server, and judged on what is there: %s.", screen.Count(s.Cut, "request")))
	}
	if s.Allowed > 0 {
		add(fmt.Sprintf("Allowed: findings of %s, which trip no gate.", screen.Count(s.Allowed, "input")))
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
	return append(distinctRemarks(s.Distinct), remarks(s.Account)...)
}

func distinctRemarks(d *judge.Distinct) (list []remark) {
	if d == nil {
		return nil
	}
	const counts = "Distinct URLs: %s as written, %s as RFC 3986 normalizes them, %s as WHATWG serializes them."
	list = []remark{
		{Text: fmt.Sprintf(counts, screen.Number(d.Written), screen.Number(d.RFC), screen.Number(d.WHATWG))},
	}
	for _, pair := range d.Examples {
		text := "One URL to RFC 3986, and two to WHATWG:"
		if pair.SameIn == regress.WHATWG {
			text = "One URL to WHATWG, and two to RFC 3986:"
		}
		list = append(list, remark{Text: text, Items: []string{masked(pair.Inputs[0]), masked(pair.Inputs[1])}})
	}
	return list
}

func setAside(byNote map[compare.NoteID]int) string {
	total := 0
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(byNote)) {
		total += byNote[id]
		parts = append(parts, screen.Number(byNote[id])+" "+string(id))
	}
	return fmt.Sprintf("Set aside: %s that no parser will meet (%s).",
		screen.Count(total, "link"), strings.Join(parts, ", "))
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
	if len(rest.Files.Skipped) == 0 && rest.Files.Excluded == 0 {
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
