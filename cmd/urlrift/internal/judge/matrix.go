package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Row is what several parsers make of one input, as it may be shown.
type Row struct {
	regress.Row
	Marks
}

// A MatrixSummary is all that matrix says. Its JSON form is that of --format json.
type MatrixSummary struct {
	Parsers  []*Column       `json:"parsers"`
	Compared []regress.Field `json:"compared"` // between any two parsers

	Total      int                      `json:"total"`
	Severities map[compare.Severity]int `json:"severities"`
	Refused    int                      `json:"refused"`
	Uncompared int                      `json:"uncompared"` // inputs that at most one parser took
	Groups     []*MatrixGroup           `json:"groups"`     // gravest first
	Causes     []CauseRow               `json:"causes,omitempty"`

	*run.Account
	groups map[groupKey]*MatrixGroup
}

// A Column is one parser of a matrix.
type Column struct {
	Name    string          `json:"name"`
	Version string          `json:"version"`
	Fields  []regress.Field `json:"fields"` // that it gave for any input
	Skipped int             `json:"skipped"`
	Faults  int             `json:"faults"`

	AcceptedAny bool `json:"-"`
	// shared has the fields that it and another parser gave for an input that both accept.
	shared []regress.Field
}

const (
	examplesPerGroup = 3
	// Many parsers can part in very many ways. Past this number of groups, a new way
	// joins the others of its severity, cause and field.
	maxGroups = 2000
)

// Matrix is the judge of matrix. Without files, its inputs must be the [Examples].
func Matrix(set parsers.Set) run.Judge[Row, *MatrixSummary] {
	return func(r *run.Run, stream run.Stream[Row]) (*MatrixSummary, error) {
		s := &MatrixSummary{Compared: []regress.Field{}, Severities: noSeverities(), Account: &r.Account, groups: map[groupKey]*MatrixGroup{}}
		for _, p := range set {
			s.Parsers = append(s.Parsers, &Column{Name: p.Label, Version: p.Version, Fields: []regress.Field{}})
		}
		err := regress.Matrix(set.ByLabel(), r.Inputs(), func(row regress.Row) error { return s.add(r, row, stream) })
		if err != nil {
			return nil, hideProgramOutput(r, err)
		}
		s.Groups = slices.AppendSeq([]*MatrixGroup{}, maps.Values(s.groups))
		slices.SortFunc(s.Groups, func(a, b *MatrixGroup) int {
			return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Count, a.Count), cmp.Compare(a.order, b.order))
		})
		s.noteReach(r, set)
		return s, nil
	}
}

// ofRow is the judgement of what several parsers make of an input.
func ofRow(row regress.Row, gate *run.Gate) run.Judgement {
	j := run.Judgement{Input: row.Input, Outcome: row.Outcome}
	took, accepted := 0, 0
	wrong := store.Departure{Fields: row.Differing, Answer: regress.Fields{}, Label: row.Severity.String()}
	for name, a := range row.Answers {
		for field, v := range answerIn(row.Differing, a) {
			wrong.Answer[regress.Field(name)+"."+field] = v
		}
		if a.Fault != "" {
			j.Gap = run.Fault
		}
		if !a.Skip {
			took++
		}
		if a.Valid {
			accepted++
		}
	}
	switch {
	case row.Outcome == compare.Refused:
		j.Gap = run.PastLimit
	case took < 2:
		j.Gap = run.Alone
	}
	j.Compared = func(field regress.Field) bool {
		if dot := strings.LastIndexByte(string(field), '.'); dot >= 0 {
			return !row.Answers[string(field[:dot])].Skip
		}
		return j.Gap == run.NoGap && (accepted < 2 || wasGiven(field, row.Compared))
	}
	if row.Explained {
		wrong.Label = string(row.Causes[0])
	}
	if row.Severity > compare.SeverityNone || j.Gap == run.Fault || gate.Names(row.Outcome) {
		j.Findings = []run.Finding{{Finding: compare.Finding{Severity: row.Severity}, Departure: wrong, Causes: row.Causes, IsUnexplained: !row.Explained}}
	}
	return j
}

