package judge

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Comparison is the result of the command compare for one input.
type Comparison struct {
	Result
	Row *regress.Row // nil if no parser was asked
}

// Compare returns the judge of the command compare. It judges each input as report does, with the
// base and the encoding of the given entry. If there are parsers, it also judges it as matrix does.
func Compare(context read.Entry, set parsers.Set, o run.Options) run.Judge[*Comparison, []*Comparison] {
	return &comparer{context: context, frames: newTally(o, ExampleLimits{}, false), matrix: newMatrix(set, o)}
}

type comparer struct {
	context read.Entry
	frames  *tally
	matrix  *MatrixSummary
	results []*Comparison
}

func (c *comparer) Judge(inputs iter.Seq[regress.Input], yield func(*Comparison) error) error {
	for in := range inputs {
		result, e := new(Comparison), c.context
		e.Input = in.Text
		c.frames.judgeInput(&e, e.Compare(), &result.Result)
		if len(c.matrix.set) > 0 {
			err := c.matrix.Judge(slices.Values([]regress.Input{e.ForParser()}), result.addRow)
			if err != nil {
				return err
			}
		}
		if err := yield(result); err != nil {
			return err
		}
	}
	return nil
}

// addRow adds what the parsers make of the input to what the frames do.
func (c *Comparison) addRow(row *Row) error {
	c.Row = &row.Value
	c.Findings = append(c.Findings, row.Findings...)
	switch answers := slices.Collect(maps.Values(c.Row.Answers)); {
	case row.Gap != run.TooFewParsers || len(answers) > 1:
		c.Gap = cmp.Or(row.Gap, c.Gap)
	case answers[0].Fault != "": // a single parser is compared with the frames, and so is not alone
		c.Gap = run.Fault
	}
	return nil
}

func (c *comparer) Add(result *Comparison) error {
	c.results = append(c.results, result)
	return c.frames.Add(&result.Result)
}

func (c *comparer) Summary(a *run.Account) ([]*Comparison, run.Coverage) {
	_, coverage := c.frames.Summary(a)
	if len(c.matrix.set) > 1 && coverage.CannotShow == nil {
		_, coverage = c.matrix.Summary(a)
	}
	return c.results, coverage
}
