package judge

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Row is what several parsers make of one input.
type Row = Judged[regress.Row]

// A MatrixSummary is the judge of matrix, and its summary. Its JSON form is that of --format json.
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

	set            parsers.Set
	inputs         MatrixInputs
	options        run.Options
	grouper        regress.Grouper[regress.Row]
	trippedClasses map[int]bool
}

// A Column is one parser of a matrix.
type Column struct {
	Name    string          `json:"name"`
	Version string          `json:"version"`
	Fields  []regress.Field `json:"fields"` // the fields that the parser gave for any input
	Skipped int             `json:"skipped"`
	Faults  int             `json:"faults"`

	AcceptedAny bool `json:"-"`
	// shared has the fields that this parser and another parser gave for an input that both accept.
	shared []regress.Field
}

// Matrix returns the judge of matrix.
func Matrix(set parsers.Set, inputs MatrixInputs, o run.Options) run.Judge[*Row, *MatrixSummary] {
	s := newMatrix(set, o)
	s.inputs = inputs
	return s
}

// MatrixInputs says where the inputs of a matrix come from.
type MatrixInputs uint8

// The sources of inputs.
const (
	UsersInputs   MatrixInputs = iota
	CauseExamples              // the inputs are the [Examples], and the summary has a table of causes
	BuiltInInputs              // the inputs are probe's, and are shrunk
)

func newMatrix(set parsers.Set, o run.Options) *MatrixSummary {
	s := &MatrixSummary{Compared: []regress.Field{}, Severities: noSeverities(), set: set, options: o}
	s.grouper.Choose, s.trippedClasses = chooseRows, map[int]bool{}
	for _, p := range set {
		s.Parsers = append(s.Parsers, &Column{Name: p.Label, Version: p.Version, Fields: []regress.Field{}})
	}
	return s
}

// Judge implements [run.Judge].
func (s *MatrixSummary) Judge(inputs iter.Seq[regress.Input], yield func(*Row) error) error {
	err := regress.Matrix(s.set.ByLabel(), inputs, func(row regress.Row) error {
		j := ofRow(row, &s.options.Gate)
		s.count(row, j.Gap)
		// The user did not choose a built-in input, so one that only one parser takes trips no gate.
		if j.Gap == run.TooFewParsers && s.inputs == BuiltInInputs {
			j.Gap = run.Skipped
		}
		return yield(&Row{Judgement: j, Value: row})
	})
	return maskError(err, s.options.Redactor)
}

// ofRow is the judgement of what several parsers make of an input.
func ofRow(row regress.Row, gate *run.Gate) run.Judgement {
	j := run.Judgement{Input: row.Input}
	answers := slices.DeleteFunc(slices.Collect(maps.Values(row.Answers)), func(a regress.Answer) bool {
		return a.Skip
	})
	switch {
	case row.Outcome == compare.Refused:
		j.Gap = run.PastLimit
	case len(answers) < 2:
		j.Gap = run.TooFewParsers
	case slices.ContainsFunc(answers, func(a regress.Answer) bool { return a.Fault != "" }):
		j.Gap = run.Fault
	}
	// A field such as "java.host" was compared if that parser gave it. A field such as "host" was compared
	// if the parsers answered at all.
	j.Answer = func(field string) (compare.Value, bool) {
		dot := strings.LastIndexByte(field, '.')
		if dot < 0 {
			return compare.Value{}, j.Gap == run.NoGap
		}
		return row.Answers[field[:dot]].Gives(field[dot+1:])
	}
	if row.Severity == compare.SeverityNone && !row.TwoHosts && j.Gap != run.Fault && !gate.Names(row.Outcome) {
		return j
	}
	f := run.Finding{Departure: row.Entry(), Causes: row.Causes, TwoHosts: row.TwoHosts, Answers: answers}
	f.Severity = row.Severity
	if row.Explained {
		f.ExplainedBy = row.Causes
	}
	j.Frames, j.Findings = row.Input.Compare(), []run.Finding{f}
	return j
}

// Add implements [run.Judge].
func (s *MatrixSummary) Add(result *Row) error {
	row, redactor := &result.Value, s.options.Redactor
	if s.inputs == CauseExamples {
		s.addExample(*row)
	}
	if len(result.Findings) == 0 && result.Gap == run.NoGap {
		isValid := func(a regress.Answer) bool { return a.Valid }
		s.grouper.AddUnaffected(row.Input, slices.ContainsFunc(slices.Collect(maps.Values(row.Answers)), isValid))
	}
	result.IsFilteredOut = !s.options.Filter.Lists("", row.Severity, result.Trips)
	isListed := len(result.Findings) > 0 && !result.IsFilteredOut
	if !result.Known && (isListed || result.Trips) {
		var shrinkWith map[string]regress.Parser
		if s.inputs == BuiltInInputs {
			shrinkWith = s.set.ByLabel()
		}
		class, err := s.grouper.AddRow(row, shrinkWith, func() regress.Row { return maskRow(redactor, *row) })
		if err != nil {
			return err
		}
		s.trippedClasses[class] = s.trippedClasses[class] || result.Trips
	}
	*row = maskRow(redactor, *row)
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
	if gap == run.TooFewParsers {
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
		isLackedByOther := func(field regress.Field) bool { return !slices.Contains(parsers.FieldsOf(other), field) }
		c.shared = parsers.Union(c.shared, slices.DeleteFunc(parsers.FieldsOf(own), isLackedByOther))
	}
}

// Summary implements [run.Judge].
func (s *MatrixSummary) Summary(a *run.Account) (*MatrixSummary, run.Coverage) {
	s.Account, s.Groups = a, s.groups()
	plain, isImplied := map[string]regress.Answer{}, map[string]bool{}
	for _, p := range s.set {
		plain[p.Label], isImplied[p.Label] = p.Plain, p.IsImplied
	}
	// If two parsers share no field, the message should blame the parser that gives fewer fields. So that
	// parser comes first.
	byFields := func(a, b *Column) int { return len(a.Fields) - len(b.Fields) }
	cannotShow := reasons{}
	for _, c := range slices.SortedStableFunc(slices.Values(s.Parsers), byFields) {
		forPlainURL := Column{Name: c.Name}
		forPlainURL.noteShared(plain)
		if c.Skipped < s.Total-s.Refused {
			cannotShow.addMissingFields(c.Name, c.shared, forPlainURL.shared, a)
		} else if c.Skipped > 0 && !isImplied[c.Name] {
			cannotShow.add(compare.SeverityNone, c.Name+" skipped every input")
		}
	}
	return s, run.Coverage{CannotShow: cannotShow, Parsers: slices.Collect(maps.Keys(plain))}
}
