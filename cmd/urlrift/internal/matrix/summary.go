// Package matrix adds up what several parsers make of the same inputs, and writes it.
package matrix

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// Options say how rows are judged and shown.
type Options struct {
	Gate        tally.Gate
	MinSeverity compare.Severity
	Redact      bool
}

// A Summary is all that a matrix says. Its JSON form is that of --format json.
type Summary struct {
	Parsers  []*Parser       `json:"parsers"`
	Compared []regress.Field `json:"compared"` // between any two parsers

	Total      int                      `json:"total"`
	Severities map[compare.Severity]int `json:"severities"`
	Refused    int                      `json:"refused"`
	Uncompared int                      `json:"uncompared"` // inputs that at most one parser took
	Groups     []*Group                 `json:"groups"`     // gravest first
	Causes     []CauseRow               `json:"causes,omitempty"`

	read.Coverage
	Tripped  int  `json:"tripped"`
	Filtered bool `json:"filtered"`
	Redacted bool `json:"redacted"`

	options *Options
	groups  map[groupKey]*Group
}

// A Parser is one column of the matrix.
type Parser struct {
	Name    string          `json:"name"`
	Version string          `json:"version"`
	Fields  []regress.Field `json:"fields"` // that it gave for any input
	Skipped int             `json:"skipped"`
	Faults  int             `json:"faults"`

	acceptedAny         bool
	acceptedWithAnother bool
	sharedFields        []regress.Field // that both gave then
}

// A Group is the inputs on which the same parsers part in the same way.
type Group struct {
	Severity compare.Severity `json:"severity"`
	Cause    compare.CauseID  `json:"cause,omitempty"` // the gravest, if the frames explain the split
	Field    regress.Field    `json:"field,omitempty"` // that differs most gravely
	Count    int              `json:"count"`
	Examples []regress.Row    `json:"examples"` // the first few distinct ones

	tripped bool
	order   int
}

type groupKey struct {
	severity compare.Severity
	cause    compare.CauseID
	field    regress.Field
	sides    string
}

const (
	examplesPerGroup = 3
	// Many parsers can part in very many ways. Past this number of groups, a new way
	// joins the others of its severity, cause and field.
	maxGroups = 2000
)

// NewSummary has no rows yet.
func NewSummary(o *Options, parsers []*Parser) *Summary {
	s := &Summary{
		Parsers: parsers, Compared: []regress.Field{}, Severities: map[compare.Severity]int{},
		Filtered: o.MinSeverity > compare.SeverityNone, Redacted: o.Redact,
		options: o, groups: map[groupKey]*Group{},
	}
	for severity := range compare.SeverityDestination + 1 {
		s.Severities[severity] = 0
	}
	return s
}

// Add counts a row. It returns the row as it may be shown, and whether it is listed.
func (s *Summary) Add(row regress.Row) (_ regress.Row, isListed bool) {
	s.count(row)
	trips := Trips(&s.options.Gate, row)
	if trips {
		s.Tripped++
	}
	tripsWithoutSeverity := trips && row.Severity == compare.SeverityNone
	if row.Severity < s.options.MinSeverity && !tripsWithoutSeverity {
		return row, false
	}
	if s.Redacted {
		row = redact.Row(row)
	}
	if row.Severity > compare.SeverityNone || trips || hasFault(row) {
		s.group(row, trips)
	}
	return row, true
}

func (s *Summary) count(row regress.Row) {
	s.Total++
	s.Severities[row.Severity]++
	if row.Outcome == compare.Refused {
		s.Refused++
		return
	}
	s.Compared = union(s.Compared, row.Compared)
	took := 0
	for _, p := range s.Parsers {
		a := row.Answers[p.Name]
		p.Fields = union(p.Fields, slices.Collect(maps.Keys(a.Fields)))
		p.acceptedAny = p.acceptedAny || a.Valid
		p.noteSharedFields(row)
		if a.Fault != "" {
			p.Faults++
		}
		if a.Skip {
			p.Skipped++
		} else {
			took++
		}
	}
	if took < 2 {
		s.Uncompared++
	}
}

var fieldOrder = []regress.Field{
	"valid", regress.Href, regress.Scheme, regress.Userinfo, regress.Host, regress.Port,
	regress.Path, regress.Query, regress.Fragment, regress.RequestTarget,
}

func union(a, b []regress.Field) []regress.Field {
	return slices.DeleteFunc(slices.Clone(fieldOrder), func(f regress.Field) bool {
		return !slices.Contains(a, f) && !slices.Contains(b, f)
	})
}

func hasFault(row regress.Row) bool {
	for _, a := range row.Answers {
		if a.Fault != "" {
			return true
		}
	}
	return false
}

func (s *Summary) group(row regress.Row, trips bool) {
	key := groupKey{severity: row.Severity, sides: fmt.Sprint(row.Sides)}
	if row.Explained {
		key.cause = row.Causes[0]
	}
	if len(row.Differing) > 0 {
		key.field = row.Differing[0]
	}
	if s.groups[key] == nil && len(s.groups) >= maxGroups {
		key.sides = ""
	}
	g := s.groups[key]
	if g == nil {
		g = &Group{Severity: key.severity, Cause: key.cause, Field: key.field, order: len(s.groups)}
		s.groups[key] = g
	}
	g.Count++
	g.tripped = g.tripped || trips
	isKnown := slices.ContainsFunc(g.Examples, func(e regress.Row) bool { return e.Input.Text == row.Input.Text })
	if !isKnown && len(g.Examples) < examplesPerGroup {
		g.Examples = append(g.Examples, row)
	}
}

// End takes what the files had besides inputs, and puts the groups in order.
func (s *Summary) End(coverage read.Coverage) {
	s.Coverage = coverage
	if s.options.Gate.IsSet() {
		s.Tripped += coverage.Unreadable
	}
	s.Groups = slices.AppendSeq([]*Group{}, maps.Values(s.groups))
	slices.SortFunc(s.Groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), cmp.Compare(a.order, b.order))
	})
}