func (s *MatrixSummary) add(r *run.Run, row regress.Row, stream run.Stream[Row]) error {
	if !r.HasFiles() {
		s.addExample(row)
	}
	j := ofRow(row, &r.Gate)
	marks := count(r, &j)
	s.count(row, j.Gap)
	if !r.Filter.Lists("", row.Severity, j.Trips) {
		return nil
	}
	row = r.Redactor.Row(row)
	if !j.Known && (len(j.Findings) > 0 || j.Trips) {
		s.group(row, j.Trips)
	}
	return stream.Put(Row{row, marks})
}

func (s *MatrixSummary) count(row regress.Row, gap run.Gap) {
	s.Total++
	s.Severities[row.Severity]++
	if gap == run.PastLimit {
		s.Refused++
		return
	}
	if gap == run.Alone {
		s.Uncompared++
	}
	s.Compared = parsers.Union(s.Compared, row.Compared)
	for _, c := range s.Parsers {
		a := row.Answers[c.Name]
		c.Fields = parsers.Union(c.Fields, slices.Collect(maps.Keys(a.Fields)))
		c.AcceptedAny = c.AcceptedAny || a.Valid
		c.noteShared(row.Answers)
		if a.Fault != "" {
			c.Faults++
		}
		if a.Skip {
			c.Skipped++
		}
	}
}

func (c *Column) noteShared(answers map[string]regress.Answer) {
	own := answers[c.Name]
	for name, other := range answers {
		if name == c.Name || !own.Valid || !other.Valid {
			continue
		}
		isOwnAlone := func(field regress.Field) bool { return !slices.Contains(parsers.FieldsOf(other), field) }
		c.shared = parsers.Union(c.shared, slices.DeleteFunc(parsers.FieldsOf(own), isOwnAlone))
	}
}

// noteReach tells the run of each parser that says too little for some gate.
func (s *MatrixSummary) noteReach(r *run.Run, set parsers.Set) {
	plain := map[string]regress.Answer{}
	for _, p := range set {
		plain[p.Label] = p.Plain
	}
	// Of two that share nothing, the one that says less is to be mended, and so comes first.
	for _, c := range slices.SortedStableFunc(slices.Values(s.Parsers), func(a, b *Column) int { return len(a.Fields) - len(b.Fields) }) {
		forPlainURL := Column{Name: c.Name}
		forPlainURL.noteShared(plain)
		switch isNamed := slices.ContainsFunc(set, func(p *parsers.Parser) bool { return p.Label == c.Name && !p.IsOfAll }); {
		case c.Skipped < s.Total-s.Refused:
			noteReach(r, c.Name, c.shared, forPlainURL.shared)
		case isNamed && c.Skipped > 0:
			r.CannotShow(compare.SeverityNone, c.Name+" skipped every input")
		}
	}
}

// A MatrixGroup is the inputs on which the same parsers part in the same way.
type MatrixGroup struct {
	Severity compare.Severity `json:"severity"`
	Cause    compare.CauseID  `json:"cause,omitempty"` // the gravest, if the frames explain the split
	Field    regress.Field    `json:"field,omitempty"` // that differs most gravely
	Count    int              `json:"count"`
	Examples []regress.Row    `json:"examples"` // the first few distinct ones

	Tripped bool `json:"-"` // by any of them
	order   int
}

type groupKey struct {
	severity compare.Severity
	cause    compare.CauseID
	field    regress.Field
	sides    string
}

func (s *MatrixSummary) group(row regress.Row, trips bool) {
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
		g = &MatrixGroup{Severity: key.severity, Cause: key.cause, Field: key.field, order: len(s.groups)}
		s.groups[key] = g
	}
	g.Count++
	g.Tripped = g.Tripped || trips
	isKnown := slices.ContainsFunc(g.Examples, func(e regress.Row) bool { return e.Input.Text == row.Input.Text })
	if !isKnown && len(g.Examples) < examplesPerGroup {
		g.Examples = append(g.Examples, row)
	}
}
