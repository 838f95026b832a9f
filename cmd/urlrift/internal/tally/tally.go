package tally

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// NamedProblems is how many unreadable entries are named. The rest are counted.
const NamedProblems = 5

const (
	noBase      compare.CauseID = "no-base"
	invalidUTF8 compare.CauseID = "invalid-utf8"
)

type groups map[string]*Group

type tally struct {
	*Options
	Summary
	causes, rejected, refused groups
	doubtful                  int // inputs with no scheme, or that nothing parses
	notUTF8                   bool
}

func newTally(o *Options) *tally {
	t := &tally{Options: o, causes: groups{}, rejected: groups{}, refused: groups{}, Summary: Summary{
		Outcomes: map[compare.Outcome]int{}, Severities: map[compare.Severity]int{}, Skipped: map[string]int{},
		Problems: []Problem{}, Incomplete: []string{}, Stale: []accept.Entry{}, Hints: []string{}, Filtered: o.Filter.IsSet(),
	}}
	for outcome := range compare.Refused + 1 {
		t.Outcomes[outcome] = 0
	}
	for severity := range compare.SeverityDestination + 1 {
		t.Severities[severity] = 0
	}
	return t
}

func (t *tally) count(n int, outcome compare.Outcome, severity compare.Severity) {
	t.Total += n
	t.Outcomes[outcome] += n
	t.Severities[severity] += n
}

func (t *tally) addAgreed(n int) {
	if t.count(n, compare.Agree, compare.SeverityNone); t.Gate.Trips(compare.Agree, nil) {
		t.Tripped += n
	}
}

func (t *tally) add(it *item) {
	switch {
	case it.Skipped != "":
		t.Skipped[it.Skipped]++
	case it.Problem != "":
		t.addProblem(Problem{it.Place.String(), it.Problem})
	default:
		t.addResult(it)
	}
}

func (t *tally) addProblem(p Problem) {
	if t.Unreadable++; t.Gate.IsSet() {
		t.Tripped++
	}
	if len(t.Problems) < NamedProblems {
		t.Problems = append(t.Problems, p)
		t.OnProblem(p)
	}
}

func (t *tally) addResult(it *item) {
	r := &it.result
	t.count(1, r.Outcome, r.Severity)
	// UTF-16 without a mark has a NUL in every other byte.
	t.notUTF8 = t.notUTF8 || r.Outcome != compare.Refused && (!utf8.ValidString(r.Input) || 3*strings.Count(r.Input, "\x00") > len(r.Input)+3)
	var open []compare.Finding
	accepted := false
	switch r.Outcome {
	case compare.Refused:
		t.addTo(t.refused.get(r.Reason()), it, compare.Finding{}, false)
	case compare.Neither:
		t.doubtful++
		accepted = t.accepts(r.Input, accept.Neither)
		t.addTo(t.rejected.of(r.Failure()), it, compare.Finding{}, accepted)
	default:
		open = t.addFindings(it)
		accepted = len(open) == 0
	}
	if accepted {
		t.Summary.Accepted++
	} else if t.Gate.Trips(r.Outcome, open) {
		t.Tripped++
	}
}

// addFindings counts each cause once, and returns those that are not accepted.
func (t *tally) addFindings(it *item) (open []compare.Finding) {
	for i, f := range it.findings {
		if slices.ContainsFunc(it.findings[:i], func(earlier compare.Finding) bool { return earlier.ID == f.ID }) {
			continue
		}
		if f.ID == noBase {
			t.doubtful++
		}
		accepted := t.accepts(it.Input, f.ID)
		if !accepted {
			open = append(open, f)
		}
		t.addTo(t.causes.get(string(f.ID)), it, f, accepted)
	}
	return open
}

// accepts also knows an input by its masked form, which is what an accept file
// written under --redact holds.
func (t *tally) accepts(input string, cause compare.CauseID) bool {
	list := t.Options.Accepted
	if list == nil {
		return false
	}
	plain, masked := accept.Entry{Input: input, Cause: cause}, accept.Entry{Input: redact.Text(input), Cause: cause}
	if t.AcceptAll && t.Redact {
		plain = masked
	}
	for _, e := range []accept.Entry{plain, masked} {
		if occurred, listed := list[e]; listed || t.AcceptAll {
			if !occurred {
				e.Input = strings.Clone(e.Input) // or it would keep its whole block alive
				list[e] = true
			}
			return true
		}
	}
	return false
}

func (t *tally) addTo(g *Group, it *item, f compare.Finding, accepted bool) {
	g.Count++
	g.Severity = max(g.Severity, f.Severity)
	if accepted {
		g.Accepted++
	} else if t.Filter.listsCause(f.ID, f.Severity) {
		g.offer(it, f, t.Options)
	}
}

func (all groups) get(id string) *Group {
	g := all[id]
	if g == nil {
		cause, _ := compare.CauseID(id).Cause()
		g = &Group{ID: id, Title: cause.Title, Examples: []Example{}}
		all[id] = g
	}
	return g
}

func (all groups) of(failure whatwg.ValidationError) *Group {
	g := all.get(failure.String())
	g.Title = failure.Meaning()
	return g
}

func (all groups) listed(filter Filter) []*Group {
	list := slices.DeleteFunc(slices.AppendSeq([]*Group{}, maps.Values(all)), func(g *Group) bool {
		return !filter.listsCause(compare.CauseID(g.ID), g.Severity)
	})
	slices.SortFunc(list, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), cmp.Compare(a.ID, b.ID))
	})
	return list
}

func (t *tally) summary() *Summary {
	t.Causes, t.Rejected, t.Refused = t.causes.listed(t.Filter), t.rejected.listed(t.Filter), t.refused.listed(t.Filter)
	if t.Options.Accepted != nil && !t.AcceptAll {
		for _, e := range t.Options.Accepted.Entries(false) {
			if t.Redact {
				e.Input = redact.Text(e.Input)
			}
			t.Stale = append(t.Stale, e)
		}
	}
	leads := t.causes[string(noBase)] != nil
	for _, g := range t.causes {
		leads = leads && g.Count <= t.causes[string(noBase)].Count
	}
	switch {
	case 2*(t.doubtful+t.Unreadable) > t.Total+t.Unreadable:
		t.Hints = append(t.Hints, "Most inputs have no scheme or don't parse. If they are relative links, give their page with --base. If the file is in another format, name it with --from.")
	case leads:
		t.Hints = append(t.Hints, "The commonest cause is no-base. Give the page that these links are on with --base.")
	}
	if t.notUTF8 {
		t.Hints = append(t.Hints, "Some inputs are not UTF-8 ("+string(invalidUTF8)+"). Name the file's encoding with --encoding.")
	}
	return &t.Summary
}
