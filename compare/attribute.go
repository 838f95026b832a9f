package compare

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// A Finding is a cause at the place where it acts.
type Finding struct {
	ID        CauseID   `json:"id"`
	Component Component `json:"component"`
	In        Place     `json:"in"`
	// Start and End are byte offsets. They are equal where the cause is
	// something missing, as with an empty path.
	Start int `json:"start"`
	End   int `json:"end"`
	// Severity is this cause's share in the result's severity.
	Severity Severity `json:"severity"`
}

// maxFindings caps how often one cause is listed for one component of an input
// or base. Every cause that acts is listed at least once.
const maxFindings = 8

// Causes lists why the frames diverge, gravest first, with one cause at most eight
// times for one component. It is empty when the frames agree, when both reject,
// and when the input was refused.
func (r Result) Causes() []Finding {
	if !r.Outcome.Diverges() {
		return nil
	}
	return r.attribute()
}

// subjects lends scratch space. Nothing is kept from one input for the next.
var subjects = sync.Pool{New: func() any { return new(subject) }}

// attribute starts from what diverges, and keeps the suspects that act on it.
func (r Result) attribute() []Finding {
	input := subjects.Get().(*subject)
	defer subjects.Put(input)
	*input = subject{in: InInput, raw: r.Input, base: r.Base, url: r.WHATWG, odd: input.odd[:0], suspects: input.suspects[:0]}
	input.Layout = whatwg.Cut(r.Input, r.whatwgBase())
	var acting []suspect
	explained := true
	if r.Outcome == RFCOnly {
		acting = r.rejectionSuspects(input)
	} else {
		acting, explained = r.readingSuspects(input)
	}
	findings := r.rank(acting)
	if !explained || len(findings) == 0 || findings[0].Severity != r.Severity {
		findings = slices.Insert(findings, 0, Finding{Unexplained, Path, InInput, 0, len(r.Input), r.Severity})
	}
	return findings
}

// rejectionSuspects explains why WHATWG fails.
func (r *Result) rejectionSuspects(input *subject) []suspect {
	if r.Base == nil || r.Base.err == nil {
		input.failure = r.Failure()
		return input.examine()
	}
	acting := slices.Clone(r.Base.suspects())
	if input.AfterScheme == 0 || !strings.HasPrefix(input.Text[input.AfterScheme:], "//") {
		return acting
	}
	// An input with its own scheme and authority would fail with any base.
	if _, err := whatwg.Parse(r.Input, nil); failureOf(err) != nil {
		input.failure = failureOf(err).Cause
		acting = append(acting, input.examine()...)
	}
	return acting
}

// readingSuspects explains an input that WHATWG accepts. It is all explained
// when each differing component and each RFC violation has a suspect.
func (r *Result) readingSuspects(input *subject) (acting []suspect, explained bool) {
	differing := r.differing
	violates := r.Outcome == WHATWGOnly && (r.Base == nil || r.Base.rfc.Valid() || !rfc.Split(r.Input).Valid())
	acting = slices.DeleteFunc(input.examine(), func(s suspect) bool {
		return s.moves&differing == 0 && (s.effect&rejects == 0 || !violates)
	})
	explained = true
	account := func(offset int) {
		explained = explained && slices.ContainsFunc(acting, func(s suspect) bool { return s.reachStart <= offset && offset < s.reachEnd })
	}
	switch {
	case !violates:
	case input.AfterScheme > 0 && differing&(Scheme.set()|authoritySet) == 0:
		// The frames cut alike, so the violations are the odd characters.
		for _, c := range input.odd[:min(len(input.odd), rfc.MaxViolations)] {
			account(c.start)
		}
	default:
		for _, v := range violationsOf(rfc.URIReference, input.Text) {
			account(v.Offset)
		}
	}
	if r.Base != nil {
		acting = r.appendInherited(acting, input, differing)
	}
	for i := range acting {
		differing &^= acting[i].moves
	}
	return acting, explained && differing == 0
}

