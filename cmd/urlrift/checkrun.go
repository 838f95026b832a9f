package main

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/known"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/spool"
	"github.com/urlrift/urlrift/compare/regress"
)

// A checkRun takes a baseline part by part, and keeps what the outputs will need.
type checkRun struct {
	render.Check
	parser *parsers.Parser
	// answered is what the parser gives now, whatever the baseline has.
	answered drift.Coverage

	known      *known.List  // nil without --accept
	updated    *recording   // nil unless the baseline is to be rewritten
	junitCases *spool.Spool // nil in another format
}

func (r *checkRun) addPart(old *regress.Baseline) error {
	drifts, current, err := old.Check(underTest(r.parser))
	if err != nil {
		return err
	}
	r.Old, r.New = old, labelsOf(r.parser)
	r.Add(old, current)
	r.answered.Add(current, current)
	if r.updated != nil {
		if err := r.updated.add(current); err != nil {
			return err
		}
	}
	if r.known != nil {
		r.keepSkipped(current)
	}
	byInput := map[regress.Input]regress.Drift{} // an input's Source makes it unique
	for _, d := range drifts {
		byInput[d.Input] = d
	}
	for in := range old.All() {
		d := byInput[in]
		d.Input = in
		if err := r.addInput(d); err != nil {
			return err
		}
	}
	return nil
}

// keepSkipped keeps a known departure from counting as gone when its input is skipped.
func (r *checkRun) keepSkipped(current *regress.Baseline) {
	for in, answer := range current.All() {
		if answer.Skip {
			r.known.Keep(in)
		}
	}
}

// addInput takes an input with its changes, of which there may be none.
func (r *checkRun) addInput(d regress.Drift) error {
	if r.New.Parser != r.Old.Parser { // it never gave the fields that the other did
		d.Changes = slices.DeleteFunc(d.Changes, func(c regress.Change) bool { return c.Lost })
	}
	switch {
	case len(d.Changes) == 0:
		r.Drifts.AddSteady(d.Input)
	case r.known != nil && r.known.Accepts(known.EntryOf(d.Input, d.Changes, "")):
		r.Accepted++
		d.Changes = nil
	default:
		if err := r.Drifts.Add(d); err != nil {
			return err
		}
	}
	if r.junitCases == nil {
		return nil
	}
	return render.JUnitCase(r.junitCases, d)
}

// labelDepartures gives the new departures their labels, which are known only at the end.
func (r *checkRun) labelDepartures() error {
	return r.Drifts.Each(func(d regress.Drift, label string) error {
		r.known.Accepts(known.EntryOf(d.Input, d.Changes, label))
		return nil
	})
}
