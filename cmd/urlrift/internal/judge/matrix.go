package judge

import (
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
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
	TwoHosts   int                      `json:"two_hosts"` // inputs
	Refused    int                      `json:"refused"`
	Uncompared int                      `json:"uncompared"` // inputs that at most one parser took
	Groups     []*MatrixGroup           `json:"groups"`     // two hosts first, and then the gravest
	Causes     []CauseRow               `json:"causes,omitempty"`

	*run.Account
	grouper rowGrouper
	shrink  func(*regress.Row) error // nil unless the inputs are to be shrunk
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

// Matrix is the judge of matrix. Unless it has files or shrinks, its inputs must be the [Examples].
func Matrix(set parsers.Set, shrinks bool) run.Judge[Row, *MatrixSummary] {
	return func(r *run.Run, stream run.Stream[Row]) (*MatrixSummary, error) {
		s := &MatrixSummary{Compared: []regress.Field{}, Severities: noSeverities(), Account: &r.Account}
		if shrinks {
			s.shrink = regress.RowShrinker(set.ByLabel())
		}
		for _, p := range set {
			s.Parsers = append(s.Parsers, &Column{Name: p.Label, Version: p.Version, Fields: []regress.Field{}})
		}
		err := regress.Matrix(set.ByLabel(), r.Inputs(), func(row regress.Row) error { return s.add(r, row, stream) })
		if err != nil {
			return nil, hideProgramOutput(r, err)
		}
		s.Groups = s.grouper.groups(r.Redactor)
		s.noteReach(r, set)
		return s, nil
	}
}

// ofRow is the judgement of what several parsers make of an input.
func ofRow(row regress.Row, gate *run.Gate) run.Judgement {
	j := run.Judgement{Input: row.Input, Outcome: row.Outcome}
	took, accepted := 0, 0
	wrong := regress.WrongAnswer{Fields: row.Differing, Answer: regress.Fields{}, Label: row.Severity.String()}
	for name, a := range row.Answers {
		for field, v := range a.In(row.Differing) {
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
	if row.Severity > compare.SeverityNone || row.TwoHosts || j.Gap == run.Fault || gate.Names(row.Outcome) {
		j.Findings = []run.Finding{{
			Finding: compare.Finding{Severity: row.Severity}, WrongAnswer: wrong, Causes: row.Causes, IsUnexplained: !row.Explained,
			TwoHosts: row.TwoHosts, Allowed: gate.Allow.HasNormalization() && isNormalization(row),
		}}
	}
	return j
}

// isNormalization reports whether the answers differ, and only in how far they are normalized.
func isNormalization(row regress.Row) bool {
	for _, a := range row.Answers {
		for _, b := range row.Answers {
			if !a.Skip && !b.Skip && !regress.SameWhenNormalized(a, b) {
				return false
			}
		}
	}
	return row.Severity > compare.SeverityNone && !row.TwoHosts
}

func (s *MatrixSummary) add(r *run.Run, row regress.Row, stream run.Stream[Row]) error {
	if !r.HasFiles() && s.shrink == nil {
		s.addExample(row)
	}
	j := ofRow(row, &r.Gate)
	s.count(row, j.Gap)
	if j.Gap == run.Alone && s.shrink != nil { // nobody named the input, so it need not trip the gate
		j.Gap = run.Skipped
	}
	marks := count(r, &j)
	if len(j.Findings) == 0 && j.Gap == run.NoGap {
		s.grouper.AddSteady(row.Input, slices.ContainsFunc(slices.Collect(maps.Values(row.Answers)), isValid))
	}
	isListed := r.Filter.Lists("", row.Severity, j.Trips)
	if !j.Known && (isListed && len(j.Findings) > 0 || j.Trips) {
		if err := s.group(r, &row, j.Trips); err != nil {
			return err
		}
	}
	if stream.Append == nil || !isListed {
		return nil
	}
	return stream.Put(Row{r.Redactor.Row(row), marks})
}

func isValid(a regress.Answer) bool { return a.Valid }

func (s *MatrixSummary) group(r *run.Run, row *regress.Row, trips bool) error {
	if s.shrink != nil {
		if err := s.shrink(row); err != nil {
			return err
		}
	}
	s.grouper.add(*row, trips, r.Redactor)
	return nil
}

func (s *MatrixSummary) count(row regress.Row, gap run.Gap) {
	s.Total++
	s.Severities[row.Severity]++
	if row.TwoHosts {
		s.TwoHosts++
	}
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
