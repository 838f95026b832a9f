package judge

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// One applies the gate of the command compare to one input, and asks the parsers about
// it. The row is nil if there are no parsers.
func One(c *compare.Result, set parsers.Set, gate *run.Gate) (row *regress.Row, trips bool, err error) {
	frames := ofFrames(c)
	addNamedNotes(&frames, c.Notes(), gate)
	trips = gate.Trips(&frames)
	if len(set) == 0 {
		return nil, trips, nil
	}
	in := regress.Input{Text: c.Input, Base: compare.Value{Text: c.Base.String(), Present: c.Base != nil}}
	err = regress.Matrix(set.ByLabel(), slices.Values([]regress.Input{in}), func(only regress.Row) error {
		j := ofRow(only, gate)
		if a := only.Answers[set[0].Label]; len(set) == 1 && j.Gap == run.Alone {
			j.Gap = ofAnswer(in, a, nil).Gap // it is compared with the frames
		}
		row, trips = &only, trips || gate.Trips(&j)
		return nil
	})
	return row, trips, err
}
