package drift

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Group is the drift that one change in a parser seems to have brought.
type Group struct {
	// Label is the trait that its inputs share, or else their kind of change.
	Label    string           `json:"label"`
	Severity compare.Severity `json:"severity"` // the gravest
	Count    int              `json:"count"`
	Cause    compare.CauseID  `json:"cause,omitempty"`
	// Example is the plainest input of that severity. A long text is cut.
	Example regress.Drift `json:"example"`

	exampleComplexity int
	exampleTraits     []traitID
	traits            map[traitID]int
}

func (g *Group) add(r record, mask func(regress.Drift) regress.Drift) {
	g.Count++
	for _, t := range r.Traits {
		g.traits[t]++
	}
	severity := r.Drift.Severity()
	if severity < g.Severity {
		return
	}
	if c := complexity(r.Drift.Input); severity > g.Severity || c < g.exampleComplexity {
		g.Severity, g.Example = severity, excerptOf(mask(r.Drift))
		g.exampleComplexity, g.exampleTraits = c, r.Traits
	}
}

var dottedName = regexp.MustCompile(`[a-z]\.[a-z]{2}`)

// complexity is an input's length, with a surcharge for what is hard to read.
func complexity(in regress.Input) int {
	const (
		forPunctuation = 4
		forUnprintable = 8
		forBase        = 10
		forOtherScheme = 25 // a reader knows what to expect of http
		forNoName      = 20 // and finds the host in "http://@@a.example", but not in "http://@@"
	)
	sum := 0
	for _, c := range in.Text + in.Base.Text {
		sum++
		switch {
		case c < ' ' || c > '~':
			sum += forUnprintable
		case !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789./", c):
			sum += forPunctuation
		}
	}
	if in.Base.Present {
		sum += forBase
	}
	if !strings.Contains(strings.ToLower(in.Text+in.Base.Text), "http") {
		sum += forOtherScheme
	}
	if !dottedName.MatchString(in.Text + in.Base.Text) {
		sum += forNoName
	}
	return sum
}

// commonCause is the cause that the example and nearly all the group have, and few
// steady inputs, if there is one.
func (g *Group) commonCause(c *census) (best compare.CauseID) {
	const nearlyAll = 0.8
	bestCount := 0
	for _, id := range g.exampleTraits {
		cause, count := c.traits[id].cause, g.traits[id]
		isCommon := float64(count) >= nearlyAll*float64(g.Count)
		isTelling := count >= minInputs && float64(count) >= minPrecision*float64(count+c.steadyTraits[id])
		if cause != "" && isCommon && isTelling && count > bestCount {
			best, bestCount = cause, count
		}
	}
	return best
}

func sortGravestFirst(groups []*Group) {
	slices.SortFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), strings.Compare(a.Label, b.Label))
	})
}
