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
	if r.isOnlyNonASCII {
		if findings := r.nonASCIIFindings(); findings != nil {
			return findings
		}
		r.setDifferences()
	}
	return r.attribute()
}

// detections lends scratch space. Nothing is kept from one input for the next.
var detections = sync.Pool{New: func() any { return new(detection) }}

// attribute runs the detectors, and keeps the candidates that account for what diverges.
func (r Result) attribute() []Finding {
	r.Base = r.Base.orEmpty()
	input := detections.Get().(*detection)
	defer detections.Put(input)
	*input = detection{
		Layout: whatwg.Cut(r.Input, r.Base.WHATWG()),
		in:     InInput, written: r.Input, base: r.Base, url: r.WHATWG,
		disallowed: input.disallowed[:0], candidates: input.candidates[:0],
	}
	var kept []candidate
	explained := true
	if r.Outcome == RFCOnly {
		kept = r.rejectionCandidates(input)
	} else {
		kept, explained = r.readingCandidates(input)
	}
	findings := r.rank(kept)
	if !explained || len(findings) == 0 || findings[0].Severity != r.Severity {
		findings = slices.Insert(findings, 0, Finding{Unexplained, Path, InInput, 0, len(r.Input), r.Severity})
	}
	return findings
}

// rejectionCandidates explains why WHATWG fails.
func (r *Result) rejectionCandidates(input *detection) []candidate {
	if r.Base == nil || r.Base.err == nil {
		input.failure = r.Failure()
		return input.detect()
	}
	kept := slices.Clone(r.Base.candidates())
	if input.AfterScheme == 0 || !strings.HasPrefix(input.Text[input.AfterScheme:], "//") {
		return kept
	}
	// An input with its own scheme and authority would fail with any base.
	_, err := whatwg.Parse(r.Input, nil)
	if failure := failureOf(err); failure != nil {
		input.failure = failure.Cause
		kept = append(kept, input.detect()...)
	}
	return kept
}

// readingCandidates explains an input that WHATWG accepts. It is all explained
// when each differing component and each RFC violation has a candidate.
func (r *Result) readingCandidates(input *detection) (kept []candidate, explained bool) {
	violatesRFC := r.inputViolatesRFC()
	kept = slices.DeleteFunc(input.detect(), func(c candidate) bool {
		explainsDifference := c.affects&r.differing != 0
		explainsRejection := violatesRFC && c.severities.has(canCauseVerdict)
		return !explainsDifference && !explainsRejection
	})
	violationsExplained := !violatesRFC || r.accountForViolations(kept, input)
	if r.Base != nil {
		kept = r.appendInherited(kept, input)
	}
	unexplained := r.differing
	for i := range kept {
		unexplained &^= kept[i].affects
	}
	return kept, violationsExplained && unexplained == 0
}

// inputViolatesRFC is false where RFC 3986 rejects only the base.
func (r *Result) inputViolatesRFC() bool {
	if r.Outcome != WHATWGOnly {
		return false
	}
	return r.Base == nil || r.Base.rfc.Valid() || !rfc.Split(r.Input).Valid()
}

// accountForViolations reports whether each RFC violation has a candidate.
func (r *Result) accountForViolations(kept []candidate, input *detection) bool {
	return !slices.ContainsFunc(violationsOf(rfc.URIReference, input.Text), func(v rfc.Violation) bool {
		return !slices.ContainsFunc(kept, func(c candidate) bool { return c.accountsFor(v.Offset) })
	})
}

// rank gives each candidate the gravest severity that it can cause and that holds
// of the result, and puts the gravest first.
func (r *Result) rank(kept []candidate) []Finding {
	holding := r.severitiesThatHold(kept)
	findings := make([]Finding, 0, len(kept))
	for i := range kept {
		f := kept[i].Finding
		f.Severity = (kept[i].severities & holding).gravest()
		// Candidates of one cause and component stand together, so this is the first of a full set.
		if first := len(findings) - maxFindings; first >= 0 && findings[first].isLike(f) {
			findings[first].Severity = max(findings[first].Severity, f.Severity)
			continue
		}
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

func (f Finding) isLike(other Finding) bool {
	return f.ID == other.ID && f.Component == other.Component && f.In == other.In
}

// severitiesThatHold is the result's severity, and the lesser ones that are true of it too.
func (r *Result) severitiesThatHold(kept []candidate) severitySet {
	holding := severitySet(1) << r.Severity
	if r.Severity > SeverityContent {
		holding |= canCauseContent
	}
	if r.Outcome != Differ {
		holding |= canCauseVerdict
	}
	stopsAtPath := func(c candidate) bool {
		return c.severities.has(canCausePath) && !c.severities.has(canCauseDestination)
	}
	if r.Severity == SeverityDestination && slices.ContainsFunc(kept, stopsAtPath) {
		byRFC, byWHATWG := rfcComponents(&r.RFC), whatwgComponents(&r.WHATWG)
		if !sameSegments(&byRFC, &byWHATWG) {
			holding |= canCausePath
		}
	}
	return holding
}
