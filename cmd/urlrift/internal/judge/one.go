package judge

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Verdict is what the command compare finds of one input, besides the frames' reading.
type Verdict struct {
	Row   *regress.Row // nil if no parser was asked
	Unmet *Violation   // nil if the input is what --require asks for
	Trips bool
}

// One applies the gate to one input, and asks the parsers about it.
func One(c *compare.Result, set parsers.Set, gate *run.Gate) (v Verdict, err error) {
	frames := ofFrames(c)
	addNamedNotes(&frames, c.Notes(), gate)
	frames.Frames = c
	v.Unmet = violationOf(gate.Require, c)
	v.Trips = gate.Trips(&frames) || v.Unmet != nil
	if len(set) == 0 {
		return v, nil
	}
	in := read.InputOf(c.Input, c.Base, "")
	err = regress.Matrix(set.ByLabel(), slices.Values([]regress.Input{in}), func(only regress.Row) error {
		j := ofRow(only, gate)
		if a := only.Answers[set[0].Label]; len(set) == 1 && j.Gap == run.Alone {
			j.Gap = ofAnswer(in, a, nil).Gap // it is compared with the frames
		}
		v.Row, v.Trips = &only, v.Trips || gate.Trips(&j)
		return nil
	})
	return v, err
}
