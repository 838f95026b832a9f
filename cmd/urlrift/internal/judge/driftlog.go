package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A DriftLog is every drift of a run, in bounded memory. Add them all before asking for any.
type DriftLog struct {
	bySeverity [compare.SeverityDestination + 1]*store.SpoolOf[classedDrift]
	count      int
	grouper    regress.Grouper
	classes    []DriftGroup // each as if it were a group
	redactor   redact.Redactor
}

type classedDrift struct {
	Drift regress.Drift
	Class regress.Class
}

// A DriftGroup is the drift that one change in a parser seems to have brought.
type DriftGroup struct {
	// Label is the feature that its inputs share, or else their kind of change.
	Label    string           `json:"label"`
	Severity compare.Severity `json:"severity"` // the gravest
	Count    int              `json:"count"`
	Cause    compare.CauseID  `json:"cause,omitempty"`
	// Example is the plainest input of that severity. A long text is cut.
	Example regress.Drift `json:"example"`

	complexity int // of the example
	classes    []regress.Class
}

// NewDriftLog returns an empty log. atExit is for [store.NewSpool].
func NewDriftLog(r redact.Redactor, atExit func(func())) *DriftLog {
	l := &DriftLog{redactor: r}
	for severity := range l.bySeverity {
		l.bySeverity[severity] = store.NewSpoolOf[classedDrift](atExit)
	}
	return l
}

// AddSteady takes an input that has not drifted.
func (l *DriftLog) AddSteady(in regress.Input, isValid bool) { l.grouper.AddSteady(in, isValid) }

// Add takes a drift.
func (l *DriftLog) Add(d regress.Drift) (regress.Class, error) {
	l.count++
	class := l.grouper.AddDrift(d)
	if int(class) == len(l.classes) {
		l.classes = append(l.classes, DriftGroup{})
	}
	one := DriftGroup{Severity: d.Severity(), Count: 1, complexity: complexity(d.Input)}
	l.classes[class].add(one, func() regress.Drift { return excerptOf(l.redactor.Drift(d)) })
	return class, l.bySeverity[d.Severity()].Add(classedDrift{d, class})
}

func (g *DriftGroup) add(other DriftGroup, example func() regress.Drift) {
	if g.Count == 0 || other.Severity > g.Severity || other.Severity == g.Severity && other.complexity < g.complexity {
		g.Severity, g.complexity, g.Example = other.Severity, other.complexity, example()
	}
	g.Count += other.Count
}

// Len is the number of drifts.
func (l *DriftLog) Len() int { return l.count }

// Groups lists the groups, gravest first, and is never nil. It gives each class its label.
func (l *DriftLog) Groups() []DriftGroup {
	groups := []DriftGroup{}
	for _, found := range l.grouper.Groups() {
		g := DriftGroup{Label: shownFeature(found.Feature, l.redactor), Cause: found.Cause, classes: found.Classes}
		for _, class := range found.Classes {
			g.add(l.classes[class], func() regress.Drift { return l.classes[class].Example })
		}
		groups = append(groups, g)
	}
	slices.SortStableFunc(groups, func(a, b DriftGroup) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), strings.Compare(a.Label, b.Label))
	})
	var choices [][]string
	for _, g := range groups {
		title := g.Example.Title()
		choices = append(choices, []string{cmp.Or(g.Label, title), withFeature(title, g.Label)})
	}
	for i, label := range distinctLabels(choices) {
		groups[i].Label = label
		for _, class := range groups[i].classes {
			l.classes[class].Label = label
		}
	}
	return groups
}

// Each calls f with every drift and the label that [DriftLog.Groups] gave it, gravest first,
// until it fails.
func (l *DriftLog) Each(f func(d regress.Drift, label string) error) error {
	for _, spool := range slices.Backward(l.bySeverity[:]) {
		err := spool.Each(func(d classedDrift) error { return f(l.redactor.Drift(d.Drift), l.classes[d.Class].Label) })
		if err != nil {
			return err
		}
	}
	return nil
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
