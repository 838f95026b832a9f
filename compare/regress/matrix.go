package regress

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Row is what several parsers make of one input.
type Row struct {
	Input Input `json:"case"`
	// Severity is the gravest difference between any two answers. A skip is left out. A fault and an answer
	// differ with the severity verdict.
	Severity compare.Severity `json:"severity"`
	// TwoHosts says that two parsers accept the input and name different hosts, even after WHATWG's host
	// parser has read both names. It also holds for an open redirect: one parser finds no host, and another
	// an http or https host that is not the base's.
	TwoHosts bool `json:"two_hosts"`
	// NoHost says that TwoHosts holds only in that second way.
	NoHost bool `json:"no_host,omitempty"`
	// Causes are those of the frames, gravest first, if the parsers differ at all.
	Causes  []compare.CauseID `json:"causes"`
	Answers map[string]Answer `json:"answers"` // by the parser's name

	Outcome compare.Outcome `json:"outcome"` // of the frames
	// Explained says that the frames' causes account for the split: of two answers
	// that are as far apart as Severity says, one is WHATWG's, and the other is
	// RFC 3986's or the lenient split.
	Explained bool `json:"explained"`
	// Sides has each parser once, with those that answer alike.
	Sides []Side `json:"sides"`
	// Differing lists the fields in which two answers differ, gravest first.
	Differing []Field `json:"differing"`
	// Compared lists "valid" and the fields that at least two parsers gave.
	Compared []Field `json:"compared"`
	// Minimal is the same split on the plainest input that was found, if the row was shrunk.
	Minimal *Row `json:"minimal,omitempty"`
}

// A Side is the parsers that answer alike.
type Side struct {
	Parsers []string `json:"parsers"` // sorted
	Follows Follows  `json:"follows"`
}

// Matrix asks every parser about every input, and calls each with the rows in the
// order of the inputs. It holds only a few hundred at a time.
//
// Programs work at the same time. So that a row need not wait for later inputs, each
// and the parsers are called on another goroutine, which has ended when Matrix returns.
// If one of the parsers is a [Program], all get U+FFFD for bytes that are not UTF-8.
func Matrix(parsers map[string]Parser, inputs iter.Seq[Input], each func(Row) error) error {
	if len(parsers) == 0 || each == nil {
		return errors.New("a matrix needs a parser, and a function for its rows")
	}
	names, list := inOrder(parsers)
	return asAvailable(inputs, func(batch []Input) error {
		return eachOfBatch(batch, list, func(t *trial) error { return each(rowOf(t, names)) })
	})
}

func inOrder(parsers map[string]Parser) (names []string, list []Parser) {
	names = slices.Sorted(maps.Keys(parsers))
	for _, name := range names {
		list = append(list, parsers[name])
	}
	return names, list
}

func rowOf(t *trial, names []string) Row {
	row := Row{
		Input: t.input, Outcome: t.result.Outcome, Causes: []compare.CauseID{}, Answers: map[string]Answer{},
		Differing: []Field{},
	}
	readings := readingsOf(&t.result)
	follows := make([]Follows, len(names))
	var all []Change
	namesTwo := false
	compared := fieldSet{}
	for i, a := range t.answers {
		follows[i] = readings.comparableWith(a, t.input).followedBy(a)
		for j, earlier := range t.answers[:i] {
			compared.add(earlier, a)
			namesTwo = namesTwo || areTwoHosts(earlier, a)
			row.TwoHosts = row.TwoHosts || namesTwo || t.input.isOpenRedirect(earlier, a)
			list := changes(earlier, a)
			if len(list) == 0 {
				continue
			}
			all = append(all, list...)
			if list[0].Severity > row.Severity {
				row.Severity, row.Explained = list[0].Severity, false
			}
			if list[0].Severity == row.Severity && areOpposite(follows[i], follows[j]) {
				row.Explained = true
			}
		}
		row.Answers[names[i]] = a
		row.join(names[i], follows[i])
	}
	row.Compared, row.NoHost = compared.list(), row.TwoHosts && !namesTwo
	for _, c := range gravestFirst(all) {
		if !slices.Contains(row.Differing, c.Field) {
			row.Differing = append(row.Differing, c.Field)
		}
	}
	if row.Severity > compare.SeverityNone {
		row.Causes = causesOf(t.result)
	}
	row.Explained = row.Explained && len(row.Causes) > 0
	return row
}

func areOpposite(a, b Follows) bool {
	isGeneric := func(f Follows) bool { return f == FollowsRFC || f == FollowsLenient }
	return a == FollowsWHATWG && isGeneric(b) || b == FollowsWHATWG && isGeneric(a)
}

// join adds a parser to the first side whose parsers all answer as it does, or else to a new side.
func (r *Row) join(name string, follows Follows) {
	a := r.Answers[name]
	differs := func(other string) bool {
		return a.Skip != r.Answers[other].Skip || len(changes(r.Answers[other], a)) > 0
	}
	for i, side := range r.Sides {
		if side.Follows == follows && !slices.ContainsFunc(side.Parsers, differs) {
			r.Sides[i].Parsers = append(r.Sides[i].Parsers, name)
			return
		}
	}
	r.Sides = append(r.Sides, Side{Parsers: []string{name}, Follows: follows})
}