func (b *Base) examine() []suspect {
	s := &subject{Layout: whatwg.Cut(b.text, nil), in: InBase, raw: b.text}
	if b.err != nil {
		s.failure = failureOf(b.err).Cause
	} else {
		s.url = b.whatwg.URL()
	}
	return s.examine()
}

// appendInherited adds the base's suspects that act on what both frames take
// from the base.
func (r *Result) appendInherited(acting []suspect, input *subject, differing componentSet) []suspect {
	inherited := input.inherited() & differing
	for _, s := range r.Base.suspects() {
		if s.moves &= inherited; s.moves == Path.set() && input.PathEnd > 0 && !r.survivesMerge(&s) {
			continue
		}
		if s.moves&Path.set() == 0 {
			s.effect &^= reroutes
		}
		if s.moves != 0 || s.ID == invalidBase {
			acting = append(acting, s)
		}
	}
	return acting
}

// inherited is what an input takes from its base.
func (s *subject) inherited() componentSet {
	switch {
	case s.AfterScheme > 0:
		return 0
	case !s.Relative:
		return Scheme.set()
	case s.isSlash(0) && !s.walkDrives().inherited || s.startsWithDriveLetter():
		return Scheme.set() | authoritySet
	case s.QueryEnd > 0:
		return Scheme.set() | authoritySet | Path.set()
	}
	return everySet &^ Fragment.set()
}

// survivesMerge reports whether a suspect in the base's path still acts once a
// relative path has replaced the last segment, and dot segments are gone.
func (r *Result) survivesMerge(s *suspect) bool {
	ref, text := rfc.Split(r.Input), r.Base.text
	pathAgainst := func(base string) string { return rfc.Split(base).Resolve(ref).Path() }
	switch {
	case pathAgainst(r.Base.whatwg.URL().String()) == r.RFC.Path():
		return false // WHATWG's spelling of the base would make no difference
	case s.ID == dotSegments:
		// A last ".." is dropped by the merge, but was obeyed by WHATWG.
		rest := text[s.End:]
		s.effect |= reroutes
		return s.End-s.Start > len(".") && (rest == "" || rest[0] == '?' || rest[0] == '#' || rest[0] <= ' ')
	case s.effect&reroutes != 0:
		return true
	}
	// It is still there if putting something else in its place shows.
	return s.Start < s.End && pathAgainst(text[:s.Start]+"x"+text[s.End:]) != r.RFC.Path()
}

// rank gives each suspect the gravest severity that it can bring about and that
// holds of the result, and puts the gravest first.
func (r *Result) rank(acting []suspect) []Finding {
	holds := effect(1) << r.Severity
	if r.Severity > SeverityContent {
		holds |= alters
	}
	if r.Outcome != Differ {
		holds |= rejects
	}
	if r.Severity == SeverityDestination && slices.ContainsFunc(acting, func(s suspect) bool { return s.effect&(reroutes|redirects) == reroutes }) {
		if ours, theirs := rfcComponents(&r.RFC), whatwgComponents(&r.WHATWG); !sameSegments(&ours, &theirs) {
			holds |= reroutes
		}
	}
	findings := make([]Finding, 0, len(acting))
	for i := range acting {
		f := acting[i].Finding
		if n := len(findings) - maxFindings; n >= 0 && findings[n].ID == f.ID && findings[n].Component == f.Component && findings[n].In == f.In {
			findings[n].Severity = max(findings[n].Severity, (acting[i].effect & holds).gravest())
			continue
		}
		f.Severity = (acting[i].effect & holds).gravest()
		findings = append(findings, f)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		if a.In != b.In || a.Severity != b.Severity {
			return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.In, a.In))
		}
		return a.Start - b.Start
	})
	return findings
}

func (e effect) gravest() Severity {
	s := SeverityDestination
	for s > SeveritySpelling && e&(1<<s) == 0 {
		s--
	}
	return s
}
