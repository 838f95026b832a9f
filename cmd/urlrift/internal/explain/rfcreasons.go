package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// This file says why RFC 3986 reads an input as it does, where a reader may expect otherwise.

var looksLikeIPv4 = regexp.MustCompile(`(?i)(?:^|\.)(?:\d+|0x[\da-f]*)\.?$`).MatchString

// whyAName is for a host that ends in a number, as written or once WHATWG has decoded it.
func whyAName(input string, causes []compare.Finding) []Step {
	written := rfc.Split(input)
	host, _ := written.Host()
	isAddressToWHATWG := slices.ContainsFunc(causes, func(f compare.Finding) bool {
		return f.ID == "ipv4-notation" && f.In == compare.InInput && input[f.Start:f.End] == host
	})
	if written.HostKind() != rfc.RegName || !looksLikeIPv4(host) && !isAddressToWHATWG {
		return nil
	}
	const action = "IPv4address does not match, so the host is a name; " +
		"that rule takes only four decimal numbers up to 255, without leading zeros (3.2.2)"
	return []Step{stepAbout(compare.Host, action, absent)}
}

// whyNotTheBase is for a reference that takes no more than the scheme from its base.
func whyNotTheBase(written rfc.Reference) []Step {
	_, hasScheme := written.Scheme()
	_, hasAuthority := written.Host()
	switch {
	case hasScheme:
		const action = "the reference has a scheme, so the base is not used, even if it has the same one (5.2.2)"
		return []Step{stepAbout(compare.Scheme, action, absent)}
	case hasAuthority:
		const action = "the reference has an authority, so the base's authority, path and query are not used (5.2.2)"
		return []Step{stepAbout(compare.Host, action, absent)}
	}
	return nil
}

// explainedElsewhere has the causes for which the functions above give the reason.
var explainedElsewhere = []compare.CauseID{"ipv4-notation", "host-ends-in-number", "same-scheme-reference"}

// causeSteps gives the catalogue's words on each cause in the input, but for one that makes
// a violation, which has a step already.
func causeSteps(causes []compare.Finding, violations []compare.RFCError, broken []Step) (steps []Step) {
	told := slices.Clone(explainedElsewhere)
	for _, f := range causes {
		isOfViolation := slices.ContainsFunc(violations, func(e compare.RFCError) bool {
			return e.In == f.In && f.Start <= e.Offset && e.Offset < f.End
		})
		if len(violations) >= rfc.MaxViolations { // the record has only the first
			isOfViolation = slices.ContainsFunc(broken, func(s Step) bool {
				return slices.Contains(s.Components, f.Component)
			})
		}
		if f.In != compare.InInput || isOfViolation || slices.Contains(told, f.ID) {
			continue
		}
		told = append(told, f.ID)
		cause, _ := f.ID.Cause()
		action := fmt.Sprintf("%s: RFC 3986 %s (%s)",
			lowerFirst(cause.Title), lowerFirst(strings.TrimSuffix(cause.RFC.Does, ".")), cause.RFC.Section)
		steps = append(steps, stepAbout(f.Component, action, absent))
	}
	return steps
}

func lowerFirst(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }
