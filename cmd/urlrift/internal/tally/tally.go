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
	likelyMisread             int // inputs with no scheme, or that nothing parses
	notUTF8                   bool
}

func newTally(o *Options) *tally {
	t := &tally{Options: o, causes: groups{}, rejected: groups{}, refused: groups{}}
	// Empty and not nil, so that JSON has {} and [] and not null.
	t.Summary = Summary{
		Outcomes:   map[compare.Outcome]int{},
		Severities: map[compare.Severity]int{},
		Skipped:    map[string]int{},
		Problems:   []Problem{},
		Incomplete: []string{},
		Stale:      []accept.Entry{},
		Hints:      []string{},
		Filtered:   o.Filter.IsSet(),
	}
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
	t.count(n, compare.Agree, compare.SeverityNone)
	if t.Gate.Trips(compare.Agree, nil) {
		t.Tripped += n
	}
}

func (t *tally) add(it *item) {
	switch {
	case it.Skipped != "":
		t.Skipped[it.Skipped]++
	case it.Problem != "":
		t.addProblem(Problem{Source: it.Place.String(), Message: it.Problem})
	default:
		t.addResult(it)
	}
}

func (t *tally) addProblem(p Problem) {
	t.Unreadable++
	if t.Gate.IsSet() {
		t.Tripped++
	}
	if len(t.Problems) < NamedProblems {
		t.Problems = append(t.Problems, p)
		t.OnProblem(p)
	}
}

func suggestsOtherEncoding(input string) bool {
	// UTF-16 without a byte order mark has a NUL in every other byte.
	looksLikeUTF16 := 3*strings.Count(input, "\x00") > len(input)+3
	return looksLikeUTF16 || !utf8.ValidString(input)
}

func (t *tally) addResult(it *item) {
	r := &it.result
	t.count(1, r.Outcome, r.Severity)
	if r.Outcome != compare.Refused {
		t.notUTF8 = t.notUTF8 || suggestsOtherEncoding(r.Input)
	}
	var unaccepted []compare.Finding
	accepted := false
	switch r.Outcome {
	case compare.Refused:
		t.addTo(t.refused.get(r.Reason()), it, compare.Finding{}, false)
	case compare.Neither:
		t.likelyMisread++
		accepted = t.accepts(r.Input, accept.Neither)
		t.addTo(t.rejected.forFailure(r.Failure()), it, compare.Finding{}, accepted)
	default:
		unaccepted = t.addFindings(it)
		accepted = len(unaccepted) == 0
	}
	if accepted {
		t.Summary.Accepted++
	} else if t.Gate.Trips(r.Outcome, unaccepted) {
		t.Tripped++
	}
}

// addFindings counts each cause once, and returns those that are not accepted.
func (t *tally) addFindings(it *item) (unaccepted []compare.Finding) {
	for i, f := range it.findings {
		if slices.ContainsFunc(it.findings[:i], func(earlier compare.Finding) bool { return earlier.ID == f.ID }) {
			continue
		}
		if f.ID == noBase {
			t.likelyMisread++
		}
		accepted := t.accepts(it.Input, f.ID)
		if !accepted {
			unaccepted = append(unaccepted, f)
		}
		t.addTo(t.causes.get(string(f.ID)), it, f, accepted)
	}
	return unaccepted
}

// accepts also knows an input by its masked form, which is what an accept file
// written under --redact holds.
func (t *tally) accepts(input string, cause compare.CauseID) bool {
	list := t.Options.Accepted
	if list == nil {
		return false
	}
	plain := accept.Entry{Input: input, Cause: cause}
	masked := accept.Entry{Input: redact.Text(input), Cause: cause}
	if t.AcceptAll && t.Redact {
		plain = masked
	}
	for _, e := range []accept.Entry{plain, masked} {
		occurred, listed := list[e]
		if listed || t.AcceptAll {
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
		g.addExample(it, f, t.Options)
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

func (all groups) forFailure(failure whatwg.ValidationError) *Group {
	g := all.get(failure.String())
	g.Title = failure.Meaning()
	return g
}

// isCommonest reports whether the cause occurs, and no other occurs more often.
func (all groups) isCommonest(id compare.CauseID) bool {
	candidate := all[string(id)]
	if candidate == nil {
		return false
	}
	for _, g := range all {
		if g.Count > candidate.Count {
			return false
		}
	}
	return true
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
	t.Causes = t.causes.listed(t.Filter)
	t.Rejected = t.rejected.listed(t.Filter)
	t.Refused = t.refused.listed(t.Filter)
	if t.Options.Accepted != nil && !t.AcceptAll {
		for _, e := range t.Options.Accepted.Entries(false) {
			if t.Redact {
				e.Input = redact.Text(e.Input)
			}
			t.Stale = append(t.Stale, e)
		}
	}
	mostAreMisread := 2*(t.likelyMisread+t.Unreadable) > t.Total+t.Unreadable
	switch {
	case mostAreMisread:
		t.Hints = append(t.Hints, "Most inputs have no scheme or don't parse. If they are relative links, give their page with --base. If the file is in another format, name it with --from.")
	case t.causes.isCommonest(noBase):
		t.Hints = append(t.Hints, "The commonest cause is no-base. Give the page that these links are on with --base.")
	}
	if t.notUTF8 {
		t.Hints = append(t.Hints, "Some inputs are not UTF-8 ("+string(invalidUTF8)+"). Name the file's encoding with --encoding.")
	}
	return &t.Summary
}
